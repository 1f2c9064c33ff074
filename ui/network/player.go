package network

import (
	"context"
	"math"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// player moves the model's playback through time, as the transport bar asks.
type player struct {
	tab       *Tab
	transport *frame.Transport
	animation *desk.Animation
	seeking   desk.Latest // a playback on its way to a tick

	playing, shown bool
	worded         time.Time // when the words and charts last followed the picture
}

func newPlayer(t *Tab) *player {
	p := &player{tab: t}
	p.animation = t.desk.NewAnimation(desk.FrameInterval, p.frame)
	p.transport = frame.NewTransport(t.desk, frame.Controls{
		Toggle: p.toggle, Step: p.step, Seek: p.scrub,
		Back: func() { p.seek(t.model.playback.Timeline().Before(t.model.now())) },
		Skip: func() { p.seek(election.Never) },
	})
	return p
}

// watch shows a vote at a tick, and plays on from there if asked to.
func (p *player) watch(v vote, at election.Tick, play bool) {
	t, wanted := p.tab, p.seeking.Begin()
	var reached *playback
	arrived := func(err error) {
		switch {
		case !wanted():
		case err != nil:
			t.refresh()
		case !sameVote(v.graph, t.model.network):
			t.desk.Status("The network changed during the election. Press Run again.")
		default:
			t.model.playback, p.playing = reached, play
			t.model.paint()
			if t.elect.Headline.Outcome().Result != v.outcome.Result {
				t.elect.show(v.outcome)
			}
			t.refresh()
		}
	}
	if v.brief() { // at once, so that the picture follows the timeline
		var err error
		if reached, err = newPlayback(context.Background(), v, at); err != nil {
			t.desk.Fail(err)
		}
		arrived(err)
		return
	}
	p.seeking.Job = t.desk.Work("Simulating the election", func(ctx context.Context, _ *action.Env) (err error) {
		reached, err = newPlayback(ctx, v, at)
		return err
	}, arrived)
}

// stop pauses, and gives up any tick that was being sought.
func (p *player) stop() {
	p.seeking.Abandon()
	p.playing = false
	p.animation.Stop()
}

// seek pauses the election at another tick.
func (p *player) seek(tick election.Tick) {
	p.stop()
	p.tab.stage.takeKeys()
	p.watch(p.tab.model.playback.vote, tick, false)
}

// scrub follows the timeline. A long election waits until it is let go.
func (p *player) scrub(to float64, released bool) {
	run := p.tab.model.playback
	if run == nil {
		return
	}
	switch tick := election.Tick(math.Round(run.Timeline().Time(to))); {
	case tick != run.sim.Now() && (released || run.brief()):
		p.seek(tick)
	case released:
		p.stop()
		p.tab.refresh()
	default:
		p.stop()
	}
}

// toggle pauses or resumes the playback, or starts a finished one again.
func (p *player) toggle() {
	p.tab.plan.armed = noHarm
	p.tab.stage.takeKeys()
	if run := p.tab.model.playback; run.done() {
		p.watch(run.vote, 0, true)
		return
	}
	p.playing = !p.playing
	p.tab.refresh()
}

func (p *player) step() {
	p.stop()
	p.tab.stage.takeKeys()
	p.tab.model.playback.Step()
	p.tab.model.paint()
	p.tab.refresh()
}

func (p *player) refresh() {
	run := p.tab.model.playback
	p.playing = p.playing && run != nil && !run.done()
	p.animate()
	p.showPosition()
}

// animate has frames come only while they would be seen to change.
func (p *player) animate() {
	if t := p.tab; p.playing && p.shown && t.Front() == &t.elect.Page && t.plan.armed == noHarm {
		p.animation.Start()
	} else {
		p.animation.Stop()
	}
}

func (p *player) frame(elapsed time.Duration) (more bool) {
	t, m := p.tab, p.tab.model
	m.playback.play(elapsed, p.transport.Speed(), time.Now)
	m.paintMoment()
	if m.playback.done() {
		t.refresh()
		return false
	}
	t.stage.canvas.Refresh()
	p.showPosition()
	if newPhase := t.stage.strip.show(m); newPhase || time.Since(p.worded) >= widgets.ChartInterval {
		p.worded = time.Now()
		t.stage.legend.show(legendKeys(m))
		t.node.show(m)
		t.elect.refreshLive()
	}
	return true
}

func (p *player) showPosition() {
	m := p.tab.model
	if m.playback == nil {
		p.transport.Show(frame.Position{WhyNot: "Press Run first."})
		return
	}
	timeline := m.playback.Timeline()
	at := frame.Position{
		At: m.playback.Position(), End: timeline.Length(), Playing: p.playing,
		Words: "tick " + view.Figure(m.now()) + " of " + view.Figure(timeline.End),
	}
	mark := func(tick election.Tick, kind frame.EventKind) {
		at.Events = append(at.Events, frame.Event{At: timeline.Position(float64(tick)), Kind: kind})
	}
	const mostSilences = 20 // more would run together
	for _, silence := range timeline.Silences[:min(len(timeline.Silences), mostSilences)] {
		mark(silence.From+(silence.To-silence.From)/2, frame.Gap)
	}
	for _, e := range timeline.Events {
		switch e.Kind {
		case stage.Captured:
			mark(e.At, frame.Attack)
		case stage.Lost:
			mark(e.At, frame.Fault)
		case stage.Called, stage.HandedOver:
			mark(e.At, frame.Milestone)
		}
	}
	p.transport.Show(at)
}
