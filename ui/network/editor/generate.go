package editor

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/view"

	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/netsim/topology/generate"
	"github.com/trustbench/trustbench/ui/widgets"
)

// askGenerator asks what kind of network to make, and how large.
func (e *Editor) askGenerator() {
	nodes, degree, seed := widgets.NewEntry("100"), widgets.NewEntry(""), checkedEntry("1", widgets.ParseWhole)
	var names []string
	for _, k := range generate.Kinds() {
		names = append(names, string(k))
	}
	kind := widgets.NewSelect(names, nil)
	nodes.Validator = func(text string) error { return checkNetwork(kind.Selected, text, 0) }
	degree.Validator = func(text string) error {
		mean, err := widgets.ParsePositive(text)
		if err != nil || nodes.Validator(nodes.Text) != nil { // a wrong size has its own mark
			return err
		}
		return checkNetwork(kind.Selected, nodes.Text, mean)
	}
	nodes.OnChanged = func(string) { _ = degree.Validate() } // it marks the entry
	kind.OnChanged = func(name string) {
		usual := generate.Kind(name).DefaultDegree()
		degree.Enable()
		degree.SetText(fmt.Sprint(cmp.Or(usual, 4)))
		if usual == 0 {
			degree.Disable()
		}
		_, _ = nodes.Validate(), degree.Validate()
	}
	kind.SetSelectedIndex(0)
	e.ask("Generate a network", "Generate", func() {
		flags := []string{"--nodes=" + strings.TrimSpace(nodes.Text), "--seed=" + strings.TrimSpace(seed.Text)}
		if mean, _ := widgets.ParsePositive(degree.Text); !degree.Disabled() {
			flags = append(flags, fmt.Sprint("--degree=", mean))
		}
		e.generate(kind.Selected, flags...)
	},
		widget.NewFormItem("Kind", kind), widget.NewFormItem("Nodes", nodes),
		&widget.FormItem{Text: "Degree", Widget: degree, HintText: "Mean links to a node, unless the kind fixes it."},
		widget.NewFormItem("Seed", seed))
}

// checkNetwork says why a network of that kind and size cannot be made. A degree of 0 is left out of account.
func checkNetwork(kind, size string, degree float64) error {
	nodes, err := widgets.ParseWhole(size)
	if err != nil {
		return err
	}
	return generate.Spec{Kind: generate.Kind(kind), Nodes: int(min(nodes, math.MaxInt32)), Degree: degree}.Check()
}

// generate shows what net generate makes, as a drawing with no file of its own.
func (e *Editor) generate(kind string, flags ...string) {
	wanted, out := e.opening.Begin(), e.desk.OwnPath("generated"+nativeExtension)
	if err := e.desk.Env.Files.MkdirAll(filepath.Dir(out), 0o700); err != nil {
		e.desk.Fail(err)
		return
	}
	args := slices.Concat([]string{"net", "generate", kind}, flags, []string{"--force", "--out=" + out})
	e.opening.Job = e.desk.RunLine(args, func(o command.Outcome) {
		if made, ok := o.Result.(*netcmd.GenerateResult); ok && wanted() {
			notes := strings.Join(made.View().Advice(view.Window), " ")
			e.Load(made.Graph, "", func() { e.desk.Status(notes) })
		}
	})
}
