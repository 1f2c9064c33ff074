package network

import (
	"slices"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/ui/desk"
)

// run is the primary button.
func (t *Tab) run() {
	t.armed = noHarm
	switch t.view {
	case watching:
		t.elect(0)
	case comparing:
		t.compare()
	case sweeping:
		t.runSweep()
	}
}

// submit runs a net command on the network as it is, as a part of an errand.
// Unless that has been abandoned, done is called, with no result if the command failed.
func (t *Tab) submit(errand *desk.Latest, verb string, flags []string, done func(o command.Outcome, path string)) {
	wanted := errand.Begin()
	t.WithFile(func(path string) {
		if !wanted() {
			return
		}
		errand.Job = t.desk.RunLine(slices.Concat([]string{"net", verb}, flags, []string{"--", path}), func(o command.Outcome) {
			if wanted() {
				done(o, path)
			}
		})
	})
}

// electFlags returns the controls as flags of net elect on the simulator.
func (t *Tab) electFlags(rules election.Rules) []string {
	return slices.Concat(t.settings.trialFlags(rules), t.settings.weightFlags(), t.model.plan.flags())
}

// elect holds an election with net elect, and plays it back from a tick.
func (t *Tab) elect(from election.Tick) {
	t.submit(&t.running, "elect", t.electFlags(t.settings.chosenRules()), func(o command.Outcome, path string) {
		result, ok := o.Result.(*netcmd.ElectResult)
		if !ok {
			t.settingsChanged() // the election on show may be of another plan
			return
		}
		v := voteOf(result)
		show := func() {
			if t.settings.tcp.Checked {
				t.electOverTCP(v)
			} else {
				t.watch(v, from, true)
			}
		}
		if t.Unsaved() || path != t.Source() || sameVote(v.graph, t.model.network) {
			show()
			return
		}
		t.Load(v.graph, path, func() { // the file has changed since it was opened
			t.model.plan = planOf(v.config, v.graph)
			show()
		})
	})
}

// electOverTCP holds a simulated vote again on real sockets. Such a run cannot
// be repeated, so it gives the headline, and the simulated one is played back.
func (t *Tab) electOverTCP(simulated vote) {
	t.submit(&t.running, "elect", append(t.electFlags(simulated.config.Rules), "--transport=tcp"), func(o command.Outcome, _ string) {
		result, ok := o.Result.(*netcmd.ElectResult)
		if !ok {
			t.settingsChanged()
			return
		}
		t.desk.Status("The drawing, the timeline and the pages show the simulator's run:" + " " + view.Printable(simulated.view.Sentence))
		simulated.overTCP = new(viewOf(result))
		t.watch(simulated, election.Never, false)
	})
}
