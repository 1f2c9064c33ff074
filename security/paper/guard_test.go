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

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
	"github.com/trustbench/trustbench/security/redisstore"
)

// lab is a guard with a window of ten seconds, on a clock that a test moves.
type lab struct {
	t       testing.TB
	now     time.Time
	seed    paper.Seed
	cache   paper.Cache
	handler http.Handler
	ran     atomic.Int64
	trace   atomic.Pointer[security.Trace]
}

func newLab(t testing.TB, redisURL string, roundTrip time.Duration) *lab {
	seed, err := paper.ParseSeed(strings.Repeat("TR", 50))
	must(t, err)
	l := &lab{t: t, seed: seed, now: time.Date(2025, 4, 1, 12, 0, 0, 0, time.FixedZone("east", 3*3600))}
	clock := func() time.Time { return l.now }
	l.cache = paper.NewMemoryCache(clock)
	if redisURL != "" {
		l.cache = openRedis(t, redisURL, clock)
	}
	guard, err := paper.NewGuard(paper.Config{
		Seed: seed, Cache: l.cache, Now: clock, RoundTrip: roundTrip,
		Observe: func(_ *http.Request, trace security.Trace) { l.trace.Store(&trace) },
	})
	must(t, err)
	l.handler = guard.Wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { l.ran.Add(1) }))
	return l
}

func openRedis(t testing.TB, url string, now func() time.Time) *paper.RedisCache {
	cache, err := paper.OpenRedis(t.Context(), url, new(net.Dialer).DialContext, now)
	must(t, err)
	t.Cleanup(func() { cache.Close() })
	return cache
}

// sign returns the headers of a GET /ping from a client whose clock is skew ahead.
func (l *lab) sign(skew time.Duration) http.Header {
	signer := paper.Signer{Seed: l.seed, Now: func() time.Time { return l.now.Add(skew) }}
	signed, err := signer.Sign(httptest.NewRequest(http.MethodGet, "/ping", nil))
	must(l.t, err)
	return signed.Header
}

// send puts the headers on another method, path and body, which by the first gap changes nothing.
func (l *lab) send(header http.Header) int {
	request, answer := httptest.NewRequest(http.MethodPost, "/transfer", strings.NewReader("all of it")), httptest.NewRecorder()
	request.Header = header
	l.handler.ServeHTTP(answer, request)
	return answer.Code
}

func (l *lab) expect(header http.Header, want string) {
	l.t.Helper()
	before := l.ran.Load()
	status, trace := l.send(header), l.trace.Load()
	got := fmt.Sprint(status, " ", trace.Checks[0].Verdict, " ", trace.Checks[1].Verdict, " ", trace.Checks[2].Verdict)
	if trace.Refusal != nil {
		got += " " + string(trace.Refusal.Code)
	}
	if ran := l.ran.Load() > before; got != want || ran != (want == admitted) {
		l.t.Errorf("got %q (ran: %v), want %q", got, ran, want)
	}
}

const (
	admitted = "200 passed passed passed"
	replay   = "409 passed passed failed replay"
	stale    = "401 failed skipped skipped stale"
)

func TestTheChecksComeInOrder(t *testing.T) {
	l := newLab(t, "", 0)
	edited := func(name, value string) http.Header {
		header := l.sign(0)
		header.Set(name, value)
		return header
	}
	l.expect(l.sign(10*time.Second), admitted)
	l.expect(l.sign(-10*time.Second), admitted)
	l.expect(l.sign(10*time.Second+time.Microsecond), "401 failed skipped skipped early")
	l.expect(l.sign(-10*time.Second-time.Microsecond), stale)
	l.expect(edited(paper.TimestampHeader, "0001-01-01T00:00:00.000000"), stale)
	l.expect(edited(paper.TimestampHeader, "2025-04-01T09:00:00.000001"), "401 passed failed skipped bad-signature")
	l.expect(edited(paper.RandomHeader, strings.Repeat("a", 20)), "401 passed failed skipped bad-signature")
	l.expect(edited(paper.RandomHeader, "short"), "401 skipped failed skipped malformed")
	l.expect(edited(paper.TimestampHeader, "2025-04-01T9:00:00.000000"), "401 skipped failed skipped malformed")
	l.expect(http.Header{}, "401 skipped failed skipped missing-signature")
	if entries := l.cache.Entries(10); len(entries) != 2 || !entries[0].Expires.Equal(l.now.Add(10*time.Second)) {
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
			l := newLab(t, url, 0)
			punctual, ahead := l.sign(0), l.sign(9*time.Second)
			l.expect(punctual, admitted)
			l.expect(ahead, admitted)
			l.now = l.now.Add(9 * time.Second)
			l.expect(punctual, replay)
			l.expect(ahead, replay)
			l.now = l.now.Add(2 * time.Second)
			l.expect(punctual, stale)
			l.expect(ahead, admitted) // the second gap
			l.expect(ahead, replay)
			must(t, l.cache.Flush(t.Context()))
			l.expect(ahead, admitted) // the fourth
		})
	}
}

func TestCopiesSentTogetherAllRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, "", time.Millisecond)
		header := l.sign(0)
		var copies sync.WaitGroup
		for range 8 {
			copies.Go(func() { l.send(header) })
		}
		copies.Wait()
		if l.ran.Load() != 8 {
			t.Errorf("%d of 8 copies ran", l.ran.Load())
		}
		l.expect(header, replay)
	})
}

func TestRedisIsSharedAndLeftAsItWas(t *testing.T) {
	server := testenv.Redis(t)
	outside, err := redisstore.NewClient(server.URL, new(net.Dialer).DialContext)
	must(t, err)
	defer outside.Close()
	first, second := newLab(t, server.URL, 0), newLab(t, server.URL, 0)
	header := first.sign(0)
	first.expect(header, admitted)
	must(t, second.cache.Flush(t.Context()))
	second.expect(header, replay)

	key := paper.KeyPrefix + header.Get(paper.ChecksumHeader)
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
	l := newLab(f, "", 0)
	f.Fuzz(func(t *testing.T, timestamp, random, checksum string) {
		header := http.Header{paper.TimestampHeader: {timestamp}, paper.RandomHeader: {random}, paper.ChecksumHeader: {checksum}}
		if status := l.send(header); status != http.StatusUnauthorized {
			t.Errorf("status %d", status)
		}
	})
}
