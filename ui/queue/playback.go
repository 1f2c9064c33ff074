package queue

import (
	"time"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
)

// A feed is a queue that the monitor can watch. As it moves, it tells the
// followed request its fate.
type feed interface {
	state() state
	// advance lets so much time pass, or less if that is too much work for one
	// frame: the feed then runs slower than asked, and the window still answers.
	advance(by time.Duration, followed *selection) error
	step(followed *selection)
	done() bool
	// length is how long the feed will run, or 0 if nobody knows.
	length() time.Duration
	// view sums up the run so far, with two charts and at least one table.
	view() view.View
	// latest says what has just happened.
	latest() string
}

// A playback runs a feed to the clock, and follows one of its requests.
type playback struct {
	feed    feed
	state   state
	playing bool
	until   time.Duration // it hurries on to this time, whether it is playing or not
	chosen  selection
}

// A selection is the request whose priority is explained.
type selection struct {
	request
	waited time.Duration
	picked bool            // if not, the request that ranks first stands in
	fate   scheduling.Fate // empty while it waits
}

func (c selection) inQueue() bool { return c.fate == "" }

func (c selection) followed() bool { return c.picked && c.inQueue() }

func (c *selection) leave(fate scheduling.Fate, at time.Duration) {
	c.fate, c.waited = fate, at-c.Arrived
}

func (p *playback) moving() bool { return p.playing || p.until > p.state.now && !p.feed.done() }

// advance reports whether there is anything new to draw.
func (p *playback) advance(by time.Duration) (changed bool, err error) {
	before := p.state
	if p.until > before.now {
		by = p.until - before.now
	}
	err = p.feed.advance(by, &p.chosen)
	p.look()
	if err != nil {
		p.playing, p.until = false, 0
	}
	total := p.state.total()
	return total != before.total() || total.Left > 0 && p.state.now != before.now, err
}

func (p *playback) step() {
	p.playing, p.until = false, 0
	p.feed.step(&p.chosen)
	p.look()
}

// look takes a new picture of the feed.
func (p *playback) look() {
	p.state = p.feed.state()
	p.playing = p.playing && !p.feed.done()
}

// pick follows a request until it leaves, if it has not already.
func (p *playback) pick(r request) {
	p.chosen = selection{request: r}
	if gone, ok := p.state.departure(r.Number); ok {
		p.chosen = gone
	}
	p.chosen.picked = true
}

func (p *playback) unpick() { p.chosen = selection{} }

// selection returns the picked request, else the first in rank, else the last to
// leave. Its number is 0 if there is none of these.
func (p *playback) selection() selection {
	c := p.chosen
	if !c.picked || c.Class >= len(p.state.classes) {
		c = selection{request: p.state.leader}
	}
	if c.Number == 0 && len(p.state.departed) > 0 {
		return p.state.departed[0]
	}
	if c.inQueue() {
		c.waited = p.state.now - c.Arrived
	}
	return c
}
