package paper_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
)

const timestampHeader, randomHeader, checksumHeader = "X-Timestamp", "X-Random", "X-Checksum"

// fixture is a guard with a window of ten seconds, on a clock that a test moves.
type fixture struct {
	t       testing.TB
	now     time.Time
	seed    paper.Seed
	cache   paper.Cache
	handler http.Handler
	ran     atomic.Int64
	trace   atomic.Pointer[security.Trace]
}

func newFixture(t testing.TB, redisURL string, roundTrip time.Duration) *fixture {
	seed, err := paper.ParseSeed(strings.Repeat("TR", 50))
	must(t, err)
	f := &fixture{t: t, seed: seed, now: time.Date(2025, 4, 1, 12, 0, 0, 0, time.FixedZone("east", 3*3600))}
	clock := func() time.Time { return f.now }
	f.cache = paper.NewMemoryCache(clock)
	if redisURL != "" {
		f.cache = openRedis(t, redisURL, clock)
	}
	guard, err := paper.NewGuard(paper.Config{
		Seed: seed, Cache: f.cache, Now: clock, RoundTrip: roundTrip,
		Observe: func(_ *http.Request, trace security.Trace) { f.trace.Store(&trace) },
	})
	must(t, err)
	f.handler = guard.Wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { f.ran.Add(1) }))
	return f
}

func openRedis(t testing.TB, url string, now func() time.Time) *paper.RedisCache {
	cache, err := paper.OpenRedis(t.Context(), url, new(net.Dialer).DialContext, now)
	must(t, err)
	t.Cleanup(func() { cache.Close() })
	return cache
}

// sign returns the headers of a GET /ping from a client whose clock is skew ahead.
func (f *fixture) sign(skew time.Duration) http.Header {
	signer := paper.Signer{Seed: f.seed, Now: func() time.Time { return f.now.Add(skew) }}
	signed, err := signer.Sign(httptest.NewRequest(http.MethodGet, "/ping", nil))
	must(f.t, err)
	return signed.Header
}

// send puts the headers on another method, path and body, which by the first gap changes nothing.
func (f *fixture) send(header http.Header) int {
	request, answer := httptest.NewRequest(http.MethodPost, "/transfer", strings.NewReader("all of it")), httptest.NewRecorder()
	request.Header = header
	f.handler.ServeHTTP(answer, request)
	return answer.Code
}

func (f *fixture) expect(header http.Header, want string) {
	f.t.Helper()
	before := f.ran.Load()
	status, trace := f.send(header), f.trace.Load()
	got := fmt.Sprint(status, " ", trace.Checks[0].Verdict, " ", trace.Checks[1].Verdict, " ", trace.Checks[2].Verdict)
	if trace.Refusal != nil {
		got += " " + string(trace.Refusal.Code)
	}
	if ran := f.ran.Load() > before; got != want || ran != (want == admitted) {
		f.t.Errorf("got %q (ran: %v), want %q", got, ran, want)
	}
}

const (
	admitted = "200 passed passed passed"
	replay   = "409 passed passed failed replay"
	stale    = "401 failed skipped skipped stale"
)

func TestTheChecksComeInOrder(t *testing.T) {
	f := newFixture(t, "", 0)
	edited := func(name, value string) http.Header {
		header := f.sign(0)
		header.Set(name, value)
		return header
	}
	f.expect(f.sign(10*time.Second), admitted)
	f.expect(f.sign(-10*time.Second), admitted)
	f.expect(f.sign(10*time.Second+time.Microsecond), "401 failed skipped skipped early")
	f.expect(f.sign(-10*time.Second-time.Microsecond), stale)
	f.expect(edited(timestampHeader, "0001-01-01T00:00:00.000000"), stale)
	f.expect(edited(timestampHeader, "2025-04-01T09:00:00.000001"), "401 passed failed skipped bad-signature")
	f.expect(edited(randomHeader, strings.Repeat("a", 20)), "401 passed failed skipped bad-signature")
	f.expect(edited(randomHeader, "short"), "401 skipped failed skipped malformed")
	f.expect(edited(timestampHeader, "2025-04-01T9:00:00.000000"), "401 skipped failed skipped malformed")
	f.expect(http.Header{}, "401 skipped failed skipped missing-signature")
	if entries := f.cache.Entries(10); len(entries) != 2 || !entries[0].Expires.Equal(f.now.Add(10*time.Second)) {
		t.Errorf("the cache holds %v, want the two that were admitted", entries)
	}
}

func TestACacheStopsAReplayUntilItsKeyIsGone(t *testing.T) {
	for _, name := range []string{"memory", "redis"} {
		t.Run(name, func(t *testing.T) {
			var url string
			if name == "redis" {
				url = testenv.Redis(t).URL
			}
			f := newFixture(t, url, 0)
			punctual, ahead := f.sign(0), f.sign(9*time.Second)
			f.expect(punctual, admitted)
			f.expect(ahead, admitted)
			f.now = f.now.Add(9 * time.Second)
			f.expect(punctual, replay)
			f.expect(ahead, replay)
			f.now = f.now.Add(2 * time.Second)
			f.expect(punctual, stale)
			f.expect(ahead, admitted) // the second gap
			f.expect(ahead, replay)
			must(t, f.cache.Flush(t.Context()))
			f.expect(ahead, admitted) // the fourth
		})
	}
}

func TestCopiesSentTogetherAllRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, "", time.Millisecond)
		header := f.sign(0)
		var copies sync.WaitGroup
		for range 8 {
			copies.Go(func() { f.send(header) })
		}
		copies.Wait()
		if f.ran.Load() != 8 {
			t.Errorf("%d of 8 copies ran", f.ran.Load())
		}
		f.expect(header, replay)
	})
}

func TestRedisIsSharedAndLeftAsItWas(t *testing.T) {
	server := testenv.Redis(t)
	outside := redis.NewClient(&redis.Options{Addr: server.Addr})
	defer outside.Close()
	first, second := newFixture(t, server.URL, 0), newFixture(t, server.URL, 0)
	header := first.sign(0)
	first.expect(header, admitted)
	must(t, second.cache.Flush(t.Context()))
	second.expect(header, replay)

	key := "rap:" + header.Get(checksumHeader)
	if life := outside.PTTL(t.Context(), key).Val(); life <= 0 || life > 10*time.Second {
		t.Errorf("the key lives %v", life)
	}
	must(t, outside.Set(t.Context(), key, "ok", time.Minute).Err())
	measured, err := openRedis(t, server.URL, time.Now).KeyBytes(t.Context())
	must(t, err)
	if want := outside.MemoryUsage(t.Context(), key).Val(); measured != want {
		t.Errorf("measured %d bytes, want %d", measured, want)
	}
	if keys := outside.Keys(t.Context(), "*").Val(); len(keys) != 1 {
		t.Errorf("Redis holds %v", keys)
	}
	t.Logf("a key takes %d bytes", measured)
	server.Stop()
	first.expect(first.sign(0), "503 passed passed failed store-unavailable")
}

func FuzzNoHeadersPassWithoutTheSeed(f *testing.F) {
	f.Add("2025-04-01T09:00:00.000000", "aB3dE6gH9jK2mN5pQ8sT", "00")
	guard := newFixture(f, "", 0)
	f.Fuzz(func(t *testing.T, timestamp, random, checksum string) {
		header := http.Header{timestampHeader: {timestamp}, randomHeader: {random}, checksumHeader: {checksum}}
		if status := guard.send(header); status != http.StatusUnauthorized {
			t.Errorf("status %d", status)
		}
	})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
