package gateway_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/redisstore"
)

func frontWithStore(t *testing.T, store security.NonceStore) *front {
	t.Helper()
	must(t, store.Ready(t.Context(), security.DefaultWindow))
	service := newService(t, func(http.ResponseWriter, *http.Request) {})
	return newFront(t, service, func(c *gateway.Config) { c.Store.NonceStore = store })
}

func TestTheLogTellsEachCauseOfAnOutageOnce(t *testing.T) {
	t.Parallel()
	server := testenv.Redis(t)
	admin := redis.NewClient(&redis.Options{Addr: server.Addr})
	defer admin.Close()
	store, err := redisstore.Open(t.Context(), server.URL, new(net.Dialer).DialContext)
	must(t, err)
	defer store.Close()
	f := frontWithStore(t, store)
	refusals := func() {
		for range 10 {
			got := read(t, f.get("/"))
			if got.want(t, 503, "store-unavailable"); strings.Contains(got.body, "OOM") || strings.Contains(got.body, server.Addr) {
				t.Errorf("the client was told %s", got.body)
			}
			health(t, f.URL())
		}
	}
	must(t, admin.ConfigSet(t.Context(), "maxmemory", "1").Err())
	refusals()
	must(t, admin.ConfigSet(t.Context(), "maxmemory", "0").Err())
	read(t, halfClose(t, f.get("/"))).want(t, 200, "") // a half-close must not cut the claim short
	server.Stop()
	refusals()

	lines := f.lines("store ")
	if len(lines) < 3 || !strings.Contains(lines[0].Error, "OOM") || lines[1].Msg != "store available" {
		t.Fatalf("the log has %+v", lines)
	}
	// The connection that Redis left behind may fail in a way of its own first.
	if down := lines[2:]; len(down) > 2 || !strings.Contains(down[len(down)-1].Error, server.Addr) {
		t.Errorf("with Redis gone the log has %+v", down)
	}
}

func TestAFullStoreFailsItsHealthCheckAndIsLoggedOnce(t *testing.T) {
	t.Parallel()
	store := security.NewMemoryStore(security.MemoryOptions{Capacity: 1, FreshKeys: true})
	var logged *gateway.LoggedStore
	f := newFront(t, newService(t, func(http.ResponseWriter, *http.Request) {}), func(c *gateway.Config) {
		c.Store.NonceStore, logged = store, c.Store
	})
	read(t, f.get("/")).want(t, 200, "")
	for range 3 {
		read(t, f.get("/")).want(t, 503, "store-unavailable")
		if logged.Ready(t.Context(), security.DefaultWindow) == nil {
			t.Error("a full store is ready")
		}
	}
	full := func(line logLine) bool { return strings.Contains(line.Error, "full") }
	if lines := f.lines("store "); len(lines) != 1 || !slices.ContainsFunc(lines, full) {
		t.Errorf("the log has %+v", lines)
	}
}

// A limpingStore is a cluster with a shard that can be down, and that has every other nonce.
type limpingStore struct {
	security.NonceStore
	down   atomic.Bool
	claims atomic.Int64
}

func (s *limpingStore) Claim(context.Context, security.Claim) error {
	if s.claims.Add(1)%2 == 0 {
		return nil
	}
	return s.Ready(context.Background(), 0)
}

func (s *limpingStore) Ready(context.Context, time.Duration) error {
	if s.down.Load() {
		return fmt.Errorf("%w: %w", security.CodeStoreUnavailable, redisstore.ErrShard)
	}
	return nil
}

func TestOtherShardsDoNotEndAShardsOutage(t *testing.T) {
	t.Parallel()
	store := new(limpingStore)
	f := frontWithStore(t, store)
	store.down.Store(true)
	for range 10 {
		read(t, f.get("/")).want(t, 503, "store-unavailable")
		read(t, f.get("/")).want(t, 200, "")
	}
	if lines := f.lines("store "); len(lines) != 1 {
		t.Errorf("the log has %+v", lines)
	}
}
