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

// barrierPatience ends the wait for copies that were refused before they reached the cache.
const barrierPatience = 3 * time.Second

// barrier holds the copies of a race at the cache until all are there. An attacker
// gets this timing by trying often; a drill must get it every time. The zero
// value is open.
type barrier struct {
	mu      sync.Mutex
	missing int
	opened  chan struct{}
}

// expect closes the barrier until n requests have reached it.
func (b *barrier) expect(n int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.missing, b.opened = n, make(chan struct{})
}

func (b *barrier) pass(ctx context.Context) {
	b.mu.Lock()
	if b.missing == 0 {
		b.mu.Unlock()
		return
	}
	opened := b.opened
	if b.missing--; b.missing == 0 {
		close(opened)
	}
	b.mu.Unlock()
	select {
	case <-opened:
	case <-ctx.Done():
	case <-time.After(barrierPatience):
	}
}
