package network

import (
	"context"
	"slices"
	"time"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

func voteOf(r *netcmd.ElectResult) vote {
	v := vote{graph: r.Graph, config: r.Config, ticks: r.Ticks, winner: election.Nobody, view: r.View()}
	if len(r.Components) > 0 && r.Components[0].Leader != nil {
		v.winner, _ = r.Graph.Index(*r.Components[0].Leader)
	}
	return v
}

// run holds an election with net elect, and then plays it back.
func (t *Tab) run() {
	wanted, flags := t.running.Begin(), t.settings.flags()
	t.WithFile(func(path string) {
		if !wanted() {
			return
		}
		t.running.Job = t.desk.Run(slices.Concat([]string{"net", "elect"}, flags, []string{"--", path}), func(o command.Outcome) {
			result, ok := o.Result.(*netcmd.ElectResult)
			if !ok || !wanted() {
				return
			}
			v := voteOf(result)
			if !t.Unsaved() && path == t.Source() && !sameVote(v.graph, t.model.graph()) {
				t.Load(v.graph, path, func() { t.watch(v, false) }) // the file has changed since it was opened
			} else {
				t.watch(v, false)
			}
		})
	})
}

// Show implements [desk.Tab]. An election is shown as it ended, ready to be played again.
func (t *Tab) Show(o command.Outcome) {
	switch result := o.Result.(type) {
	case *netcmd.InfoResult:
		source, config := o.Action.(*netcmd.Info).Source, sim.DefaultConfig()
		config.Weights = source.Weights
		t.Load(result.Graph, source.File, func() {
			t.settings.set(config, result.Graph)
			t.settingsChanged()
			t.headline.Set(result.View())
		})
	case *netcmd.ElectResult:
		t.Load(result.Graph, o.Action.(*netcmd.Elect).File, func() {
			t.settings.set(result.Config, result.Graph)
			t.settingsChanged()
			t.watch(voteOf(result), true)
		})
	}
}

// settingsChanged drops an election that was held under other settings.
func (t *Tab) settingsChanged() {
	t.running.Abandon()
	t.model.playback = nil
	t.model.setWeights(t.settings.config().Weights)
	t.model.paint()
	t.refresh()
}

// watch plays a vote from its start, or shows its end.
func (t *Tab) watch(v vote, finished bool) {
	wanted := t.running.Begin()
	var p *playback
	t.running.Job = t.desk.Work(lang.L("Simulating the election"), func(ctx context.Context, _ *action.Env) (err error) {
		p, err = newPlayback(ctx, v, finished)
		return err
	}, func(err error) {
		switch {
		case err != nil || !wanted():
		case !sameVote(v.graph, t.model.graph()):
			t.desk.Status(lang.L("The network changed during the election. Press Run again."))
		default:
			t.model.playback, t.playing = p, true
			t.advanced()
		}
	})
}

// pause stops or resumes the playback, or starts a finished one again.
func (t *Tab) pause() {
	if p := t.model.playback; p.done() {
		t.watch(p.vote, false)
		return
	}
	t.playing = !t.playing
	t.refresh()
}

func (t *Tab) step() {
	t.playing = false
	t.model.playback.step()
	t.advanced()
}

func (t *Tab) finish() {
	t.playing = false
	t.refresh()
	t.watch(t.model.playback.vote, true)
}

// advanced shows the playback where it now is. At the end, the inspector turns
// to the leader, unless the user is looking at something else.
func (t *Tab) advanced() {
	m := t.model
	if leaders := m.playback.leaders; len(leaders) > 0 && m.selected.Empty() {
		t.Select(leaders[0])
	}
	m.paint()
	t.refresh()
}

// animate has frames come only while they would be seen to change.
func (t *Tab) animate() {
	if t.playing && t.shown {
		t.animation.Start()
	} else {
		t.animation.Stop()
	}
}

func (t *Tab) frame(elapsed time.Duration) (more bool) {
	p := t.model.playback
	if p.play(elapsed, t.toolbar.speed(), time.Now); p.done() {
		t.advanced()
		return false
	}
	t.model.paint()
	t.canvas.Refresh()
	if t.panels.due() {
		t.refreshLive()
	}
	return true
}
