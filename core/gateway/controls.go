package gateway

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
func (e *Embedded) Trust(key *security.Key) error {
	return e.gate.change(func(s *settings) { s.keys[key.ID()] = key })
}

// Scheme returns the scheme that the server checks requests by.
func (e *Embedded) Scheme() Scheme { return e.gate.current().scheme }

// SetScheme changes the scheme. Each keeps its cache while another is in use.
func (e *Embedded) SetScheme(scheme Scheme) error {
	return e.gate.change(func(s *settings) { s.scheme = scheme })
}

// Window returns how old a request may be.
func (e *Embedded) Window() time.Duration { return e.gate.current().window }

// SetWindow changes the window. One wider than any before counts as lost memory
// under [Standard], so it then waits as [Embedded.Ready] does.
func (e *Embedded) SetWindow(ctx context.Context, window time.Duration) error {
	if err := e.gate.change(func(s *settings) { s.window = window }); err != nil {
		return err
	}
	return e.Ready(ctx)
}

// Clock returns the server's clock, to read or to move.
func (e *Embedded) Clock() *Clock { return e.gate.clock }

// Ready waits until a new request would be admitted under [Standard], which takes
// up to three seconds after its store has lost its memory.
func (e *Embedded) Ready(ctx context.Context) error { return e.gate.nonces.Ready(ctx, e.Window()) }

// Entries lists up to limit live entries of the current scheme's cache, those
// with longest to live first. They expire by [Embedded.Clock].
func (e *Embedded) Entries(ctx context.Context, limit int) ([]security.Entry, error) {
	switch s := e.gate.current(); s.scheme {
	case Standard:
		return e.gate.nonces.Entries(ctx, limit)
	case Paper:
		return s.cache.Entries(limit), nil
	}
	return nil, nil
}

// RestartCache makes the caches of both schemes lose their memory, and does not
// wait for [Embedded.Ready]. A Redis may serve others, so it is never flushed:
// the paper's keys that this server put there are deleted, and the standard
// nonces stay, but are no longer taken to be all there were.
func (e *Embedded) RestartCache(ctx context.Context) error {
	e.gate.nonces.restart()
	return e.gate.current().cache.Flush(ctx)
}

// UsesRedis reports whether the caches are in Redis rather than in memory.
func (e *Embedded) UsesRedis() bool {
	_, inRedis := e.gate.nonces.store().(redisByClock)
	return inRedis
}

// UseMemory keeps the caches in memory from now on. It returns once a new request would be admitted.
func (e *Embedded) UseMemory(ctx context.Context) error {
	if !e.UsesRedis() {
		return nil
	}
	if err := e.use(newMemory(e.Clock())); err != nil {
		return err
	}
	return e.Ready(ctx)
}

// UseRedis keeps the caches in the Redis at url from now on. It returns once a
// new request would be admitted, which takes up to three seconds. If Redis
// cannot be used, they stay where they were.
func (e *Embedded) UseRedis(ctx context.Context, url string, dial redisstore.DialFunc) error {
	store, err := redisstore.Open(ctx, url, dial)
	if err != nil {
		return err
	}
	if err := store.Ready(ctx, e.Window()); err != nil {
		return errors.Join(err, store.Close())
	}
	cache, err := paper.OpenRedis(ctx, url, dial, e.Clock().Now)
	if err != nil {
		return errors.Join(err, store.Close())
	}
	if err := e.use(redisByClock{store, e.Clock()}, cache); err != nil {
		return err
	}
	return e.Ready(ctx)
}

// use takes other caches in place of the current ones, and closes those.
func (e *Embedded) use(store security.NonceStore, cache paper.Cache) error {
	var previous paper.Cache
	err := e.gate.change(func(s *settings) { previous, s.cache = s.cache, cache })
	if closer, ok := previous.(io.Closer); ok {
		err = errors.Join(err, closer.Close())
	}
	return errors.Join(err, e.gate.nonces.switchTo(store))
}

// newMemory needs no wait: the host name rules out other runs' requests, and the
// switching store those that ran earlier in this one.
func newMemory(clock *Clock) (security.NonceStore, paper.Cache) {
	return security.NewMemoryStore(security.MemoryOptions{Now: clock.Now, FreshKeys: true}), paper.NewMemoryCache(clock.Now)
}
