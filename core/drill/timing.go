package drill

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// clock stands still unless a drill moves it, so a slow machine changes no result.
type clock struct {
	start time.Time
	ahead atomic.Int64
}

// newClock starts on a whole second, since signatures are dated in those.
func newClock(start time.Time) *clock { return &clock{start: start.Truncate(time.Second)} }

func (c *clock) now() time.Time { return c.start.Add(time.Duration(c.ahead.Load())) }

func (c *clock) advance(d time.Duration) { c.ahead.Add(int64(d)) }

// gatePatience ends the wait for copies that were refused before they reached the cache.
const gatePatience = 3 * time.Second

// barrier holds the copies of a race at the cache until all are there. An attacker
// gets this timing by trying often; a drill must get it every time. The zero
// value is open.
type barrier struct {
	mu      sync.Mutex
	missing int
	opened  chan struct{}
}

// expect closes the barrier until n requests have reached it.
func (g *barrier) expect(n int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.missing, g.opened = n, make(chan struct{})
}

func (g *barrier) pass(ctx context.Context) {
	g.mu.Lock()
	if g.missing == 0 {
		g.mu.Unlock()
		return
	}
	opened := g.opened
	if g.missing--; g.missing == 0 {
		close(opened)
	}
	g.mu.Unlock()
	select {
	case <-opened:
	case <-ctx.Done():
	case <-time.After(gatePatience):
	}
}
