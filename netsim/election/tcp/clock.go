package tcp

import (
	"sync"
	"time"

	"github.com/trustbench/trustbench/netsim/election"
)

const (
	// MaxDelay is the longest that the rules allow a delivery to take.
	MaxDelay election.Tick = 1000
	// slack is how overdue a timer or a message may be. A report that is sent
	// that late, and then read that late, is still in time.
	slack = MaxDelay/2 - 1
	// maxSilence is the longest silence that is sat out. It is longer than any slot.
	maxSilence election.Tick = 100
)

// clock ticks once a millisecond, with two exceptions.
//
// The nodes share one machine's processors, so a busy machine would make honest
// ones miss deadlines and flag each other. The clock therefore stands still
// while any work is overdue by more than slack.
//
// And when nothing is in flight and no timer is near, it jumps to the next one.
// The time that it jumps over still counts as elapsed.
type clock struct {
	mu   sync.Mutex
	wall func() time.Time
	zero time.Time     // when tick 0 would have been, had the clock run evenly
	held time.Duration // how long it has stood still
	stop election.Tick // it goes no further

	pending  map[election.Tick]int // messages by tick sent, and timers by tick due
	oldest   election.Tick         // the least key of pending, or Never
	inFlight int
}

// newClock returns a clock that stands at start, having been held for so long already.
func newClock(wall func() time.Time, start election.Tick, held time.Duration) *clock {
	return &clock{
		wall: wall, zero: wall().Add(-span(start)), held: held, stop: start,
		pending: map[election.Tick]int{}, oldest: election.Never,
	}
}

// runTo lets the clock go on as far as stop.
func (c *clock) runTo(stop election.Tick) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.read()
	c.stop = stop
}

func span(t election.Tick) time.Duration { return time.Duration(t) * time.Millisecond }

// now returns the tick, and how long the clock has stood still up to it.
func (c *clock) now() (election.Tick, time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.read(), c.held
}

func (c *clock) read() election.Tick {
	latest := min(c.stop-slack, c.oldest) + slack
	now := election.Tick(c.wall().Sub(c.zero).Milliseconds())
	if now > latest {
		c.zero, c.held = c.zero.Add(span(now-latest)), c.held+span(now-latest)
	}
	return min(now, latest)
}

// countInFlight counts messages that were sent at a tick onto the links, or off them if
// count is negative. A node puts its answers on before it takes their cause
// off, so that the network never looks idle in between.
func (c *clock) countInFlight(sent election.Tick, count int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inFlight += count
	c.add(sent, count)
}

// moveTimer notes that a node's timer has changed. Either tick may be Never.
func (c *clock) moveTimer(from, to election.Tick) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.add(to, +1)
	c.add(from, -1)
}

func (c *clock) add(at election.Tick, count int) {
	if at == election.Never {
		return
	}
	c.read() // settle the time owed to the old state
	if c.pending[at] += count; c.pending[at] != 0 {
		c.oldest = min(c.oldest, at)
		return
	}
	delete(c.pending, at)
	if at == c.oldest {
		c.oldest = election.Never
		for tick := range c.pending {
			c.oldest = min(c.oldest, tick)
		}
	}
}

// idle reports whether there is no timer and no message in flight.
func (c *clock) idle() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.pending) == 0
}

// skipSilence jumps over a long silence, and reports whether there was one.
func (c *clock) skipSilence() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	silence := min(c.oldest, c.stop) - c.read()
	if c.inFlight > 0 || silence <= maxSilence {
		return false
	}
	c.zero = c.zero.Add(-span(silence))
	return true
}
