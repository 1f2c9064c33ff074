package gateway

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
)

// Copy returns a server that starts from this one's origin, settings, time, caches
// and statement, with an idle queue. The two share nothing:
// a stored request meets the same answer at both, and changes only the one that it
// is sent to. The caller closes it.
func (e *Embedded) Copy(ctx context.Context) (*Embedded, error) {
	nonces, inMemory := e.gate.nonces.store().(*security.MemoryStore)
	if !inMemory {
		return nil, errors.New("a server whose caches are in Redis cannot be copied")
	}
	clock, s := &Clock{ahead: time.Until(e.Clock().Now())}, e.gate.current()
	checksums := paper.NewMemoryCache(clock.Now)
	for _, entry := range s.cache.Entries(security.DefaultCapacity) {
		if err := checksums.Put(ctx, entry.Nonce, entry.Expires.Sub(clock.Now())); err != nil {
			return nil, err
		}
	}
	s.keys, s.cache = maps.Clone(s.keys), checksums
	c := &Embedded{dir: e.dir, queue: newEmbeddedQueue(), gate: &gate{
		origin: e.Origin(), clock: clock, settings: s,
		nonces: &switchingStore{current: nonces.Clone(clock.Now), now: clock.Now},
	}}
	if err := e.copyStatement(ctx, c); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// copyStatement starts the copy, which nobody else has yet, if e has a bank.
func (e *Embedded) copyStatement(ctx context.Context, to *Embedded) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.server == nil {
		return nil
	}
	if err := to.start(ctx); err != nil {
		return err
	}
	return e.server.bank.CopyTo(to.server.bank)
}
