package demo

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
)

// settings are the parts of a guard that the user can change.
type settings struct {
	scheme Protocol
	window time.Duration
	keys   map[string]*security.Key
	cache  paper.Cache
}

// switchingGuard is a [gateway.Guard] whose settings can change while it serves. Each change
// builds a new guard, but every standard one gets the same nonces and the same
// clock, so none admits what an earlier one has admitted.
type switchingGuard struct {
	origin string
	clock  *Clock
	nonces *switchingStore

	mu       sync.Mutex
	settings settings
	active   gateway.Guard // nil until the first change

	claiming sync.Mutex // see [cachedIDs]

	watching sync.Mutex // held for the whole of one [Server.Observe]
	watched  atomic.Pointer[watch]
}

func (g *switchingGuard) current() settings {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.settings
}

// change takes effect from the next request on, or not at all if it fails.
func (g *switchingGuard) change(edit func(*settings)) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	next := g.settings
	next.keys = maps.Clone(next.keys)
	edit(&next)
	next.scheme.Name = cmp.Or(next.scheme.Name, Standard)
	guard, err := g.newGuard(next)
	if err == nil {
		g.settings, g.active = next, guard
	}
	return err
}

func (g *switchingGuard) newGuard(s settings) (gateway.Guard, error) {
	if err := gateway.CheckWindow(s.window); err != nil {
		return nil, err
	}
	keys := new(security.KeySet)
	for _, id := range slices.Sorted(maps.Keys(s.keys)) {
		if s.keys[id].TooShort() && s.scheme.Webhook == nil { // it is kept for when a webhook scheme is chosen
			continue
		}
		if err := keys.Add(s.keys[id]); err != nil {
			return nil, err
		}
	}
	return s.scheme.NewGuard(security.Config{
		Keys: keys, PublicURLs: []string{g.origin}, Store: g.nonces, Window: s.window, Now: g.clock.Now,
		Observe: func(r *http.Request, trace security.Trace) {
			if watch := g.watchOf(r); watch != nil {
				watch.noteChecks(trace)
			}
		},
	}, Memory{Checksums: s.cache, IDs: cachedIDs{&g.claiming, s.cache}})
}

// Wrap implements [gateway.Guard].
func (g *switchingGuard) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g.mu.Lock()
		guard := g.active
		g.mu.Unlock()
		if watch := g.watchOf(r); watch != nil {
			r = r.WithContext(bank.WithObserver(r.Context(), watch.noteTransfer))
		}
		guard.Wrap(next).ServeHTTP(w, r)
	})
}
