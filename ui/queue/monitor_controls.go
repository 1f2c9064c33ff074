package queue

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// timelineSteps is how many places the transport's slider has.
const timelineSteps = 500

// monitorControls are the monitor's buttons and its transport bar.
type monitorControls struct {
	runner, restarter, burster *widgets.Button
	transport                  *frame.Transport
}

// show moves the transport, and disables the buttons that would do nothing, each with its reason.
func (c monitorControls) show(p *player) {
	_, paper := p.action.(*queuecmd.Paper)
	problem := problemOf(p.source)
	unread := view.When(p.action == nil && !p.real(), "Press Run to read the trace.")
	watched := view.When(p.remote(), "This server is only watched.")
	c.runner.DisableBecause(problem)
	c.restarter.DisableBecause(cmp.Or(watched, problem, unread, view.When(p.atStart(), "It is at time 0.")))
	c.burster.DisableBecause(cmp.Or(
		view.When(paper, "The paper's queue is always full. Choose another source."), watched, problem, unread))
	c.burster.Hint = "Add 100 requests at once."
	if p.server() != nil {
		c.burster.Hint = "Send signed pings over 100 connections for a quarter of a second, " +
			"each as soon as the last is answered."
	}

	at := position(p)
	at.WhyNot = view.When(!p.playing, cmp.Or(problem, unread))
	bar := c.transport
	bar.Show(at)
	if speed := p.source.settings().speed; speed > 0 && speed != bar.Speed() {
		bar.SetSpeed(speed)
	}
	if p.real() || at.WhyNot != "" {
		bar.Timeline.Disable()
	} else if bar.Timeline.Disabled() {
		bar.Timeline.Enable()
	}
	bar.Back.DisableBecause(cmp.Or(view.When(p.real(), "Real traffic cannot go back."), problem, unread,
		view.When(p.state.Now == 0, "It is at its start.")))
	bar.Skip.DisableBecause(cmp.Or(view.When(p.real(), "Real traffic has no end."), problem,
		view.When(p.feed.done() && !p.outdated() && !p.altered(), "The run has ended.")))
}

// position says how far the run has come, and marks its surge and where it was changed.
func position(p *player) frame.Position {
	at := frame.Position{Playing: p.playing, Words: view.When(p.real(), "real traffic")}
	if p.real() || p.action == nil {
		return at
	}
	now, length := p.state.Now, p.feed.length()
	step := func(t time.Duration) float64 {
		return min(float64(t)/float64(max(length, 1))*timelineSteps, timelineSteps-1)
	}
	at.At, at.End = step(max(now, p.until)), timelineSteps
	if p.feed.done() {
		now, at.At = length, at.End
	}
	at.Words = clock(now, length)
	if a, ok := p.action.(*queuecmd.Sim); ok && a.Surge != (sim.Surge{}) {
		at.Events = []frame.Event{{At: step(a.Surge.From)}, {At: step(a.Surge.To)}}
	}
	for _, change := range p.changes {
		mark := frame.Event{At: math.Round(step(change))}
		if n := len(at.Events); n == 0 || at.Events[n-1] != mark {
			at.Events = append(at.Events, mark)
		}
	}
	return at
}

// clock says how far a run has come, in few enough digits for the transport bar.
func clock(now, length time.Duration) string {
	length = max(length, now) // the last requests of a trace are served after it ends
	if length >= 1000*time.Second {
		return view.Figure(int64(now.Seconds())) + " of " + view.Figure(int64(length.Seconds())) + " s"
	}
	return fmt.Sprintf("%.2f of %g s", now.Seconds(), math.Round(100*length.Seconds())/100)
}
