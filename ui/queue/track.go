package queue

import (
	"time"

	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// A track is a feed with its machine on the stage, and the request of it that is followed.
type track struct {
	feed    feed
	state   state
	machine *stage.Machine
	chosen  selection
}

func newTrack(f feed) *track {
	t := &track{feed: f}
	t.jump()
	f.listen(func(e sim.Event) {
		t.machine.Observe(e)
		t.chosen.hear(e)
	})
	return t
}

// look takes the feed's state, after so much real time.
func (t *track) look(elapsed time.Duration) {
	t.state = t.feed.state()
	t.machine.Update(t.state.State, elapsed)
	if c := &t.chosen; c.followed() && t.state.departed != nil && !t.state.holds(c.request) {
		c.leave(unseen, t.state.Now) // real traffic tells of only the last to leave
		if gone, ok := t.state.departure(c.Number); ok {
			c.leave(gone.fate, gone.Arrived+gone.waited)
		}
	}
}

// jump takes the feed's state, and shows nothing of the way there.
func (t *track) jump() {
	t.state = t.feed.state()
	t.machine = stage.NewMachine(t.state.State)
}

// selection returns the picked request, else the first in rank, else the last to
// leave. Its number is 0 if there is none of these.
func (t *track) selection() selection {
	c := t.chosen
	if !c.picked {
		c = selection{request: t.state.leader}
	}
	if c.Number == 0 && len(t.state.departed) > 0 {
		return t.state.departed[0]
	}
	if c.inQueue() {
		c.waited = t.state.Now - c.Arrived
	}
	return c
}
