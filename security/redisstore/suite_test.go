package redisstore

import (
	"context"
	"errors"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

const window = security.DefaultWindow

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, url string) *Store {
	t.Helper()
	store, err := Open(t.Context(), url, new(net.Dialer).DialContext)
	for tries := 1; err != nil && tries < 5; tries++ { // on a loaded machine even a sound Redis can time out
		store, err = Open(t.Context(), url, new(net.Dialer).DialContext)
	}
	check(t, err)
	t.Cleanup(func() { store.Close() })
	return store
}

// fresh is a claim dated now, in whole seconds as a signature is.
func fresh(nonce string) security.Claim {
	return security.Claim{KeyID: "app", Nonce: nonce, Created: time.Now().Truncate(time.Second), Window: window}
}

// ahead is a claim dated as late as is allowed: the hardest to keep out once a
// store has forgotten it.
func ahead(nonce string) security.Claim {
	c := fresh(nonce)
	c.Created = c.Created.Add(security.MaxAhead)
	return c
}

func expect(t *testing.T, store security.NonceStore, c security.Claim, want error) {
	t.Helper()
	if err := store.Claim(t.Context(), c); !errors.Is(err, want) {
		t.Errorf("claim of %q: got %v, want %v", c.Nonce, err, want)
	}
}

// expectRecovery checks that a store refuses a forgotten claim, before and
// after it has become ready again, and then serves new ones.
func expectRecovery(t *testing.T, store security.NonceStore, forgotten security.Claim) {
	t.Helper()
	expect(t, store, forgotten, security.CodeStoreUnavailable)
	check(t, store.Ready(t.Context(), forgotten.Window))
	expect(t, store, forgotten, security.CodeStoreUnavailable)
	expect(t, store, fresh("after "+forgotten.Nonce), nil)
}

// together runs subtests all at once. They mostly wait for Redis's clock, which
// cannot be moved, and t.Parallel would allow only one for each processor.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	t.Parallel()
	var wg sync.WaitGroup
	for name, test := range tests {
		wg.Go(func() { t.Run(name, test) })
	}
	wg.Wait()
}

// A subject is a ready store as two servers see it, and a way to empty it.
type subject struct {
	first, second security.NonceStore
	flush         func()
}

func memorySubject(*testing.T) subject {
	store := security.NewMemoryStore(security.MemoryOptions{})
	return subject{store, store, store.Flush}
}

func redisSubject(t *testing.T) subject {
	server := testenv.Redis(t)
	store := open(t, server.URL)
	return subject{store, open(t, server.URL), func() { server.Do("FLUSHALL") }}
}

// Every store keeps the same promises.
func TestStores(t *testing.T) {
	tests := make(map[string]func(*testing.T))
	for kind, start := range map[string]func(*testing.T) subject{"memory": memorySubject, "redis": redisSubject} {
		for name, promise := range map[string]func(*testing.T, subject){
			"once":         grantsOncePerKey,
			"many copies":  grantsOneOfManyCopies,
			"time":         checksTheTimeAgain,
			"lifetime":     keepsANonceForItsLifetime,
			"flush":        refusesWhatAFlushForgot,
			"wider window": treatsAWiderWindowAsLostMemory,
		} {
			tests[kind+"/"+name] = func(t *testing.T) {
				before := fresh("before the start")
				s := start(t)
				expect(t, s.first, before, security.CodeStoreUnavailable)
				check(t, s.first.Ready(t.Context(), window))
				promise(t, s)
			}
		}
	}
	together(t, tests)
}

func grantsOncePerKey(t *testing.T, s subject) {
	c := fresh("n")
	expect(t, s.first, c, nil)
	expect(t, s.second, c, security.CodeReplay)
	for _, name := range [][2]string{{"other", "n"}, {"ap", "pn"}, {`a"`, "b"}, {"a", `"b`}} {
		c.KeyID, c.Nonce = name[0], name[1]
		expect(t, s.first, c, nil)
	}
	if entries, err := s.first.Entries(t.Context(), 3); len(entries) != 3 {
		t.Errorf("listed %v (%v), want 3", entries, err)
	}
}

func grantsOneOfManyCopies(t *testing.T, s subject) {
	var wg sync.WaitGroup
	var granted atomic.Int64
	copied := fresh("copied")
	for i := range 1000 {
		store := []security.NonceStore{s.first, s.second}[i%2]
		wg.Go(func() {
			if err := store.Claim(context.Background(), copied); err == nil {
				granted.Add(1)
			} else if !errors.Is(err, security.CodeReplay) {
				t.Error(err)
			}
			expect(t, store, fresh(strconv.Itoa(i)), nil)
		})
	}
	wg.Wait()
	if granted.Load() != 1 {
		t.Errorf("%d copies were granted", granted.Load())
	}
}

func checksTheTimeAgain(t *testing.T, s subject) {
	old, future, expired := fresh("n"), fresh("n"), fresh("n")
	old.Created = old.Created.Add(-window - time.Second)
	future.Created = future.Created.Add(time.Minute)
	expired.Expires = expired.Created.Add(-time.Second)
	expect(t, s.first, old, security.CodeStale)
	expect(t, s.first, future, security.CodeEarly)
	expect(t, s.first, expired, security.CodeStale)
	expect(t, s.first, fresh("n"), nil)
}

func keepsANonceForItsLifetime(t *testing.T, s subject) {
	// Neither a narrower window nor an early end of its own shortens its life.
	c := ahead(`n"`)
	c.Window, c.Expires = window/2, c.Created.Add(time.Second)
	expect(t, s.second, c, nil)
	entries, err := s.first.Entries(t.Context(), 10)
	want := c.Created.Add(window + time.Second)
	if len(entries) != 1 || entries[0].KeyID != "app" || entries[0].Nonce != c.Nonce ||
		!entries[0].Expires.Equal(want) {
		t.Errorf("listed %v (%v), want one that ends at %v", entries, err, want)
	}
}

func refusesWhatAFlushForgot(t *testing.T, s subject) {
	c := ahead("n")
	expect(t, s.first, c, nil)
	s.flush()
	expectRecovery(t, s.second, c)
}

func treatsAWiderWindowAsLostMemory(t *testing.T, s subject) {
	c := ahead("n")
	expect(t, s.first, c, nil)
	c.Window = time.Minute
	expectRecovery(t, s.second, c)
}
