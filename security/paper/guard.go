package paper

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/internal/checks"
)

// Config configures a [Guard]. Only Seed is required.
type Config struct {
	Seed Seed
	// Cache keeps the checksums; by default that of [NewMemoryCache].
	Cache Cache
	// Window is the paper's X: how far a timestamp may be from the server's time,
	// either way, and how long a key is kept. By default the paper's 10 seconds.
	Window time.Duration
	// RoundTrip is a wait between looking a key up and storing it. It stands for
	// the way to a distant cache, and so widens the third gap until it can be seen.
	RoundTrip time.Duration
	// Now is the clock; by default [time.Now].
	Now func() time.Time
	// Observe, if set, is told about each checked request, as in [security.Config].
	Observe func(*http.Request, security.Trace)
}

// A Guard is the paper's three middlewares in their order: time, proof, new.
type Guard struct{ config Config }

// NewGuard returns a guard for requests that a [Signer] with the same seed signs.
func NewGuard(c Config) (*Guard, error) {
	switch {
	case c.Seed == (Seed{}):
		return nil, errNoSeed
	case c.Window < 0:
		return nil, errors.New("the window cannot be negative")
	}
	c.Window = cmp.Or(c.Window, recommendedWindow)
	if c.Now == nil {
		c.Now = time.Now
	}
	if c.Cache == nil {
		c.Cache = NewMemoryCache(c.Now)
	}
	return &Guard{c}, nil
}

// Wrap returns a handler that tells the time at [security.TimePath], passes to
// next the requests that pass the three checks, and refuses the rest.
func (g *Guard) Wrap(next http.Handler) http.Handler {
	clock := security.TimeHandler(g.config.Now)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == security.TimePath {
			clock.ServeHTTP(w, r)
			return
		}
		if g.judge(r).Admit(w, r, g.config.Observe) {
			next.ServeHTTP(w, r)
		}
	})
}

// A token is what a request offers as proof.
type token struct {
	timestamp, random, checksum string
	created                     time.Time
}

func readToken(header http.Header) (token, error) {
	t := token{
		timestamp: header.Get(timestampHeader), random: header.Get(randomHeader), checksum: header.Get(checksumHeader),
	}
	if t.timestamp == "" || t.random == "" || t.checksum == "" {
		return token{}, checks.Refuse(security.CodeMissingSignature, "the request needs %s, %s and %s headers",
			timestampHeader, randomHeader, checksumHeader)
	}
	var err error
	t.created, err = time.Parse(timestampLayout, t.timestamp)
	if err != nil || len(t.timestamp) != len(timestampLayout) {
		return token{}, checks.Refuse(security.CodeMalformed, "%s must be a time in UTC, written like %s",
			timestampHeader, timestampLayout)
	}
	if len(t.random) != randomLength {
		return token{}, checks.Refuse(security.CodeMalformed, "%s must be %d characters long",
			randomHeader, randomLength)
	}
	return t, nil
}

// judge makes the checks in order, until one refuses. The trace has no Base:
// the merged string would give the seed away.
func (g *Guard) judge(r *http.Request) *checks.Trace {
	trace, window := checks.Begin(g.config.Now()), g.config.Window
	t, err := readToken(r.Header)
	if err != nil {
		trace.Conclude(checks.Proof, err)
		return trace
	}
	trace.Nonce, trace.Covered = t.random, security.PartDate|security.PartNonce
	trace.Created, trace.ValidFrom, trace.ValidUntil = t.created, t.created.Add(-window), t.created.Add(window)
	if trace.Conclude(checks.Time, g.checkTime(t, trace)) && trace.Conclude(checks.Proof, g.checkProof(t, trace)) &&
		trace.Conclude(checks.New, g.checkNew(r.Context(), t, trace)) {
		trace.RememberedUntil = g.config.Now().Add(window)
	}
	return trace
}

func (g *Guard) checkTime(t token, trace *checks.Trace) error {
	window, age := g.config.Window, trace.Now.Sub(t.created)
	trace.Note(checks.Time, "timestamp", t.timestamp)
	trace.Note(checks.Time, "server time", Timestamp(trace.Now))
	trace.Note(checks.Time, "age", age.Round(time.Millisecond).String())
	trace.Note(checks.Time, "allowed age", fmt.Sprintf("%s to %s", -window, window))
	switch {
	case age > window:
		return checks.Refuse(security.CodeStale, "the timestamp is too old; the server's clock is at %s",
			security.TimePath)
	case age < -window:
		return checks.Refuse(security.CodeEarly, "the timestamp is too far in the future; the server's clock is at %s",
			security.TimePath)
	}
	return nil
}

func (g *Guard) checkProof(t token, trace *checks.Trace) error {
	trace.Note(checks.Proof, "random string", t.random)
	trace.Note(checks.Proof, "checksum", fmt.Sprintf("%.64s", t.checksum))
	trace.Note(checks.Proof, "covers", "the timestamp and the random string alone")
	if subtle.ConstantTimeCompare([]byte(t.checksum), []byte(g.config.Seed.checksum(t.timestamp, t.random))) != 1 {
		return checks.Refuse(security.CodeBadSignature,
			"the checksum does not match the timestamp and the random string")
	}
	return nil
}

// checkNew holds the second gap, in how long the key is kept, and the third, in
// that every copy which looks before the first has stored finds nothing.
func (g *Guard) checkNew(ctx context.Context, t token, trace *checks.Trace) error {
	key := keyPrefix + t.checksum
	trace.Note(checks.New, "cache key", key)
	seen, err := g.config.Cache.Has(ctx, key)
	if seen {
		return checks.Refuse(security.CodeReplay, "this checksum has been used already")
	}
	if err == nil {
		time.Sleep(g.config.RoundTrip)
		err = g.config.Cache.Put(ctx, key, g.config.Window)
	}
	if err != nil {
		return checks.Refuse(security.CodeStoreUnavailable, "%v", security.CodeStoreUnavailable)
	}
	trace.Note(checks.New, "kept for", g.config.Window.String())
	return nil
}
