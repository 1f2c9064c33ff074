package queue

import (
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

type request = scheduling.Request[struct{}]

// A speed is how many simulated seconds pass in a real one.
type speed struct {
	name   string
	factor float64
}

// usualSpeed plays the paper's two minutes in ten seconds.
const usualSpeed = 12

func speeds() []speed {
	return []speed{
		{"50× slower", 0.02}, {"10× slower", 0.1}, {"Real time", 1}, {"12× faster", usualSpeed}, {"100× faster", 100},
	}
}

// mostWorkAFrame bounds the requests that one frame may serve or drop. Past it
// the playback runs slower than asked, and the window still answers.
const mostWorkAFrame = 100_000

// A playback steps an experiment to the clock, and follows one of its requests.
type playback struct {
	*scheduling.Experiment
	playing   bool
	justEnded bool    // the last turn was taken here, and nobody has been told
	owed      float64 // turns that are due, of which a fraction is left after a frame
	chosen    choice
}

// A choice is the request that the inspector explains.
type choice struct {
	request
	waited time.Duration
	state  state
	doomed bool // it is still waiting, but times out before the next turn
}

type state int

const (
	leading state = iota // nobody was picked, so the request of highest priority stands in
	waiting
	served
	timedOut
)

// advance takes the turns that fall in so much real time.
func (p *playback) advance(elapsed time.Duration, factor float64) {
	p.owed += factor * float64(elapsed) / float64(p.Setup().Service)
	for work := 0; p.playing && p.owed >= 1; p.owed-- {
		p.step()
		if work += 1 + p.LastTurn().TimedOut; work >= mostWorkAFrame {
			p.owed = 0
			return
		}
	}
}

func (p *playback) step() {
	if p.Step() && p.chosen.state == waiting {
		p.chosen.waited = p.Now() - p.chosen.Arrived
		if p.tooLong(p.chosen.waited) {
			p.chosen.state = timedOut
		} else if p.LastTurn().Served == p.chosen.request {
			p.chosen.state = served
		}
	}
	if p.Done() {
		p.playing, p.justEnded = false, true
	}
}

// pick follows a waiting request until it leaves.
func (p *playback) pick(r request) {
	p.chosen = choice{request: r, waited: p.Now() - r.Arrived, state: waiting}
}

func (p *playback) unpick() { p.chosen = choice{} }

func (p *playback) choice() choice {
	c := p.chosen
	if c.state == leading {
		c.request = p.Leader()
		c.waited = p.Now() - c.Arrived
	}
	c.doomed = c.inQueue() && p.tooLong(c.waited+p.Setup().Service)
	return c
}

func (p *playback) tooLong(wait time.Duration) bool {
	return p.Setup().Timeout > 0 && wait > p.Setup().Timeout
}

func (c choice) inQueue() bool { return c.state == leading || c.state == waiting }
