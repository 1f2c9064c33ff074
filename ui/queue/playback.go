package queue

import (
	"time"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
)

// A speed is how many simulated seconds pass in a real one.
type speed struct {
	name   string
	factor float64
}

// briskSpeed plays the paper's experiment in ten seconds.
const briskSpeed = 12

func speeds() []speed {
	return []speed{
		{"50× slower", 0.02}, {"10× slower", 0.1}, {"Real time", 1}, {"12× faster", briskSpeed}, {"100× faster", 100}, {"5,000× faster", 5000},
	}
}

// A feed is a queue that the monitor can watch. As it moves, it tells the
// followed request its fate.
type feed interface {
	scene() scene
	// advance lets so much time pass, or less if that is too much work for one
	// frame: the feed then runs slower than asked, and the window still answers.
	advance(by time.Duration, followed *choice) error
	step(followed *choice)
	done() bool
	// length is how long the feed will run, or 0 if nobody knows.
	length() time.Duration
	// view sums up the run so far, with two charts and a narrow table.
	view() view.View
	// latest says what has just happened.
	latest() string
}

// A playback runs a feed to the clock, and follows one of its requests.
type playback struct {
	feed    feed
	scene   scene
	playing bool
	line    []string // the command whose run this is, or was until it was altered
	fixed   []string // the settings that it cannot take new values of
	altered bool     // no command gives this run, as it was changed on the way
	chosen  choice
}

// A choice is the request whose priority is explained.
type choice struct {
	request
	waited time.Duration
	picked bool            // if not, the request that ranks first stands in
	fate   scheduling.Fate // empty while it waits
}

func (c choice) inQueue() bool { return c.fate == "" }

func (c choice) followed() bool { return c.picked && c.inQueue() }

func (c *choice) leave(fate scheduling.Fate, at time.Duration) { c.fate, c.waited = fate, at-c.Arrived }

// advance reports whether there is anything new to draw.
func (p *playback) advance(by time.Duration) (changed bool, err error) {
	before := p.scene
	err = p.feed.advance(by, &p.chosen)
	p.look()
	p.playing = p.playing && err == nil
	total := p.scene.total()
	return total != before.total() || total.Left > 0 && p.scene.now != before.now, err
}

func (p *playback) step() {
	p.playing = false
	p.feed.step(&p.chosen)
	p.look()
}

// look takes a new picture of the feed.
func (p *playback) look() {
	p.scene = p.feed.scene()
	p.playing = p.playing && !p.feed.done()
}

// pick follows a request until it leaves, if it has not already.
func (p *playback) pick(r request) {
	p.chosen = choice{request: r}
	if gone, ok := p.scene.departure(r.Number); ok {
		p.chosen = gone
	}
	p.chosen.picked = true
}

func (p *playback) unpick() { p.chosen = choice{} }

// choice returns the picked request, else the first in rank, else the last to
// leave. Its number is 0 if there is none of these.
func (p *playback) choice() choice {
	c := p.chosen
	if !c.picked || c.Class >= len(p.scene.classes) {
		c = choice{request: p.scene.leader}
	}
	if c.Number == 0 && len(p.scene.departed) > 0 {
		return p.scene.departed[0]
	}
	if c.inQueue() {
		c.waited = p.scene.now - c.Arrived
	}
	return c
}
