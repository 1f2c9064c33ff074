package drill

import (
	"context"
	"time"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
	"github.com/trustbench/trustbench/security/webhook"
)

// memory is what servers remember of the requests that ran: nonces under the
// standard scheme, checksums under the paper's, and ids under a webhook's.
type memory struct {
	nonces    security.NonceStore
	checksums paper.Cache
	ids       webhook.Store
	forget    func(context.Context) error // empties it, as a restart would
}

func newMemory(c *clock) memory {
	nonces := security.NewMemoryStore(security.MemoryOptions{Now: c.now, FreshKeys: true})
	checksums := paper.NewMemoryCache(c.now)
	return memory{nonces, checksums, demo.NewIDs(checksums), func(ctx context.Context) error {
		nonces.Flush()
		return checksums.Flush(ctx)
	}}
}

// guard returns the scheme's guard. It answers to publicOrigin or, if that is
// empty, to the address that it listens on.
func (b *bankRun) guard(m memory, publicOrigin string) (gateway.Guard, error) {
	if b.protocol.Name == demo.Paper {
		// The barrier opens the race, so this guard needs none of the delay that
		// the embedded server's has for that purpose.
		return paper.NewGuard(paper.Config{
			Seed: demo.Paper.Seed(), Cache: heldCache{m.checksums, &b.barrier},
			Window: window, Now: b.clock.now, Observe: b.recording.observe,
		})
	}
	config := security.Config{
		Keys: new(security.KeySet), Store: heldStore{m.nonces, &b.barrier},
		Window: window, Now: b.clock.now, Observe: b.recording.observe,
	}
	if publicOrigin != "" {
		config.PublicURLs = []string{publicOrigin}
	}
	if err := config.Keys.Add(b.key); err != nil {
		return nil, err
	}
	return b.protocol.NewGuard(config, demo.Memory{IDs: heldIDs{m.ids, &b.barrier}})
}

// heldStore, heldCache and heldIDs hold a race's copies just before the step that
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

type heldIDs struct {
	webhook.Store
	barrier *barrier
}

func (s heldIDs) Add(ctx context.Context, id string, life time.Duration) (bool, error) {
	s.barrier.pass(ctx)
	return s.Store.Add(ctx, id, life)
}
