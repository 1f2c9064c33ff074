package drill

import (
	"context"
	"time"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
)

// memory is what servers remember of the requests that ran: nonces under the
// standard scheme, and checksums under the paper's.
type memory struct {
	nonces    security.NonceStore
	checksums paper.Cache
	forget    func(context.Context) error // empties it, as a restart would
}

func newMemory(c *clock) memory {
	nonces := security.NewMemoryStore(security.MemoryOptions{Now: c.now, FreshKeys: true})
	checksums := paper.NewMemoryCache(c.now)
	return memory{nonces, checksums, func(ctx context.Context) error {
		nonces.Flush()
		return checksums.Flush(ctx)
	}}
}

// guard returns the scheme's guard. It answers to publicOrigin or, if that is
// empty, to the address that it listens on.
func (b *bout) guard(m memory, publicOrigin string) (gateway.Guard, error) {
	if b.scheme == gateway.Paper {
		// The gate opens the race, so this guard needs none of the delay that
		// the gateway's has for that purpose.
		seed, err := paper.ParseSeed(gateway.DemoSeed)
		if err != nil {
			return nil, err
		}
		return paper.NewGuard(paper.Config{Seed: seed, Cache: gatedCache{m.checksums, &b.gate}, Window: window, Now: b.clock.now})
	}
	config := security.Config{Keys: new(security.KeySet), Store: gatedStore{m.nonces, &b.gate}, Window: window, Now: b.clock.now}
	if publicOrigin != "" {
		config.PublicURLs = []string{publicOrigin}
	}
	if err := config.Keys.Add(b.key); err != nil {
		return nil, err
	}
	return b.scheme.NewGuard(config, nil)
}

// gatedStore and gatedCache hold a race's copies just before the step that
// stores. They add no step of their own, and so no gap.
type gatedStore struct {
	security.NonceStore
	gate *gate
}

func (s gatedStore) Claim(ctx context.Context, c security.Claim) error {
	s.gate.pass(ctx)
	return s.NonceStore.Claim(ctx, c)
}

type gatedCache struct {
	paper.Cache
	gate *gate
}

func (c gatedCache) Put(ctx context.Context, key string, life time.Duration) error {
	c.gate.pass(ctx)
	return c.Cache.Put(ctx, key, life)
}
