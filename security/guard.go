package security

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"
)

// Config configures a [Guard]. Only Keys is required.
type Config struct {
	// Keys are those that clients may sign with.
	Keys *KeySet
	// PublicURLs are the server's own origins, such as "https://api.example.com".
	// A request for any other is refused, or one signed for staging would run in
	// production too. By default they are the address that the connection
	// arrived at, and localhost if that is a loopback address.
	PublicURLs []string
	// Store keeps the nonces; by default a new [MemoryStore].
	Store NonceStore
	// Window is how old a request may be; by default [DefaultWindow].
	Window time.Duration
	// MaxBody and MaxInFlight limit the bytes of one body and of all the bodies
	// held at once; by default [DefaultMaxBody] and [DefaultMaxInFlight].
	MaxBody, MaxInFlight int64
	// Now is the clock; by default [time.Now].
	Now func() time.Time
	// Observe, if set, is told about each checked request before it is answered
	// or passed on. It is called from many goroutines and must not read the body.
	Observe func(*http.Request, Trace)
}

// A Guard lets each signed request through at most once.
type Guard struct {
	keys    atomic.Pointer[KeySet]
	origins []origin // its own; none for the address that a connection arrived at
	store   NonceStore
	window  time.Duration
	bodies  *bodyBudget
	now     func() time.Time
	observe func(*http.Request, Trace)
}

// NewGuard returns a guard for requests signed as the package comment says.
func NewGuard(c Config) (*Guard, error) {
	switch {
	case c.Keys == nil:
		return nil, errors.New("a guard needs a key set")
	case len(c.Keys.Keys()) == 0 && len(c.Keys.Skipped()) > 0:
		return nil, fmt.Errorf("none of the keys %q is for signing with %s, %s or %s",
			c.Keys.Skipped(), HMACSHA256, Ed25519, ECDSAP256)
	case len(c.Keys.Keys()) > 0 && !slices.ContainsFunc(c.Keys.Keys(), (*Key).canVerify):
		if first := c.Keys.Keys()[0]; first.TooShort() {
			return nil, first.errTooShort()
		}
		return nil, errors.New("no key may check a signature: their key_ops leave out verify")
	case c.Window != 0 && c.Window < time.Second:
		return nil, errors.New("the window must be at least 1s, since signatures are dated in whole seconds")
	case c.MaxBody < 0 || c.MaxInFlight < 0:
		return nil, errors.New("a limit on bodies cannot be negative")
	}
	origins, err := parseOrigins(c.PublicURLs)
	if err != nil {
		return nil, err
	}
	if c.Store == nil {
		c.Store = NewMemoryStore(MemoryOptions{Now: c.Now})
	}
	g := &Guard{
		origins: origins,
		store:   c.Store,
		window:  cmp.Or(c.Window, DefaultWindow),
		bodies:  &bodyBudget{each: cmp.Or(c.MaxBody, DefaultMaxBody), total: cmp.Or(c.MaxInFlight, DefaultMaxInFlight)},
		now:     orSystemClock(c.Now),
		observe: c.Observe,
	}
	g.SetKeys(c.Keys)
	return g, nil
}

// SetKeys replaces the guard's keys, also for the requests whose bodies are still
// arriving. No nonce is forgotten. With an empty set every request is refused.
func (g *Guard) SetKeys(keys *KeySet) { g.keys.Store(keys) }

// Keys returns the keys in force.
func (g *Guard) Keys() *KeySet { return g.keys.Load() }

// KeyUse sorts the ids of a set's keys by what a [Guard] makes of them.
type KeyUse struct {
	Known    []string // it checks signatures with these
	TooShort []string // see [Key.TooShort]
	Other    []string // skipped by the set, or not allowed to verify
}

// UseOf says which of a set's keys a [Guard] knows, and which it passes over.
func UseOf(keys *KeySet) KeyUse {
	use := KeyUse{Other: keys.Skipped()}
	for _, key := range keys.Keys() {
		switch {
		case key.canVerify():
			use.Known = append(use.Known, key.id)
		case key.TooShort():
			use.TooShort = append(use.TooShort, key.id)
		default:
			use.Other = append(use.Other, key.id)
		}
	}
	return use
}

// Ready waits until the store can vouch for new requests, which takes up to
// three seconds after it starts. Until then the guard answers 503.
func (g *Guard) Ready(ctx context.Context) error { return g.store.Ready(ctx, g.window) }

// Wrap returns a handler that serves [TimePath], passes to next the requests
// that pass the three checks, and answers the rest with a [Refusal].
func (g *Guard) Wrap(next http.Handler) http.Handler {
	clock := TimeHandler(g.now)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == TimePath && (r.Method == http.MethodGet || r.Method == http.MethodHead) {
			clock.ServeHTTP(w, r)
			return
		}
		body := &heldBody{budget: g.bodies, w: w, r: r}
		defer body.release()
		keyID, refusal := g.judge(r, body)
		if refusal != nil {
			body.abandon()
			refusal.Write(w)
			return
		}
		admitted := r.WithContext(context.WithValue(r.Context(), keyIDKey{}, keyID))
		body.handTo(admitted)
		next.ServeHTTP(w, admitted)
	})
}

type keyIDKey struct{}

// KeyID returns the id of the key that signed a request, given the request's
// context. It is empty unless a guard admitted the request.
func KeyID(ctx context.Context) string {
	id, _ := ctx.Value(keyIDKey{}).(string)
	return id
}

// judge makes the checks and tells the observer how they went.
func (g *Guard) judge(r *http.Request, body *heldBody) (keyID string, refusal *Refusal) {
	var trace *Trace
	if g.observe != nil {
		trace = newTrace(g.now())
	}
	claim, err := g.check(r, body, trace)
	if err != nil {
		refusal = refusalFor(err)
	}
	if trace != nil {
		trace.KeyID, trace.Nonce, trace.Refusal = claim.KeyID, claim.Nonce, refusal
		g.observe(r, *trace)
	}
	return claim.KeyID, refusal
}

// check goes from the cheapest check to the dearest. The nonce comes last, so
// that a forged or damaged copy cannot spend the nonce of the real request.
func (g *Guard) check(r *http.Request, body *heldBody, trace *Trace) (Claim, error) {
	offered, err := g.read(r)
	if err != nil {
		return Claim{}, trace.conclude(proofStep, err)
	}
	claim := Claim{
		KeyID: offered.KeyID, Nonce: offered.Nonce,
		Created: offered.Created, Expires: offered.Expires, Window: g.window,
	}
	trace.noteOffer(offered, claim)
	now := g.now()
	if err := g.checkTime(claim, now, trace); err != nil {
		return claim, err
	}
	body.timeout = claim.Deadline().Sub(now)
	if err := trace.conclude(proofStep, g.prove(r, offered, body, trace)); err != nil {
		return claim, err
	}
	return claim, g.checkNew(r.Context(), claim, trace)
}

func (g *Guard) checkTime(claim Claim, now time.Time, trace *Trace) error {
	if trace != nil {
		const layout = "2006-01-02 15:04:05.999 UTC"
		trace.note(timeStep, "created", claim.Created.UTC().Format(layout))
		trace.note(timeStep, "server time", now.UTC().Format(layout))
		trace.note(timeStep, "age", now.Sub(claim.Created).Round(time.Millisecond).String())
		trace.note(timeStep, "allowed age", (-MaxAhead).String()+" to "+claim.Deadline().Sub(claim.Created).String())
	}
	return trace.conclude(timeStep, claim.timely(now))
}

func (g *Guard) checkNew(ctx context.Context, claim Claim, trace *Trace) error {
	if trace != nil {
		trace.note(newStep, "key", claim.KeyID)
		trace.note(newStep, "nonce", claim.Nonce)
	}
	err := g.store.Claim(ctx, claim)
	if trace != nil && err == nil {
		trace.RememberedUntil = claim.Created.Add(claim.Window + NonceGrace)
	}
	return trace.conclude(newStep, err)
}
