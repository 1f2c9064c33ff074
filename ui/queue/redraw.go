package queue

import (
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/view"
)

func (t *Tab) animate() {
	if t.shown && t.model.playback.playing && t.pages.Selected() == t.monitor {
		t.animation.Start()
	} else {
		t.animation.Stop()
	}
}

// followServer turns to the desk's server, if another is on show: each step of a lesson has its own.
func (t *Tab) followServer() {
	m := t.model
	if f, ok := m.playback.feed.(*serverFeed); ok && f.scheduler != m.queue().Scheduler() {
		m.choose(m.server)
		t.refresh()
	}
}

// mostDrawnEachFrame is the longest queue that can be counted by age in a few
// milliseconds. A longer one moves only as often as the charts do.
const mostDrawnEachFrame = 50_000

// frame moves the requests. Words and charts follow less often, as nobody could
// read them so fast. An idle server draws nothing.
func (t *Tab) frame(elapsed time.Duration) (more bool) {
	m, p := t.model, &t.model.playback
	t.followServer()
	changed, err := p.advance(time.Duration(m.source.speed * float64(elapsed)))
	t.stale = t.stale || changed || m.source != m.server
	switch {
	case err != nil:
		t.desk.Fail(err)
		t.refresh()
	case !p.playing:
		t.settle()
		t.refresh()
	case t.stale && t.results.due():
		t.redraw()
	case changed && p.scene.total().Left <= mostDrawnEachFrame:
		t.waiting.Refresh()
	}
	return p.playing
}

// refresh brings all of the tab in line with the model.
func (t *Tab) refresh() {
	m := t.model
	t.toolbar.show(m, t.asked(), t.pages.Selected() == t.monitor)
	t.form.fill()
	setText(t.remark, remarkOn(m))
	t.restore.DisableBecause(unless(!m.isPaper(), "These are the paper's settings."))
	t.redraw()
	t.animate()
}

func (t *Tab) redraw() {
	m, p := t.model, &t.model.playback
	v := p.feed.view()
	t.stale = false
	t.waiting.Refresh()
	t.toolbar.showClock(p)
	t.priority.show(p.choice(), p.scene, m.hasOneLevel())
	t.results.show(v)
	t.lead(v)
}

// lead writes the headline: what is missing, else the result, else what is going on.
func (t *Tab) lead(soFar view.View) {
	m, answer := t.model, t.answerInView()
	switch {
	case t.onRulesPage() && m.source == m.trace:
		t.headline.Say("Rules give each request its class. Press Use these rules to replay the trace under them.")
	case t.onRulesPage():
		t.headline.Say("Rules give each request its class. Use them on the embedded server, or choose a trace as the source.")
	case m.lacksTrace():
		t.headline.Say("Open an access log or a CSV file, drop one on the window, or try the sample.")
	case m.source == m.trace && m.trace.settings.text("service")+m.trace.settings.text("service-column") == "":
		t.headline.Say("How long does a request take? Give a service time such as exp:10ms, or the column that has it.")
	case answer == nil:
		t.leadMonitor(soFar)
	case !m.valid() || !answer.question.settings.valid():
		t.headline.Say("Correct the marked setting.")
	case t.isWorking():
		t.headline.Say("Working…")
	case answer.line == nil:
		t.headline.Say(answer.prompt)
	case !slices.Equal(answer.line, m.asking(answer.question)):
		t.headline.Say("The settings have changed since this answer. Press Run.")
	default:
		t.headline.Set(answer.view)
	}
}

func (t *Tab) leadMonitor(soFar view.View) {
	m, p := t.model, &t.model.playback
	watched := !p.feed.done() && (!p.playing || m.source.speed < 1)
	switch {
	case m.source == m.server:
		t.headline.Say(p.feed.latest())
	case !m.valid():
		t.headline.Say("Correct the marked setting.")
	case m.source == m.trace && t.isWorking() && !p.playing:
		t.headline.Say("Reading the trace…")
	case m.source == m.trace && p.feed.length() == 0 && p.scene.total().Arrived == 0:
		t.headline.Say("Press Run to replay the trace.")
	case m.outdated():
		t.headline.Say("The settings have changed since this run. Press Run.")
	case watched:
		t.headline.Say(p.feed.latest())
	case p.altered:
		t.headline.Say("Changed on the way. " + soFar.Sentence)
	case t.hasResult():
		t.headline.Set(t.outcome.Result.View())
	default:
		t.headline.Say("So far: " + soFar.Sentence)
	}
}
