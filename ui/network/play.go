package network

import (
	"context"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/ui/widgets"
)

// watch shows a vote at a tick, and plays on from there if asked to.
func (t *Tab) watch(v vote, at election.Tick, play bool) {
	wanted := t.seeking.Begin()
	var p *playback
	arrived := func(err error) {
		switch {
		case !wanted():
		case err != nil:
			t.refresh()
		case !sameVote(v.graph, t.model.network):
			t.desk.Status("The network changed during the election. Press Run again.")
		default:
			t.model.playback, t.playing = p, play
			t.advanced()
		}
	}
	if v.brief() { // at once, so that the picture follows the slider
		var err error
		if p, err = newPlayback(context.Background(), v, at); err != nil {
			t.desk.Fail(err)
		}
		arrived(err)
		return
	}
	t.seeking.Job = t.desk.Work("Simulating the election", func(ctx context.Context, _ *action.Env) (err error) {
		p, err = newPlayback(ctx, v, at)
		return err
	}, arrived)
}

// seek pauses the election at another tick.
func (t *Tab) seek(tick election.Tick) {
	t.playing = false
	t.animate()
	t.watch(t.model.playback.vote, max(tick, 0), false)
}

// scrub follows the slider. A long election waits until it is let go.
func (t *Tab) scrub(tick election.Tick, released bool) {
	switch p := t.model.playback; {
	case p == nil:
	case tick != p.sim.Now() && (released || p.brief()):
		t.seek(tick)
	case released:
		t.playing = false
		t.refresh()
	default:
		t.playing = false
		t.animate()
	}
}

// pause stops or resumes the playback, or starts a finished one again.
func (t *Tab) pause() {
	t.armed = noHarm
	if p := t.model.playback; p.done() {
		t.watch(p.vote, 0, true)
		return
	}
	t.playing, t.model.told = !t.playing, nil
	t.refresh()
}

func (t *Tab) step() {
	t.playing = false
	t.model.playback.step()
	t.advanced()
}

// advanced shows the playback where it now is.
func (t *Tab) advanced() {
	t.model.told = nil
	t.model.paint()
	t.refresh()
}

// animate has frames come only while they would be seen to change.
func (t *Tab) animate() {
	if t.playing && t.shown && t.view == watching && t.armed == noHarm {
		t.animation.Start()
	} else {
		t.animation.Stop()
	}
}

func (t *Tab) frame(elapsed time.Duration) (more bool) {
	p := t.model.playback
	if p.play(elapsed, t.timeline.speed(), time.Now); p.done() {
		t.advanced()
		return false
	}
	t.model.paint()
	t.canvas.Refresh()
	t.timeline.follow(t.model)
	if time.Since(t.refreshed) >= widgets.ChartInterval {
		t.refreshLive()
	}
	return true
}
