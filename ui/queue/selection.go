package queue

import (
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// A selection is the request whose rank is explained.
type selection struct {
	request
	waited time.Duration
	picked bool            // if not, the request that ranks first stands in
	fate   scheduling.Fate // empty while it waits
}

// unseen is the fate of a request that left among too many to be listed.
const unseen scheduling.Fate = "gone"

func (c selection) inQueue() bool { return c.fate == "" }

func (c selection) followed() bool { return c.picked && c.inQueue() }

func (c *selection) leave(fate scheduling.Fate, at time.Duration) {
	c.fate, c.waited = fate, at-c.Arrived
}

// hear takes the fate of a followed request from an event.
func (c *selection) hear(e sim.Event) {
	if !c.followed() || e.Request.Number != c.Number {
		return
	}
	switch e.Kind {
	case sim.Started:
		c.leave(scheduling.Served, e.At)
	case sim.Rejected, sim.Displaced:
		c.leave(scheduling.Rejected, e.At)
	case sim.TimedOut:
		c.leave(scheduling.TimedOut, e.At)
	}
}
