package queue

import (
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/scheduling"
)

// A player keeps a playback in step with the settings of its source.
type player struct {
	playback
	source source
	action action.Action // whose run is on show, or was until it was altered; nil if there is none
	// changes are the times at which the run was changed on the way, so that no command gives it.
	changes []time.Duration
}

// watch puts a source on show: the server as it runs, and a simulation at time 0.
func (p *player) watch(s source) {
	p.source = s
	if p.remote() || !p.rewind() {
		p.playback, p.action, p.changes = newPlayback(blankFeed{}), nil, nil
	}
	p.playing = p.server() != nil
}

// server returns the source, if that is the embedded server.
func (p *player) server() *serverSource {
	server, _ := p.source.(*serverSource)
	return server
}

// real reports whether the source is real traffic, which has no end and no speed.
func (p *player) real() bool { return p.source.settings().speed == 0 }

// remote reports whether the source is real traffic that can only be watched.
func (p *player) remote() bool { return p.real() && p.server() == nil }

func (p *player) altered() bool { return len(p.changes) > 0 }

// put puts a feed on show, as the run of the present settings.
func (p *player) put(f feed) {
	p.playback, p.action, p.changes = newPlayback(f), p.source.task().action, nil
	p.pair()
}

// conclude puts the end of the present settings' run on show. What still holds of the run on show stays.
func (p *player) conclude(result action.Result) {
	was, same := p.playback, !p.outdated() && !p.altered()
	p.put(p.source.end(result))
	if !same {
		return
	}
	p.key, p.beside = was.key.With(p.state.State), was.beside
	if was.feed.done() {
		p.chosen, p.machine, p.easing = was.chosen, was.machine, was.easing
	}
}

// besideOf returns the policy that should run beside a first one, or "".
func (p *player) besideOf(first scheduling.Policy) scheduling.Policy {
	if policy := p.source.settings().beside; policy != first && p.action != nil {
		return policy
	}
	return ""
}

func (p *player) besidePolicy() scheduling.Policy { return p.besideOf(p.state.Settings.Policy) }

// paired reports whether the second simulation is the one that the settings ask for.
func (p *player) paired() bool {
	if p.beside == nil {
		return p.besidePolicy() == ""
	}
	return p.besidePolicy() == p.beside.state.Settings.Policy
}

// pair begins the second simulation anew. Frames bring it as far as the first.
func (p *player) pair() {
	p.beside = nil
	if first, ok := p.feed.(*simFeed); ok && p.besidePolicy() != "" {
		if second, err := first.under(p.besidePolicy()); err == nil { // the first has shown the rest to be right
			p.beside = newTrack(second)
		}
	}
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
	p.source.settings().suggestSpeed(p.state.Coming)
	return true
}

// outdated reports whether the settings have left the run on show behind. Real traffic follows them.
func (p *player) outdated() bool {
	return !p.real() && (problemOf(p.source) != "" || !p.source.task().is(p.action))
}

// edited lets changed settings act at once. A run takes them as it goes if it
// can, and otherwise begins again. One that has ended stays, to be compared with.
func (p *player) edited() error {
	s, simulated := p.source.(loadOrTrace)
	switch {
	case p.remote(): // an address that is half typed must not be asked
		p.watch(p.source)
		return nil
	case problemOf(p.source) != "", p.outdated() && p.action != nil && p.feed.done(), !p.outdated() && p.paired():
		return nil
	case !p.outdated() && (!p.altered() || p.besidePolicy() == ""):
		p.pair()
		return nil
	case simulated && p.outdated() && p.state.Total().Arrived > 0:
		// A policy that was not running beside the first would have missed the arrivals so far.
		change, ok := s.tuning(p.action)
		if lacking := p.beside == nil && p.besideOf(change.settings.Policy) != ""; ok && !lacking && p.abreast() {
			return p.tune(change)
		}
	}
	playing := p.playing
	p.rewind()
	p.playing = playing
	return nil
}

// tune gives both simulations new settings. The second keeps its policy, and goes if the first has taken that.
func (p *player) tune(change tuning) error {
	p.action = p.source.task().action
	if p.besideOf(change.settings.Policy) == "" {
		p.beside = nil
	}
	return p.alter(func(f *simFeed) error {
		own := change
		if f != p.feed {
			own.settings.Policy = f.simulator.Settings().Policy
		}
		return f.tune(own)
	})
}

// abreast reports whether both simulations are at the same time, or could quickly be brought there.
// Only then does a change leave them the same arrivals.
func (p *player) abreast() bool { return !p.behind() || p.follow(0, false) == nil && !p.behind() }

// alter makes a change to both simulations.
func (p *player) alter(change func(*simFeed) error) error {
	if n := len(p.changes); n == 0 || p.changes[n-1] != p.state.Now {
		p.changes = append(p.changes, p.state.Now)
	}
	for _, t := range p.tracks() {
		if err := change(t.feed.(*simFeed)); err != nil {
			return err
		}
		t.look(0)
	}
	p.key, p.easing = p.key.With(p.state.State), !p.playing
	return nil
}

// ready makes sure of something to watch, by starting afresh if it must.
func (p *player) ready() bool { return !p.outdated() && !p.feed.done() || p.rewind() }

// play watches the run of the settings: from where it was paused, if nothing has changed.
func (p *player) play() {
	if !p.altered() || p.rewind() {
		p.playing = p.ready()
	}
}

// seek moves the run on to a time, from its beginning if that time has passed.
func (p *player) seek(to time.Duration) {
	if to >= p.state.Now && p.ready() || p.rewind() {
		p.pause()
		p.until = to
	}
}

// burst adds many requests at once to a simulation.
func (p *player) burst() error {
	if !p.ready() || !p.abreast() {
		return nil
	}
	p.playing = p.playing || p.state.Now == 0
	if _, ok := p.feed.(*simFeed); !ok {
		return nil
	}
	classes := prominent(p.state)
	return p.alter(func(f *simFeed) error {
		f.burst(classes)
		return nil
	})
}

// atStart reports whether the run of the settings is on show, and has yet to begin.
func (p *player) atStart() bool {
	return !p.outdated() && !p.altered() && !p.playing && p.state.Now == 0 && !p.feed.done()
}
