package demo

import (
	"cmp"
	"errors"
	"sync"
	"time"
)

// maxAhead keeps a clock's lead far from the limits of a [time.Duration].
const maxAhead = 10 * 365 * 24 * time.Hour

// Clock is the system's clock, moved forward at will. It cannot be moved back,
// which would make old requests fresh again. The zero value tells the true time,
// and it is safe for concurrent use.
type Clock struct {
	mu       sync.Mutex
	ahead    time.Duration
	pausedAt time.Time // by the system's clock; zero while it runs
}

// Now returns the time by this clock.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return cmp.Or(c.pausedAt, time.Now()).Add(c.ahead)
}

// Pause makes the clock stand still until [Clock.Resume].
func (c *Clock) Pause() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pausedAt = cmp.Or(c.pausedAt, time.Now())
}

// Resume lets the clock go on from where it was paused.
func (c *Clock) Resume() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.pausedAt.IsZero() {
		c.ahead, c.pausedAt = c.ahead-time.Since(c.pausedAt), time.Time{}
	}
}

// Ahead returns how far the clock has been moved in all, less its pauses.
func (c *Clock) Ahead() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ahead
}

// Advance moves the clock forward by d.
func (c *Clock) Advance(d time.Duration) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case d < 0:
		return errors.New("the server's clock moves only forward")
	case d > maxAhead-c.ahead:
		return errors.New("the server's clock moves at most 10 years in all")
	}
	c.ahead += d
	return nil
}
