package queue

import (
	"cmp"
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// A playback runs a feed to the clock, and keeps a second simulation at the same time.
type playback struct {
	*track
	beside *track // the same arrivals under another policy; may be nil
	key    stage.Key

	playing bool
	until   time.Duration // it hurries on to this time, whether it is playing or not
	easing  bool          // time stands still, and the requests that are on their way go on to their ends
}

func newPlayback(f feed) playback {
	p := playback{track: newTrack(f), key: f.key()}
	p.key = p.key.With(p.state.State)
	return p
}

// tracks returns the tracks from top to bottom.
func (p *playback) tracks() []*track {
	if p.beside == nil {
		return []*track{p.track}
	}
	return []*track{p.beside, p.track}
}

func (p *playback) hurrying() bool { return p.until > p.state.Now && !p.feed.done() }

// behind reports whether the second simulation has yet to come as far as the first.
func (p *playback) behind() bool {
	return p.beside != nil && !p.beside.feed.done() && (p.feed.done() || p.beside.state.Now < p.state.Now)
}

func (p *playback) inMotion() bool {
	return slices.ContainsFunc(p.tracks(), func(t *track) bool { return t.machine.Moving() })
}

// moving reports whether frames are needed.
func (p *playback) moving() bool { return p.playing || p.hurrying() || p.behind() || p.easing }

func (p *playback) pause() { p.playing, p.until, p.easing = false, 0, false }

// advance lets so much of the feed's time pass in so much real time. It reports whether there is anything new to draw.
func (p *playback) advance(by, elapsed time.Duration) (changed bool, err error) {
	before, moved := p.state, p.inMotion()
	switch {
	case p.behind():
		p.machine.Update(p.state.State, elapsed)
	case p.hurrying():
		err = p.feed.advance(p.until - before.Now)
		p.jump()
	default:
		err = p.feed.advance(by)
		p.look(elapsed)
	}
	err = cmp.Or(err, p.follow(elapsed, p.until > before.Now))
	if err != nil {
		p.pause()
		p.beside = nil // which could never catch up
	}
	simulated := p.feed.length() > 0
	return simulated || moved || p.state.Total() != before.Total() || p.state.Busy != before.Busy ||
		p.state.readings != before.readings, err
}

// follow brings all else in line with the first track, after that has moved.
func (p *playback) follow(elapsed time.Duration, jumped bool) (err error) {
	if b := p.beside; b != nil {
		to := p.state.Now
		if p.feed.done() {
			to = sim.Forever
		}
		err = b.feed.advance(max(to-b.state.Now, 0))
		if jumped || !p.playing && !p.easing {
			b.jump()
		} else {
			b.look(elapsed)
		}
	}
	p.key = p.key.With(p.state.State)
	p.easing = (p.easing || p.playing && p.feed.done()) && p.inMotion()
	p.playing = p.playing && !p.feed.done()
	return err
}

func (p *playback) step() error {
	p.pause()
	p.easing = true
	if !p.behind() {
		p.feed.step()
		p.look(0)
	}
	return p.follow(0, false)
}

// pick follows a request of a track until it leaves, if it has not already.
func (p *playback) pick(t *track, r request) {
	p.unpick()
	t.chosen = selection{request: r}
	if gone, ok := t.state.departure(r.Number); ok {
		t.chosen = gone
	}
	t.chosen.picked = true
}

func (p *playback) unpick() {
	for _, t := range p.tracks() {
		t.chosen = selection{}
	}
}

// picked returns the track whose request is followed, or else the first.
func (p *playback) picked() *track {
	if p.beside != nil && p.beside.chosen.picked {
		return p.beside
	}
	return p.track
}
