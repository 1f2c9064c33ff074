package network

import (
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Show implements [desk.Tab]. An election is shown as it ended, ready to be played again.
func (t *Tab) Show(o command.Outcome) {
	undisturbed := func(weights election.Weights) sim.Config { return command.New[netcmd.Elect]().Config(weights) }
	switch result := o.Result.(type) {
	case *netcmd.InfoResult:
		source := o.Action.(*netcmd.Info).Source
		t.present(result.Graph, source, undisturbed(source.Weights), func() { t.elect.show(o) })
	case *netcmd.ElectResult:
		t.present(result.Graph, o.Action.(*netcmd.Elect).Source, result.Config, func() {
			t.elect.player.watch(voteOf(o, result), election.Never, false)
		})
	case *netcmd.RankResult:
		rank := o.Action.(*netcmd.Rank)
		t.present(result.Graph, rank.Source, result.Config, func() {
			t.protect.set(rank)
			t.protect.show(o, result)
			t.TurnTo(&t.protect.Page)
			t.protect.Drawer.Open(nodesTable)
		})
	case *netcmd.HardenResult:
		harden := o.Action.(*netcmd.Harden)
		t.present(result.Graph, harden.Source, undisturbed(harden.Weights), func() {
			t.protect.links.set(harden)
			t.protect.showLinks(o)
			t.protect.Drawer.Close()
			t.TurnTo(&t.protect.Page)
			t.refresh()
		})
	case *netcmd.CompareResult:
		compare, shown := o.Action.(*netcmd.Compare), result.Elections[len(result.Elections)-1]
		if result.Designs {
			shown = result.Elections[0]
		}
		t.present(shown.Graph, compare.Source, shown.Config, func() {
			t.compare.set(compare)
			t.compare.show(o, result)
			t.TurnTo(&t.compare.Page)
		})
	case *netcmd.SweepResult:
		experiment := o.Action.(*netcmd.Sweep)
		t.StopOpening() // or a network on its way would turn the page back
		t.settings.set(experiment.Config(election.DefaultWeights()))
		t.settingsChanged()
		t.sweep.set(experiment)
		t.sweep.show(o, result)
		t.TurnTo(&t.sweep.Page)
	case *netcmd.GenerateResult:
		t.present(result.Graph, netcmd.Source{File: result.Out}, sim.DefaultConfig(), func() { t.elect.show(o) })
	case *netcmd.ConvertResult:
		source := o.Action.(*netcmd.Convert).Source // what it wrote may be a picture
		t.Read(source, func(g *topology.Graph) {
			t.present(g, source, undisturbed(source.Weights), func() { t.elect.show(o) })
		})
	}
}

// present shows a network with the controls set to a config, and calls then.
func (t *Tab) present(g *topology.Graph, source netcmd.Source, config sim.Config, then func()) {
	if source.Radius.Value != 0 || source.Ratings != "" || source.ExactIDs {
		source.File = "" // alone, it holds another network
	}
	t.Load(g, source.File, func() {
		t.settings.set(config)
		t.model.plan = planOf(config, g)
		t.settingsChanged()
		then()
	})
}
