package editor

import (
	"math"
	"path/filepath"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/widgets"
)

// askGenerator asks what kind of network to make, and how large.
func (o *Opener) askGenerator() {
	f, wanted := form.New(nil, ""), command.New[netcmd.Generate]()
	wanted.Kind, wanted.Nodes = generate.Kinds()[0], 100
	check := func(degree float64) error {
		return generate.Spec{Kind: wanted.Kind, Nodes: wanted.Nodes, Degree: degree}.Check()
	}
	form.Choice(f, "Kind", &wanted.Kind, generate.Kinds(), func(kind generate.Kind) string { return string(kind) })
	nodes := form.Entry(f, "Nodes", &wanted.Nodes, form.Whole(1, topology.MaxNodes)).
		Check(func() error { return check(0) })
	form.Entry(f, "Mean degree", &wanted.Degree, form.Optional(form.Positive().Like("the kind's own"))).
		Hint("Mean links to a node, for radio, small-world and scale-free.").
		Check(func() error {
			if nodes.Err() == nil { // a wrong size has its own mark
				return check(wanted.Degree)
			}
			return nil
		})
	form.Entry(f, "Seed", &wanted.Seed, form.Whole[uint64](0, math.MaxUint64))
	f.Ask(o.desk.Window, "Generate a network", "", "Generate", func() { o.generate(*wanted) })
	widgets.FocusEntry(o.desk.Window, nodes.Entry) // and not the empty degree, which few need
}

// generate shows what net generate makes, as a drawing with no file of its own.
func (o *Opener) generate(wanted netcmd.Generate) {
	wanted.Out, wanted.Force = o.desk.OwnPath("generated"+nativeExtension), true
	if err := o.desk.Env.Files.MkdirAll(filepath.Dir(wanted.Out), 0o700); err != nil {
		o.desk.Fail(err)
		return
	}
	desk.Run(o.desk, &o.opening, &wanted, func(done desk.Done[*netcmd.GenerateResult]) {
		if done.Err == nil {
			o.Load(done.Value.Graph, "", func() { o.desk.Status(withAdvice("", done.Value)) })
		}
	})
}

// withAdvice follows a sentence with a result's notes and remedies, for the status line.
func withAdvice(sentence string, r action.Result) string {
	return strings.TrimSpace(sentence + " " + strings.Join(r.View().Advice(view.Window), " "))
}
