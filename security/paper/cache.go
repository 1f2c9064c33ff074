package paper

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/trustbench/trustbench/security"
)

// keyPrefix and a checksum make a cache key.
const keyPrefix = "rap:"

// A Cache keeps keys for a while. Unlike a [security.NonceStore] it has no step
// that both looks and stores, and no idea of when its memory began.
type Cache interface {
	// Has reports whether a key is live.
	Has(ctx context.Context, key string) (bool, error)
	// Put keeps a key for life, counted from now.
	Put(ctx context.Context, key string, life time.Duration) error
	// Entries lists up to limit live keys, each as a nonce under no key id,
	// those with longest to live first.
	Entries(limit int) []security.Entry
	// Flush forgets the keys, as a restart would.
	Flush(ctx context.Context) error
}

var errFull = errors.New("the cache is full")

type memoryCache struct {
	now func() time.Time

	mu    sync.Mutex
	ends  map[string]time.Time
	swept time.Time
}

// NewMemoryCache returns an empty cache for a single server, whose keys end by the given clock.
// It refuses to hold more than [security.DefaultCapacity] keys.
func NewMemoryCache(now func() time.Time) Cache {
	return &memoryCache{now: now, ends: make(map[string]time.Time)}
}

// Has implements [Cache].
func (c *memoryCache) Has(_ context.Context, key string) (bool, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now().Before(c.ends[key]), nil
}

// Put implements [Cache].
func (c *memoryCache) Put(_ context.Context, key string, life time.Duration) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.now()
	if now.Sub(c.swept) >= time.Second { // a sweep visits every key
		maps.DeleteFunc(c.ends, func(_ string, end time.Time) bool { return !now.Before(end) })
		c.swept = now
	}
	if len(c.ends) >= security.DefaultCapacity {
		return errFull
	}
	c.ends[key] = now.Add(life)
	return nil
}

// Entries implements [Cache].
func (c *memoryCache) Entries(limit int) []security.Entry {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.now()
	var entries []security.Entry
	for key, end := range c.ends {
		if now.Before(end) {
			entries = append(entries, security.Entry{Nonce: key, Expires: end})
		}
	}
	slices.SortFunc(entries, func(a, b security.Entry) int {
		return cmp.Or(b.Expires.Compare(a.Expires), cmp.Compare(a.Nonce, b.Nonce))
	})
	return entries[:min(len(entries), max(limit, 0))]
}

// Flush implements [Cache].
func (c *memoryCache) Flush(context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.ends)
	return nil
}
