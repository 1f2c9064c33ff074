package demo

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
func (s *Server) Copy(ctx context.Context) (*Server, error) {
	nonces, inMemory := s.guard.nonces.store().(*security.MemoryStore)
	if !inMemory {
		return nil, errors.New("a server whose caches are in Redis cannot be copied")
	}
	clock, copied := &Clock{ahead: time.Until(s.Clock().Now())}, s.guard.current()
	checksums := paper.NewMemoryCache(clock.Now)
	for _, entry := range copied.cache.Entries(security.DefaultCapacity) {
		if err := checksums.Put(ctx, entry.Nonce, entry.Expires.Sub(clock.Now())); err != nil {
			return nil, err
		}
	}
	copied.keys, copied.cache = maps.Clone(copied.keys), checksums
	c := &Server{dir: s.dir, queue: newQueue(), guard: &switchingGuard{
		origin: s.Origin(), clock: clock, settings: copied,
		nonces: &switchingStore{current: nonces.Clone(clock.Now), now: clock.Now},
	}}
	s.journal.copyTo(&c.journal)
	if err := s.copyStatement(ctx, c); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// copyStatement starts the copy, which nobody else has yet, if s has a bank.
func (s *Server) copyStatement(ctx context.Context, to *Server) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.gateway == nil {
		return nil
	}
	if err := to.start(ctx); err != nil {
		return err
	}
	return s.bank.CopyTo(to.bank)
}
