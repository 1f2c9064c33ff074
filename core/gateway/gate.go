package gateway

import (
	"cmp"
	"errors"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trustbench/trustbench/core/gateway/bank"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
)

// maxWindow keeps sums of times and windows far from overflow.
const maxWindow = 365 * 24 * time.Hour

// CheckWindow says what is wrong with a window, if anything.
func CheckWindow(window time.Duration) error {
	switch {
	case window < time.Second:
		return errors.New("the window must be at least 1s, since signatures are dated in whole seconds")
	case window > maxWindow:
		return errors.New("the window must be at most a year")
	}
	return nil
}

// settings are the parts of a guard that the user can change.
type settings struct {
	scheme Scheme
	window time.Duration
	keys   map[string]*security.Key
	cache  paper.Cache
}

// gate is a [Guard] whose settings can change while it serves. Each change
// builds a new guard, but every standard one gets the same nonces and the same
// clock, so none admits what an earlier one has admitted.
type gate struct {
	origin string
	clock  *Clock
	nonces *switchingStore

	mu       sync.Mutex
	settings settings
	guard    Guard // nil until the first change

	watching sync.Mutex // held for the whole of one [Embedded.Observe]
	watched  atomic.Pointer[watch]
}

func (g *gate) current() settings {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.settings
}

// change takes effect from the next request on, or not at all if it fails.
func (g *gate) change(edit func(*settings)) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	next := g.settings
	next.keys = maps.Clone(next.keys)
	edit(&next)
	next.scheme = cmp.Or(next.scheme, Standard)
	guard, err := g.newGuard(next)
	if err == nil {
		g.settings, g.guard = next, guard
	}
	return err
}

func (g *gate) newGuard(s settings) (Guard, error) {
	if err := CheckWindow(s.window); err != nil {
		return nil, err
	}
	keys := new(security.KeySet)
	for _, id := range slices.Sorted(maps.Keys(s.keys)) {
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
	}, s.cache)
}

// Wrap implements [Guard].
func (g *gate) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g.mu.Lock()
		guard := g.guard
		g.mu.Unlock()
		if watch := g.watchOf(r); watch != nil {
			r = r.WithContext(bank.WithObserver(r.Context(), watch.noteTransfer))
		}
		guard.Wrap(next).ServeHTTP(w, r)
	})
}
