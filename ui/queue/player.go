package queue

import (
	"time"

	"github.com/trustbench/trustbench/core/action"
)

// A player keeps a playback in step with the settings of its source.
type player struct {
	playback
	source  source
	action  action.Action // whose run is on show, or was until it was altered; nil if there is none
	altered bool          // no command gives this run, as it was changed on the way
}

// watch puts a source on show: the server as it runs, and any other at time 0.
func (p *player) watch(s source) {
	p.source = s
	if !p.rewind() {
		p.put(blankFeed())
		p.action = nil
	}
	p.playing = p.server() != nil
}

// server returns the source, if that is the embedded server.
func (p *player) server() *serverSource {
	server, _ := p.source.(*serverSource)
	return server
}

// put puts a feed on show, as the run of the present settings.
func (p *player) put(f feed) {
	p.playback, p.action, p.altered = playback{feed: f}, p.source.task().action, false
	p.look()
}

// rewind puts the run of the settings on show at time 0, and reports whether it could.
func (p *player) rewind() bool {
	if problemOf(p.source) != "" && p.server() == nil {
		return false
	}
	f, err := p.source.start()
	if f == nil || err != nil { // the command will report the same error
		return false
	}
	p.put(f)
	return true
}

// outdated reports whether the settings have left the run on show behind. The server follows them.
func (p *player) outdated() bool {
	return p.server() == nil && (problemOf(p.source) != "" || !p.source.task().is(p.action))
}

// edited lets changed settings act at once. A run takes them as it goes if it
// can, and otherwise begins again. One that has ended stays, to be compared with.
func (p *player) edited() error {
	if problemOf(p.source) != "" || !p.outdated() || p.action != nil && p.feed.done() {
		return nil
	}
	if s, ok := p.source.(loadOrTrace); ok && p.state.total().Arrived > 0 {
		if change, ok := s.tuning(p.action); ok {
			p.action, p.altered = s.task().action, true
			defer p.look()
			return p.feed.(*simFeed).tune(change, &p.chosen)
		}
	}
	playing := p.playing
	p.rewind()
	p.playing = playing
	return nil
}

// ready makes sure of something to watch, by starting afresh if it must.
func (p *player) ready() bool { return !p.outdated() && !p.feed.done() || p.rewind() }

// play watches the run of the settings: from where it was paused, if nothing has changed.
func (p *player) play() {
	if !p.altered || p.rewind() {
		p.playing = p.ready()
	}
}

// seek moves the run on to a time, from its beginning if that time has passed.
func (p *player) seek(to time.Duration) {
	if to >= p.state.now && p.ready() || p.rewind() {
		p.playing, p.until = false, to
	}
}

// burst adds many requests at once to a simulation.
func (p *player) burst() {
	if !p.ready() {
		return
	}
	p.playing = p.playing || p.state.now == 0
	if f, ok := p.feed.(*simFeed); ok {
		f.burst(&p.chosen)
		p.altered = true
		p.look()
	}
}
