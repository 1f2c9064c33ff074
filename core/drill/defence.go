package drill

import (
	"context"
	"time"

	"github.com/trustbench/trustbench/core/demo"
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
func (b *bankRun) guard(m memory, publicOrigin string) (gateway.Guard, error) {
	if b.scheme == demo.Paper {
		// The barrier opens the race, so this guard needs none of the delay that
		// the embedded server's has for that purpose.
		seed, err := paper.ParseSeed(demo.Seed)
		if err != nil {
			return nil, err
		}
		return paper.NewGuard(paper.Config{
			Seed: seed, Cache: heldCache{m.checksums, &b.barrier},
			Window: window, Now: b.clock.now,
		})
	}
	config := security.Config{
		Keys: new(security.KeySet), Store: heldStore{m.nonces, &b.barrier},
		Window: window, Now: b.clock.now,
	}
	if publicOrigin != "" {
		config.PublicURLs = []string{publicOrigin}
	}
	if err := config.Keys.Add(b.key); err != nil {
		return nil, err
	}
	return demo.Protocol{Name: b.scheme}.NewGuard(config, demo.Memory{})
}

// heldStore and heldCache hold a race's copies just before the step that
// stores. They add no step of their own, and so no gap.
type heldStore struct {
	security.NonceStore
	barrier *barrier
}

func (s heldStore) Claim(ctx context.Context, c security.Claim) error {
	s.barrier.pass(ctx)
	return s.NonceStore.Claim(ctx, c)
}

type heldCache struct {
	paper.Cache
	barrier *barrier
}

func (c heldCache) Put(ctx context.Context, key string, life time.Duration) error {
	c.barrier.pass(ctx)
	return c.Cache.Put(ctx, key, life)
}
