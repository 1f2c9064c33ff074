package drill

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/security"
)

// The schemes that a demo bank can be guarded by.
const (
	Off      = "off"
	Paper    = "paper"
	Standard = "standard"
)

// defence is a scheme with its secret and its cache.
type defence interface {
	sign(r *http.Request, now time.Time) (*request, error)
	// guard wraps next in a guard that answers to publicOrigin or, if that is
	// empty, to the address that it listens on.
	guard(publicOrigin string, next http.Handler) (http.Handler, error)
	// withOwnCache returns a defence with the same secret that shares nothing else.
	withOwnCache() defence
	// forget empties the cache, as its restart would.
	forget(ctx context.Context) error
	// elapse ages a cache that does not follow the drill's clock.
	elapse(ctx context.Context, d time.Duration) error
}

// newDefence makes a new secret. The cache is in memory if shared is nil.
func newDefence(scheme string, c *clock, g *gate, shared *redisCache) (defence, error) {
	switch scheme {
	case Off:
		return undefended{}, nil
	case Standard:
		return newStandard(c, g, shared)
	}
	return nil, fmt.Errorf("no scheme is named %q", scheme)
}

type undefended struct{}

func (undefended) sign(r *http.Request, _ time.Time) (*request, error) {
	body, err := io.ReadAll(r.Body)
	return &request{Method: r.Method, URL: r.URL.String(), Header: r.Header, Body: body}, err
}

func (undefended) guard(_ string, next http.Handler) (http.Handler, error) { return next, nil }
func (u undefended) withOwnCache() defence                                 { return u }
func (undefended) forget(context.Context) error                            { return nil }
func (undefended) elapse(context.Context, time.Duration) error             { return nil }

type standardDefence struct {
	key   *security.Key
	clock *clock
	store gatedStore
	flush func(context.Context) error
}

func newStandard(c *clock, g *gate, shared *redisCache) (defence, error) {
	key, err := security.GenerateKey("customer", security.HMACSHA256)
	if err != nil {
		return nil, err
	}
	d := standardDefence{key: key, clock: c, store: gatedStore{gate: g}}
	if shared == nil {
		return d.withOwnCache(), nil
	}
	d.store.NonceStore, d.flush = shared.nonces, shared.nonces.Flush
	return d, nil
}

func (d standardDefence) sign(r *http.Request, now time.Time) (*request, error) {
	return security.Signer{Key: d.key, Now: func() time.Time { return now }}.Sign(r)
}

func (d standardDefence) guard(publicOrigin string, next http.Handler) (http.Handler, error) {
	config := security.Config{Keys: new(security.KeySet), Store: d.store, Window: window, Now: d.clock.now}
	if publicOrigin != "" {
		config.PublicURLs = []string{publicOrigin}
	}
	if err := config.Keys.Add(d.key); err != nil {
		return nil, err
	}
	guard, err := security.NewGuard(config)
	if err != nil {
		return nil, err
	}
	return guard.Wrap(next), nil
}

func (d standardDefence) withOwnCache() defence {
	memory := security.NewMemoryStore(security.MemoryOptions{Now: d.clock.now, FreshKeys: true})
	d.store.NonceStore, d.flush = memory, func(context.Context) error { memory.Flush(); return nil }
	return d
}

func (d standardDefence) forget(ctx context.Context) error { return d.flush(ctx) }

// elapse leaves Redis as it is: its nonces end by its own clock, which also
// judges each request's date, so the two cannot come apart.
func (standardDefence) elapse(context.Context, time.Duration) error { return nil }

// gatedStore lets the copies of a race make their claims together.
type gatedStore struct {
	security.NonceStore
	gate *gate
}

func (s gatedStore) Claim(ctx context.Context, c security.Claim) error {
	s.gate.pass(ctx)
	return s.NonceStore.Claim(ctx, c)
}
