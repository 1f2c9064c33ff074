package network

import (
	"context"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Show implements [desk.Tab]. An election is shown as it ended, ready to be played again.
func (t *Tab) Show(o command.Outcome) {
	tell := func() {
		t.model.told = new(o.Result.View())
		t.refresh()
	}
	switch result := o.Result.(type) {
	case *netcmd.InfoResult:
		source := o.Action.(*netcmd.Info).Source
		t.present(result.Graph, source, weighed(source.Weights), func() {
			t.panels.turnTo(t.panels.ranking)
			tell()
		})
	case *netcmd.ElectResult:
		t.present(result.Graph, o.Action.(*netcmd.Elect).Source, result.Config, func() {
			t.panels.turnTo(t.panels.curves)
			t.watch(voteOf(result), election.Never, false)
		})
	case *netcmd.RankResult:
		t.present(result.Graph, o.Action.(*netcmd.Rank).Source, result.Config, func() {
			t.panels.protect.set(result.Attack)
			t.showProtect(result)
		})
	case *netcmd.SweepResult:
		sweep := o.Action.(*netcmd.Sweep)
		t.StopOpening() // or a network on its way would turn the view back
		t.settings.set(configOf(sweep.Trials, election.DefaultWeights()))
		t.settingsChanged()
		t.sweep.set(sweep)
		t.sweep.show(result)
		t.choose(sweeping)
	case *netcmd.GenerateResult:
		t.present(result.Graph, netcmd.Source{File: result.Out}, sim.DefaultConfig(), tell)
	case *netcmd.ConvertResult:
		source := o.Action.(*netcmd.Convert).Source // what it wrote may be a picture
		t.read(source, func(g *topology.Graph) { t.present(g, source, weighed(source.Weights), tell) })
	}
}

// present shows a network with the controls set to a config, and calls then.
func (t *Tab) present(g *topology.Graph, source netcmd.Source, config sim.Config, then func()) {
	if source.Radius != 0 || source.Ratings != "" || source.ExactIDs {
		source.File = "" // alone, it holds another network
	}
	t.Load(g, source.File, func() {
		t.settings.set(config)
		t.model.plan = planOf(config, g)
		t.panels.protect.losses = t.model.losses() // a result that is handed over starts no command
		t.sidebar.SelectIndex(electionPage)
		t.settingsChanged()
		then()
	})
}

func (t *Tab) read(source netcmd.Source, then func(*topology.Graph)) {
	wanted := t.running.Begin()
	var g *topology.Graph
	t.running.Job = t.desk.Work("Reading the network", func(ctx context.Context, env *action.Env) (err error) {
		g, err = source.Load(ctx, env)
		return err
	}, func(err error) {
		if err == nil && wanted() {
			then(g)
		}
	})
}

func weighed(w election.Weights) sim.Config {
	c := sim.DefaultConfig()
	c.Weights = w
	return c
}

func configOf(trials netcmd.Trials, w election.Weights) sim.Config {
	c := weighed(w)
	c.Rules, c.Tolerate, c.Loss, c.Seed = trials.Rules, trials.Tolerate, trials.Loss, trials.Seed
	return c
}
