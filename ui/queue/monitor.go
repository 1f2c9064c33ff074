package queue

import (
	"time"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
)

// monitorPage shows a queue at work. A command works out the result at once, for Report
// and Command, while the same run is played back at a pace that can be watched.
type monitorPage struct {
	*frame.Page
	desk     *desk.Desk
	player   player
	command  lastCommand
	controls monitorControls
	machines *machineView
	drawer   *monitorDrawer

	visible   bool
	animation *desk.Animation
	stale     bool // the words and charts lag behind the requests
}

func newMonitorPage(d *desk.Desk, first source) *monitorPage {
	m := &monitorPage{desk: d}
	m.player.watch(first)
	m.animation = d.NewAnimation(desk.FrameInterval, m.frame)
	m.machines, m.drawer = newMachineView(&m.player, m.refresh), newMonitorDrawer(&m.player, m.refresh)
	refreshing := func(do func()) func() { return func() { do(); m.refresh() } }
	m.controls = monitorControls{
		runner:    button(d, "Run", nil, "Watch the queue under these settings.", refreshing(m.run)),
		restarter: button(d, "Restart", nil, "Go back to time 0, with nothing counted.", refreshing(m.restart)),
		burster:   button(d, "Burst", nil, "", refreshing(m.burst)),
		transport: frame.NewTransport(d, frame.Controls{
			Toggle: refreshing(m.toggle), Back: refreshing(m.back), Step: refreshing(m.step), Skip: refreshing(m.skip),
			Seek: m.seek, Speeds: speeds(),
			SpeedChosen: func(speed float64) { m.player.source.settings().setSpeed(speed) },
		}),
	}
	m.Page = &frame.Page{
		Name: "Monitor", Buttons: []fyne.CanvasObject{m.controls.restarter, m.controls.burster},
		Primary: m.controls.runner, Headline: frame.NewHeadline(d, ""), Stage: m.machines.drawing,
		Transport: m.controls.transport, Drawer: m.drawer.Drawer,
	}
	return m
}

// watch turns to a source, and lets go of the last one's result.
func (m *monitorPage) watch(s source) {
	m.command.forget()
	m.player.watch(s)
	m.Transport.SetSpeed(s.settings().speed)
}

// show presents the result of the present settings, which was made elsewhere.
func (m *monitorPage) show(outcome command.Outcome) {
	p := &m.player
	p.source.settings().showAlone() // a result is of one policy, and a lesson may be about to ask for another's
	p.put(p.source.end(outcome.Result))
	p.playing, m.command.outcome = p.server() != nil, outcome
	if p.server() == nil {
		m.command.outcome.Action = p.action // the same, but for a default that was spelt out
	}
	m.Drawer.Open(figuresPanel)
	m.refresh()
}

// keep takes the outcome of a command to the embedded server.
func (m *monitorPage) keep(outcome command.Outcome) {
	if p := &m.player; outcome.Err == nil && p.server() != nil {
		m.command.outcome = outcome
		_, err := p.advance(0, 0)
		m.check(err)
		m.refresh()
	}
}

func (m *monitorPage) check(err error) {
	if err != nil {
		m.desk.Fail(err)
	}
}

func (m *monitorPage) edited() {
	if server := m.player.server(); server != nil && problemOf(server) == "" {
		server.apply(m.keep)
	} else {
		m.check(m.player.edited())
	}
	m.refresh()
}

// work runs the command of the settings. then is called if it gives a result and the settings are still the same.
func (m *monitorPage) work(then func()) {
	s := m.player.source
	m.command.begin(m.desk, s, func(current bool) {
		if current {
			then()
		}
		m.refresh()
	})
}

func (m *monitorPage) run() {
	p := &m.player
	p.play()
	if server := p.server(); server != nil {
		server.apply(m.keep)
	}
	if p.real() {
		return
	}
	unread := !p.playing
	m.work(func() {
		if unread {
			p.put(p.source.end(m.command.outcome.Result))
			p.play()
		}
	})
}

// toggle pauses or goes on. Where there is nothing to go on with, it runs.
func (m *monitorPage) toggle() {
	if p := &m.player; p.playing || !p.outdated() && !p.feed.done() && !p.atStart() {
		playing := p.playing
		p.pause()
		p.playing = !playing
		if p.playing && !p.real() && !p.altered() && !m.command.working && !m.command.answers(p.source) {
			m.work(func() {}) // the run began with a step, and has yet to get its Report and Command
		}
	} else {
		m.run()
	}
}

// back goes back by what is played in a second.
func (m *monitorPage) back() {
	p := &m.player
	p.seek(max(min(p.state.Now, p.feed.length())-p.source.settings().played(time.Second), 0))
}

func (m *monitorPage) step() {
	if m.player.ready() {
		m.check(m.player.step())
		m.settle()
	}
}

// skip puts the end of the settings' run on show.
func (m *monitorPage) skip() {
	p := &m.player
	p.playing, p.until = false, 0
	feed, now := p.feed, p.state.Now
	conclude := func() {
		if !p.playing && p.feed == feed && p.state.Now == now { // or the user has moved on meanwhile
			p.conclude(m.command.outcome.Result)
		}
	}
	if m.command.answers(p.source) {
		conclude()
	} else {
		m.work(conclude)
	}
}

// settle has a run that has just reached its end unaltered end in its command's result.
func (m *monitorPage) settle() {
	if p := &m.player; p.feed.done() && !p.altered() && !p.outdated() && !p.real() {
		m.skip()
	}
}

func (m *monitorPage) seek(step float64, ended bool) {
	p := &m.player
	switch {
	case !ended:
		p.pause()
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
		m.check(m.player.burst())
		return
	}
	m.player.play()
	pings := server.current()
	pings.Burst = burstSize
	taskOf(pings).run(m.desk, nil, m.keep)
}

// frame moves the requests. Words and charts follow less often, as nobody could
// read them so fast. An idle server draws nothing.
func (m *monitorPage) frame(elapsed time.Duration) (more bool) {
	p := &m.player
	var by time.Duration
	if p.playing {
		by = p.source.settings().played(elapsed)
	}
	server, ended := p.server(), p.feed.done()
	changed, err := p.advance(by, elapsed)
	m.check(err)
	m.stale = m.stale || changed
	switch {
	case !ended && p.feed.done():
		m.settle()
		m.refresh()
	case !p.moving(), m.stale && m.drawer.due(), server != nil && server.replaced():
		m.refresh()
	case changed:
		m.machines.refresh()
		m.drawer.moveAges()
	case p.state.Total().Left > 0:
		m.drawer.moveAges()
	}
	return p.moving()
}

// refresh brings all of the page in line with the player.
func (m *monitorPage) refresh() {
	p := &m.player
	if server := p.server(); server != nil && server.replaced() {
		m.watch(server)
	}
	soFar := p.feed.view(p.key)
	m.stale = false
	m.machines.refresh()
	m.drawer.show(soFar)
	m.controls.show(p)
	if held := m.command.of(p); held.Result != m.Headline.Outcome().Result {
		m.Headline.Prompt("")
		m.Headline.Show(held)
	}
	m.Headline.Tell(headline(p, &m.command, soFar))

	if m.visible && p.moving() {
		m.animation.Start()
	} else {
		m.animation.Stop()
	}
}
