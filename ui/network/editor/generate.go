package editor

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/netsim/topology/generate"
	"github.com/trustbench/trustbench/ui/widgets"
)

// askGenerator asks what kind of network to make, and how large.
func (e *Editor) askGenerator() {
	nodes, seed := checkedEntry("100", widgets.ParseWhole), checkedEntry("1", widgets.ParseWhole)
	degree := checkedEntry("", widgets.ParsePositive)
	var names []string
	for _, k := range generate.Kinds() {
		names = append(names, string(k))
	}
	kind := widgets.NewSelect(names, func(name string) {
		usual := generate.Kind(name).DefaultDegree()
		degree.Enable()
		degree.SetText(fmt.Sprint(cmp.Or(usual, 4)))
		if usual == 0 {
			degree.Disable()
		}
	})
	kind.SetSelectedIndex(0)
	e.ask(lang.L("Generate a network"), lang.L("Generate"), func() {
		flags := []string{"--nodes=" + strings.TrimSpace(nodes.Text), "--seed=" + strings.TrimSpace(seed.Text)}
		if mean, _ := widgets.ParsePositive(degree.Text); !degree.Disabled() {
			flags = append(flags, fmt.Sprint("--degree=", mean))
		}
		e.generate(kind.Selected, flags...)
	},
		widget.NewFormItem(lang.L("Kind"), kind), widget.NewFormItem(lang.L("Nodes"), nodes),
		&widget.FormItem{Text: lang.L("Degree"), Widget: degree, HintText: lang.L("Mean links to a node, unless the kind fixes it.")},
		widget.NewFormItem(lang.L("Seed"), seed))
}

// generate shows what net generate makes, as a drawing with no file of its own.
func (e *Editor) generate(kind string, flags ...string) {
	wanted, out := e.opening.Begin(), e.desk.OwnPath("generated"+nativeExtension)
	if err := e.desk.Env.Files.MkdirAll(filepath.Dir(out), 0o700); err != nil {
		e.desk.Fail(err)
		return
	}
	args := slices.Concat([]string{"net", "generate", kind}, flags, []string{"--force", "--out=" + out})
	e.opening.Job = e.desk.Run(args, func(o command.Outcome) {
		if made, ok := o.Result.(*netcmd.GenerateResult); ok && wanted() {
			e.Load(made.Graph, "", func() { e.desk.Status(strings.Join(made.View().Notes, " ")) })
		}
	})
}
