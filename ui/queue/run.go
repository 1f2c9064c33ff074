package queue

import (
	"slices"

	"github.com/trustbench/trustbench/core/command"
)

// run answers the page's question. In the monitor the command gives its result
// at once, while the same run is played back at a pace that can be watched.
func (t *Tab) run() {
	m := t.model
	if p := t.answerInView(); p != nil {
		t.work(m.asking(p.question), func(outcome command.Outcome) { p.show(outcome.Args, outcome) })
		return
	}
	if m.play(); m.source == m.server {
		return
	}
	unread := !m.playback.playing // a trace can be played only once the command has read it
	t.work(m.line(), func(outcome command.Outcome) {
		t.outcome = outcome
		if unread && slices.Equal(outcome.Args, m.line()) {
			m.conclude(outcome.Result)
			m.play()
		}
	})
}

// work runs a command in place of any that is under way.
func (t *Tab) work(line []string, then func(command.Outcome)) {
	wanted := t.working.Begin()
	t.working.Job = t.desk.RunLine(line, func(outcome command.Outcome) {
		if !wanted() {
			return
		}
		if t.working.Job = nil; outcome.Err == nil {
			then(outcome)
		}
		t.refresh()
	})
}

func (t *Tab) isWorking() bool { return t.working.Job != nil }

// hasResult reports whether the command of the present settings has been run.
func (t *Tab) hasResult() bool {
	return t.outcome.Result != nil && t.model.valid() && slices.Equal(t.outcome.Args, t.model.line())
}

// skip puts the end of the settings' run on show.
func (t *Tab) skip() {
	m := t.model
	m.playback.playing = false
	if t.hasResult() {
		m.conclude(t.outcome.Result)
		return
	}
	before := m.playback
	t.work(m.line(), func(outcome command.Outcome) {
		t.outcome = outcome
		if p := m.playback; t.hasResult() && !p.playing && p.feed == before.feed && p.scene.now == before.scene.now {
			m.conclude(outcome.Result)
		}
	})
}

func (t *Tab) pause() { t.model.playback.playing = !t.model.playback.playing }

func (t *Tab) step() {
	t.model.step()
	t.settle()
}

// settle has a run that reached its end unaltered end in its command's result.
func (t *Tab) settle() {
	if p := &t.model.playback; p.feed.done() && !p.altered && !t.model.outdated() {
		chosen := p.chosen
		t.skip()
		p.chosen = chosen
	}
}

func (t *Tab) restart() {
	m := t.model
	if m.source == m.server {
		m.queue().Scheduler().ResetCounts()
	}
	m.choose(m.source)
}

// burst sends the server real, signed requests, and a simulation made-up ones.
func (t *Tab) burst() {
	if t.model.source != t.model.server {
		t.model.burst()
		return
	}
	t.model.play()
	// Each connection sends one request, and another only if that is answered within the time.
	t.desk.RunLine([]string{"http", "load", "/ping", "--connections=100", "--duration=250ms"}, func(command.Outcome) {})
}
