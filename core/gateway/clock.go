package gateway

import (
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
	mu    sync.Mutex
	ahead time.Duration
}

// Now returns the time by this clock.
func (c *Clock) Now() time.Time { return time.Now().Add(c.Ahead()) }

// Ahead returns how far the clock has been moved in all.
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
