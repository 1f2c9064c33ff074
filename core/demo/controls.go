package demo

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
	"github.com/trustbench/trustbench/security/redisstore"
)

// Trust makes the server accept a key, in place of any earlier one with its id.
func (s *Server) Trust(key *security.Key) error {
	return s.guard.change(func(next *settings) { next.keys[key.ID()] = key.ForAnyUse() })
}

// Distrust makes the server refuse the key with the given id from now on.
func (s *Server) Distrust(id string) error {
	return s.guard.change(func(next *settings) { delete(next.keys, id) })
}

// Protocol returns what the server checks requests by.
func (s *Server) Protocol() Protocol { return s.guard.current().scheme }

// Scheme returns the name of [Server.Protocol].
func (s *Server) Scheme() Scheme { return s.Protocol().Name }

// SetScheme changes the scheme. Each keeps its cache while another is in use.
func (s *Server) SetScheme(scheme Protocol) error {
	return s.guard.change(func(next *settings) { next.scheme = scheme })
}

// Window returns how old a request may be, except under a webhook scheme, which has its own.
func (s *Server) Window() time.Duration { return s.guard.current().window }

// SetWindow changes the window. One wider than any before counts as lost memory
// under [Standard], so it then waits as [Server.Ready] does.
func (s *Server) SetWindow(ctx context.Context, window time.Duration) error {
	if err := s.guard.change(func(next *settings) { next.window = window }); err != nil {
		return err
	}
	return s.Ready(ctx)
}

// Clock returns the server's clock, to read or to move.
func (s *Server) Clock() *Clock { return s.guard.clock }

// Ready waits until a new request would be admitted under [Standard], which takes
// up to three seconds after its store has lost its memory.
func (s *Server) Ready(ctx context.Context) error { return s.guard.nonces.Ready(ctx, s.Window()) }

// Entries lists up to limit live entries of the current scheme's cache, those
// with longest to live first. They expire by [Server.Clock].
func (s *Server) Entries(ctx context.Context, limit int) ([]security.Entry, error) {
	current := s.guard.current()
	switch current.scheme.Name {
	case Standard:
		return s.guard.nonces.Entries(ctx, limit)
	case Off:
		return nil, nil
	}
	entries := current.scheme.ownEntries(current.cache.Entries(security.DefaultCapacity))
	return entries[:min(len(entries), max(limit, 0))], nil
}

// RestartCache makes the caches of all schemes lose their memory, and does not
// wait for [Server.Ready]. A Redis may serve others, so it is never flushed:
// the checksums and ids that this server put there are deleted, and the standard
// nonces stay, but are no longer taken to be all there were.
func (s *Server) RestartCache(ctx context.Context) error {
	s.guard.nonces.restart()
	s.journal.noteRestart(s.Clock().Now())
	return s.guard.current().cache.Flush(ctx)
}

// UsesRedis reports whether the caches are in Redis rather than in memory.
func (s *Server) UsesRedis() bool {
	_, inRedis := s.guard.nonces.store().(redisByClock)
	return inRedis
}

// UseMemory keeps the caches in memory from now on. It returns once a new request would be admitted.
func (s *Server) UseMemory(ctx context.Context) error {
	if !s.UsesRedis() {
		return nil
	}
	if err := s.use(newMemory(s.Clock())); err != nil {
		return err
	}
	return s.Ready(ctx)
}

// UseRedis keeps the caches in the Redis at url from now on. It returns once a
// new request would be admitted, which takes up to three seconds. If Redis
// cannot be used, they stay where they were.
func (s *Server) UseRedis(ctx context.Context, url string, dial redisstore.DialFunc) error {
	store, err := redisstore.Open(ctx, url, dial)
	if err != nil {
		return err
	}
	if err := store.Ready(ctx, s.Window()); err != nil {
		return errors.Join(err, store.Close())
	}
	cache, err := paper.OpenRedis(ctx, url, dial, s.Clock().Now)
	if err != nil {
		return errors.Join(err, store.Close())
	}
	if err := s.use(redisByClock{store, s.Clock()}, cache); err != nil {
		return err
	}
	return s.Ready(ctx)
}

// use takes other caches in place of the current ones, and closes those.
func (s *Server) use(store security.NonceStore, cache paper.Cache) error {
	var previous paper.Cache
	err := s.guard.change(func(next *settings) { previous, next.cache = next.cache, cache })
	if closer, ok := previous.(io.Closer); ok {
		err = errors.Join(err, closer.Close())
	}
	return errors.Join(err, s.guard.nonces.switchTo(store))
}

// newMemory needs no wait: the host name rules out other runs' requests, and the
// switching store those that ran earlier in this one.
func newMemory(clock *Clock) (security.NonceStore, paper.Cache) {
	nonces := security.NewMemoryStore(security.MemoryOptions{Now: clock.Now, FreshKeys: true})
	return nonces, paper.NewMemoryCache(clock.Now)
}
