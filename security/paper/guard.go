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
		trace := g.judge(r)
		if g.config.Observe != nil {
			g.config.Observe(r, trace)
		}
		if trace.Refusal != nil {
			trace.Refusal.Write(w)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// A token is what a request offers as proof.
type token struct {
	timestamp, random, checksum string
	created                     time.Time
}

func readToken(header http.Header) (token, *security.Refusal) {
	t := token{timestamp: header.Get(timestampHeader), random: header.Get(randomHeader), checksum: header.Get(checksumHeader)}
	if t.timestamp == "" || t.random == "" || t.checksum == "" {
		return token{}, refuse(security.CodeMissingSignature, "the request needs %s, %s and %s headers", timestampHeader, randomHeader, checksumHeader)
	}
	var err error
	if t.created, err = time.Parse(timestampLayout, t.timestamp); err != nil || len(t.timestamp) != len(timestampLayout) {
		return token{}, refuse(security.CodeMalformed, "%s must be a time in UTC, written like %s", timestampHeader, timestampLayout)
	}
	if len(t.random) != randomLength {
		return token{}, refuse(security.CodeMalformed, "%s must be %d characters long", randomHeader, randomLength)
	}
	return t, nil
}

// judge makes the checks in order, until one refuses. The trace has no Base:
// the merged string would give the seed away.
func (g *Guard) judge(r *http.Request) security.Trace {
	trace := security.Trace{Checks: [...]security.Check{
		{Name: "time", Verdict: security.Skipped},
		{Name: "proof", Verdict: security.Skipped},
		{Name: "new", Verdict: security.Skipped},
	}}
	timely, proof, fresh := &trace.Checks[0], &trace.Checks[1], &trace.Checks[2]
	passes := func(check *security.Check, refusal *security.Refusal) bool {
		check.Verdict, trace.Refusal = security.Passed, refusal
		if refusal != nil {
			check.Verdict = security.Failed
			note(check, "reason", refusal.Detail)
		}
		return refusal == nil
	}
	t, refusal := readToken(r.Header)
	trace.Nonce, trace.Now = t.random, g.config.Now()
	if refusal != nil {
		passes(proof, refusal)
		return trace
	}
	trace.Created, trace.ValidFrom, trace.ValidUntil = t.created, t.created.Add(-g.config.Window), t.created.Add(g.config.Window)
	trace.Covered = security.PartDate | security.PartNonce
	if passes(timely, g.checkTime(t, trace.Now, timely)) && passes(proof, g.checkProof(t, proof)) &&
		passes(fresh, g.checkNew(r.Context(), t, fresh)) {
		trace.RememberedUntil = g.config.Now().Add(g.config.Window)
	}
	return trace
}

func (g *Guard) checkTime(t token, now time.Time, check *security.Check) *security.Refusal {
	window := g.config.Window
	age := now.Sub(t.created)
	note(check, "timestamp", t.timestamp)
	note(check, "server time", Timestamp(now))
	note(check, "age", age.Round(time.Millisecond).String())
	note(check, "allowed age", fmt.Sprintf("%s to %s", -window, window))
	switch {
	case age > window:
		return refuse(security.CodeStale, "the timestamp is too old; the server's clock is at %s", security.TimePath)
	case age < -window:
		return refuse(security.CodeEarly, "the timestamp is too far in the future; the server's clock is at %s", security.TimePath)
	}
	return nil
}

func (g *Guard) checkProof(t token, check *security.Check) *security.Refusal {
	note(check, "random string", t.random)
	note(check, "checksum", fmt.Sprintf("%.64s", t.checksum))
	note(check, "covers", "the timestamp and the random string alone")
	if subtle.ConstantTimeCompare([]byte(t.checksum), []byte(g.config.Seed.checksum(t.timestamp, t.random))) != 1 {
		return refuse(security.CodeBadSignature, "the checksum does not match the timestamp and the random string")
	}
	return nil
}

// checkNew holds the second gap, in how long the key is kept, and the third, in
// that every copy which looks before the first has stored finds nothing.
func (g *Guard) checkNew(ctx context.Context, t token, check *security.Check) *security.Refusal {
	key := keyPrefix + t.checksum
	note(check, "cache key", key)
	seen, err := g.config.Cache.Has(ctx, key)
	if seen {
		return refuse(security.CodeReplay, "this checksum has been used already")
	}
	if err == nil {
		time.Sleep(g.config.RoundTrip)
		err = g.config.Cache.Put(ctx, key, g.config.Window)
	}
	if err != nil {
		return refuse(security.CodeStoreUnavailable, "%v", security.CodeStoreUnavailable)
	}
	note(check, "kept for", g.config.Window.String())
	return nil
}

func note(check *security.Check, name, text string) {
	check.Values = append(check.Values, security.Value{Name: name, Text: text})
}

func refuse(code security.Code, format string, args ...any) *security.Refusal {
	return &security.Refusal{Code: code, Detail: fmt.Sprintf(format, args...)}
}
