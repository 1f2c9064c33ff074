package queue

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// timelineSteps is how many places the transport's slider has.
const timelineSteps = 500

// monitorPage shows a queue at work. A command gives its result at once, while the
// same run is played back at a pace that can be watched.
type monitorPage struct {
	*frame.Page
	desk    *desk.Desk
	player  player
	latest  desk.Latest
	working bool
	outcome command.Outcome // of the last command

	visible            bool
	animation          *desk.Animation
	stage              *monitorStage
	stale              bool // the words and charts lag behind the requests
	restarter, burster *widgets.Button
}

func newMonitorPage(d *desk.Desk, first source) *monitorPage {
	m := &monitorPage{desk: d}
	m.player.watch(first)
	m.animation = d.NewAnimation(desk.FrameInterval, m.frame)
	m.stage = newMonitorStage(&m.player, m.refresh)
	refreshing := func(do func()) func() { return func() { do(); m.refresh() } }
	m.restarter = button(d, "Restart", nil, "Go back to time 0, with nothing counted.", refreshing(m.restart))
	m.burster = button(d, "Burst", nil, "", refreshing(m.burst))
	m.Page = &frame.Page{
		Name: "Monitor", Buttons: []fyne.CanvasObject{m.restarter, m.burster},
		Primary:  button(d, "Run", nil, "Work out the result of these settings, and watch the queue.", refreshing(m.run)),
		Headline: frame.NewHeadline(d, ""), Stage: m.stage.content, Drawer: m.stage.drawer,
		Transport: frame.NewTransport(d, frame.Controls{
			Toggle: refreshing(m.toggle), Step: refreshing(m.step), Skip: refreshing(m.skip), Seek: m.seek,
			Speeds: speeds(), SpeedChosen: func(speed float64) { m.player.source.settings().setSpeed(speed) },
		}),
	}
	return m
}

// watch turns to a source, and lets go of the last one's result.
func (m *monitorPage) watch(s source) {
	m.latest.Abandon()
	m.working, m.outcome = false, command.Outcome{}
	m.player.watch(s)
	m.Transport.SetSpeed(s.settings().speed)
}

// show presents the result of the present settings, which was made elsewhere.
func (m *monitorPage) show(outcome command.Outcome) {
	p := &m.player
	p.put(p.source.end(outcome.Result))
	p.playing, m.outcome = p.server() != nil, outcome
	if p.server() == nil {
		m.outcome.Action = p.action // the same, but for a default that was spelt out
	}
	m.Drawer.Open(figuresPanel)
	m.refresh()
}

// keep takes the outcome of a command to the embedded server.
func (m *monitorPage) keep(outcome command.Outcome) {
	if outcome.Err == nil && m.player.server() != nil {
		m.outcome = outcome
		m.player.feed.step(&m.player.chosen)
		m.player.look()
		m.refresh()
	}
}

func (m *monitorPage) edited() {
	if server := m.player.server(); server != nil && problemOf(server) == "" {
		server.apply(m.keep)
	} else if err := m.player.edited(); err != nil {
		m.desk.Fail(err)
	}
	m.refresh()
}

// work runs the command of the settings, in place of any that is under way. then is
// called if it gives a result and the settings are still the same.
func (m *monitorPage) work(then func()) {
	m.working = true
	m.player.source.task().run(m.desk, &m.latest, func(outcome command.Outcome) {
		m.working = false
		if outcome.Err == nil {
			m.outcome = outcome
			if m.hasResult() {
				then()
			}
		}
		m.refresh()
	})
}

// hasResult reports whether the command of the present settings has been run.
func (m *monitorPage) hasResult() bool {
	s := m.player.source
	return m.outcome.Result != nil && problemOf(s) == "" && s.task().is(m.outcome.Action)
}

func (m *monitorPage) run() {
	p := &m.player
	p.play()
	if server := p.server(); server != nil {
		server.apply(m.keep)
		return
	}
	unread := !p.playing
	m.work(func() {
		if unread {
			p.put(p.source.end(m.outcome.Result))
			p.play()
		}
	})
}

// toggle pauses or goes on. Where there is nothing to go on with, it runs.
func (m *monitorPage) toggle() {
	if p := &m.player; p.playing || !p.outdated() && !p.feed.done() && (p.state.now > 0 || p.altered) {
		p.playing, p.until = !p.playing, 0
	} else {
		m.run()
	}
}

func (m *monitorPage) step() {
	if m.player.ready() {
		m.player.step()
		m.settle()
	}
}

// skip puts the end of the settings' run on show.
func (m *monitorPage) skip() {
	p := &m.player
	p.playing, p.until = false, 0
	feed, now := p.feed, p.state.now
	conclude := func() {
		if !p.playing && p.feed == feed && p.state.now == now { // or the user has moved on meanwhile
			chosen := p.chosen
			p.put(p.source.end(m.outcome.Result))
			if feed.done() && !chosen.inQueue() {
				p.chosen = chosen
			}
		}
	}
	if m.hasResult() {
		conclude()
	} else {
		m.work(conclude)
	}
}

// settle has a run that reached its end unaltered end in its command's result.
func (m *monitorPage) settle() {
	if p := &m.player; p.feed.done() && !p.altered && !p.outdated() {
		m.skip()
	}
}

func (m *monitorPage) seek(step float64, ended bool) {
	p := &m.player
	switch {
	case !ended:
		p.playing, p.until = false, 0
		m.animation.Stop() // or its frames would move the slider under the pointer
		return
	case step >= timelineSteps:
		m.skip()
	default:
		p.seek(time.Duration(step / timelineSteps * float64(p.feed.length())))
	}
	m.refresh()
}

func (m *monitorPage) restart() {
	server := m.player.server()
	if server == nil {
		m.player.rewind()
		return
	}
	reset := server.current()
	reset.Reset = true
	taskOf(reset).run(m.desk, nil, func(outcome command.Outcome) {
		if m.player.server() != nil {
			m.player.watch(server)
			m.keep(outcome)
		}
	})
}

// burst sends the server real, signed requests, and a simulation made-up ones.
func (m *monitorPage) burst() {
	server := m.player.server()
	if server == nil {
		m.player.burst()
		return
	}
	m.player.play()
	pings := server.current()
	pings.Burst = burstSize
	taskOf(pings).run(m.desk, nil, m.keep)
}

// mostDrawnEachFrame is the longest queue that can be counted by age in a few
// milliseconds. A longer one moves only as often as the charts do.
const mostDrawnEachFrame = 50_000

// frame moves the requests. Words and charts follow less often, as nobody could
// read them so fast. An idle server draws nothing.
func (m *monitorPage) frame(elapsed time.Duration) (more bool) {
	p := &m.player
	server := p.server()
	changed, err := p.advance(time.Duration(p.source.settings().speed * float64(elapsed)))
	m.stale = m.stale || changed || server == nil
	switch {
	case err != nil:
		m.desk.Fail(err)
		m.refresh()
	case !p.moving():
		m.settle()
		m.refresh()
	case m.stale && m.stage.due(), server != nil && server.replaced():
		m.refresh()
	case changed && p.state.total().Left <= mostDrawnEachFrame:
		m.stage.waiting.Refresh()
	}
	return p.moving()
}

// refresh brings all of the page in line with the player.
func (m *monitorPage) refresh() {
	p := &m.player
	if server := p.server(); server != nil && server.replaced() {
		m.watch(server)
	}
	soFar := p.feed.view()
	m.stale = false
	m.stage.show(soFar)
	m.showControls()

	// Only the result of the run on show may be reported or copied.
	var held command.Outcome
	if p.server() != nil || !p.altered && (task{action: p.action}).is(m.outcome.Action) {
		held = m.outcome
	}
	if held.Result != m.Headline.Outcome().Result {
		m.Headline.Prompt("")
		m.Headline.Show(held)
	}
	m.Headline.Tell(m.headline(soFar))

	if m.visible && p.moving() {
		m.animation.Start()
	} else {
		m.animation.Stop()
	}
}

// headline says what is missing, else what is going on, else the result.
func (m *monitorPage) headline(soFar view.View) view.View {
	p := &m.player
	say := func(text string) view.View { return view.View{Sentence: text} }
	switch problem := problemOf(p.source); {
	case problem != "":
		return say(problem)
	case p.server() != nil:
		soFar.Sentence = p.feed.latest()
	case m.working && p.outdated():
		return say("Working…")
	case p.action == nil:
		return say("Press Run to replay the trace.")
	case p.outdated():
		return say("The settings have changed since this run. Press Run.")
	case !p.feed.done() && (!p.playing || p.source.settings().speed < 1):
		soFar.Verdict, soFar.Sentence = view.None, p.feed.latest()
	case p.altered:
		soFar.Verdict, soFar.Sentence = view.Open, "Changed on the way. "+soFar.Sentence
	case m.hasResult():
		return m.outcome.Result.View()
	default:
		soFar.Verdict, soFar.Sentence = view.Open, "So far: "+soFar.Sentence
	}
	return soFar
}

// showControls moves the transport, and disables the buttons that would do nothing, each with its reason.
func (m *monitorPage) showControls() {
	p := &m.player
	_, paper := p.action.(*queuecmd.Paper)
	server, problem := p.server() != nil, problemOf(p.source)
	unread := view.When(p.action == nil, "Press Run to read the trace.")
	atStart := !p.outdated() && !p.altered && !p.playing && p.state.now == 0
	m.Primary.DisableBecause(problem)
	m.restarter.DisableBecause(cmp.Or(problem, unread, view.When(atStart, "It is at time 0.")))
	m.burster.DisableBecause(cmp.Or(view.When(paper, "The paper's queue is always full. Choose another source."), problem, unread))
	m.burster.Hint = "Add 100 requests at once."
	at := frame.Position{Playing: p.playing, WhyNot: view.When(!p.playing, cmp.Or(problem, unread))}
	switch now, length := p.state.now, p.feed.length(); {
	case server:
		m.burster.Hint = "Send signed pings over 100 connections for a quarter of a second, " +
			"each as soon as the last is answered."
		at.Words = "real traffic"
	case p.action != nil:
		at.At, at.End = min(float64(max(now, p.until))/float64(max(length, 1))*timelineSteps, timelineSteps-1), timelineSteps
		if p.feed.done() {
			now, at.At = length, at.End
		}
		at.Words = clock(now, length)
	}
	m.Transport.Show(at)
	if line := m.Transport.Timeline; server || at.WhyNot != "" {
		line.Disable()
	} else if line.Disabled() {
		line.Enable()
	}
	m.Transport.Skip.DisableBecause(cmp.Or(view.When(server, "Real traffic has no end."), problem,
		view.When(p.feed.done() && !p.outdated() && !p.altered, "The run has ended.")))
}

// clock says how far a run has come, in few enough digits for the transport bar.
func clock(now, length time.Duration) string {
	if length >= 1000*time.Second {
		return view.Figure(int64(now.Seconds())) + " of " + view.Figure(int64(length.Seconds())) + " s"
	}
	return fmt.Sprintf("%.2f of %g s", now.Seconds(), math.Round(100*length.Seconds())/100)
}
