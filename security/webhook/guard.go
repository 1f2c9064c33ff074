package webhook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/internal/checks"
)

// maxBase is how much of the signed text a trace keeps, in bytes.
const maxBase = 16 << 10

// A Store remembers the ids of the requests that ran.
type Store interface {
	// Add keeps an id for life, counted from now, unless it has it already. It
	// looks and stores in one step, and reports whether the id was new.
	Add(ctx context.Context, id string, life time.Duration) (bool, error)
}

// Config configures a [Guard].
type Config struct {
	// Keys are the secrets that a signature may be under. Others are passed over.
	Keys *security.KeySet
	// Store is required if the scheme has ids.
	Store Store
	// PublicURL is the server's own origin, for a template with {url} or {host}. By
	// default it is the address that the connection arrived at.
	PublicURL string
	// Now is the clock; by default [time.Now].
	Now func() time.Time
	// Observe, if set, is told about each checked request, as in [security.Config].
	Observe func(*http.Request, security.Trace)
}

// A Guard receives webhooks as their maker advises: it checks the time if the scheme
// has one, then the signature, then the id if it has one, whether or not that is signed.
type Guard struct {
	scheme *Scheme
	config Config
	origin *url.URL // nil for the address that a connection arrived at
}

// NewGuard returns a guard for the scheme's requests.
func (s *Scheme) NewGuard(c Config) (*Guard, error) {
	switch {
	case c.Keys == nil:
		return nil, errors.New("a guard needs a key set")
	case c.Store == nil && s.remember > 0:
		return nil, fmt.Errorf("a guard for the %s scheme needs a store for its ids", s.name)
	}
	if c.Now == nil {
		c.Now = time.Now
	}
	g := &Guard{scheme: s, config: c}
	if c.PublicURL != "" {
		var err error
		if g.origin, err = url.Parse(c.PublicURL); err != nil || g.origin.Host == "" {
			return nil, errors.New("a public URL must be a scheme and a host, such as https://api.example.com")
		}
	}
	return g, nil
}

// Wrap returns a handler that tells the time at [security.TimePath], passes to
// next the requests that pass the checks, and refuses the rest.
func (g *Guard) Wrap(next http.Handler) http.Handler {
	clock := security.TimeHandler(g.config.Now)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == security.TimePath {
			clock.ServeHTTP(w, r)
			return
		}
		j := g.begin()
		body, err := readBody(w, r)
		if j.trace.Conclude(checks.Proof, err) {
			j.judge(r.Context(), g.asSigned(r, body))
		}
		if !j.trace.Admit(w, r, g.config.Observe) {
			return
		}
		admitted := r.WithContext(r.Context())
		admitted.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(w, admitted)
	})
}

func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, security.DefaultMaxBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, checks.Refuse(security.CodeTooLarge, "the body may be %d bytes at most", security.DefaultMaxBody)
	} else if err != nil {
		return nil, checks.Refuse(security.CodeMalformed, "the body broke off before its end")
	}
	return body, nil
}

// asSigned describes a request as its sender would have. The host is the guard's
// own, since the sender of a copy can write any in Host.
func (g *Guard) asSigned(r *http.Request, body []byte) *security.SignedRequest {
	origin := g.origin
	if origin == nil {
		origin = &url.URL{Scheme: "http", Host: r.Host}
		if local, ok := r.Context().Value(http.LocalAddrContextKey).(net.Addr); ok {
			origin.Host = local.String()
		}
		if r.TLS != nil {
			origin.Scheme = "https"
		}
	}
	to := origin.Scheme + "://" + origin.Host + r.URL.RequestURI()
	return &security.SignedRequest{Method: r.Method, URL: to, Header: r.Header, Body: body}
}

// A judgement is the checking of one request.
type judgement struct {
	*Guard
	trace *checks.Trace
}

func (g *Guard) begin() *judgement {
	j := &judgement{Guard: g, trace: checks.Begin(g.config.Now())}
	if g.scheme.window == 0 {
		j.trace.Absent(checks.Time, "the scheme has no time, so a request never gets old")
	}
	if g.scheme.remember == 0 {
		j.trace.Absent(checks.New, "the scheme has no id, so a copy looks new")
	}
	return j
}

// judge makes the checks in order, until one refuses.
func (j *judgement) judge(ctx context.Context, r *security.SignedRequest) {
	s := j.scheme
	p, err := s.Proof(r)
	if err != nil {
		j.trace.Conclude(checks.Proof, err)
		return
	}
	j.trace.Nonce, j.trace.Created, j.trace.Covered = p.ID, p.Created, s.Covers()
	if s.window > 0 && !j.trace.Conclude(checks.Time, j.checkTime(p.Created)) {
		return
	}
	if !j.trace.Conclude(checks.Proof, j.checkProof(p)) || s.remember == 0 {
		return
	}
	if p.ID == "" && s.idField != "" {
		j.trace.Covered &^= security.PartNonce
		j.trace.Absent(checks.New, fmt.Sprintf("the body has no %q, so a copy looks new", s.idField))
		return
	}
	j.trace.Conclude(checks.New, j.checkNew(ctx, p.ID))
}

// checkTime counts in whole ticks, as the makers' libraries do.
func (j *judgement) checkTime(created time.Time) error {
	const layout = "2006-01-02 15:04:05.999 UTC"
	s := j.scheme
	age := j.trace.Now.Truncate(s.Tick()).Sub(created)
	j.trace.ValidUntil = created.Add(s.window)
	if !s.future {
		j.trace.ValidFrom = created.Add(-s.window)
	}
	allowed := fmt.Sprintf("%s to %s", -s.window, s.window)
	if s.future {
		allowed = fmt.Sprintf("up to %s, or any time ahead", s.window)
	}
	j.trace.Note(checks.Time, "created", created.Format(layout))
	j.trace.Note(checks.Time, "server time", j.trace.Now.UTC().Format(layout))
	j.trace.Note(checks.Time, "age", age.String())
	j.trace.Note(checks.Time, "allowed age", allowed)
	switch {
	case age > s.window:
		return checks.Refuse(security.CodeStale, "%v", security.CodeStale)
	case age < -s.window && !s.future:
		return checks.Refuse(security.CodeEarly, "%v", security.CodeEarly)
	}
	return nil
}

func (j *judgement) checkProof(p Proof) error {
	j.trace.Note(checks.Proof, "covers", j.scheme.Over())
	j.trace.Note(checks.Proof, "signature", fmt.Sprintf("%.128s", p.Signatures[0]))
	if j.config.Observe != nil {
		j.trace.Base = j.scheme.shown(p)
	}
	for _, key := range j.config.Keys.Keys() {
		if secret, err := j.scheme.secret(key); err == nil && key.MayVerify() && j.scheme.matches(p, secret) {
			j.trace.KeyID = key.ID()
			j.trace.Note(checks.Proof, "key", key.ID())
			return nil
		}
	}
	return checks.Refuse(security.CodeBadSignature, "%v", security.CodeBadSignature)
}

// shown returns the start of the signed text, with any credential in a header masked.
func (s *Scheme) shown(p Proof) string {
	var text strings.Builder
	for i, filled := range p.text {
		if piece := s.over[i]; piece.part == headerPart {
			line := mask.Embedded.HeaderLine(piece.text + ": " + string(filled))
			filled = []byte(strings.TrimPrefix(line, piece.text+": "))
		}
		if room := maxBase - text.Len(); len(filled) > room {
			return mask.PrivateKeys(text.String()+string(filled[:room])) + "…"
		}
		text.Write(filled)
	}
	return mask.PrivateKeys(text.String())
}

func (j *judgement) checkNew(ctx context.Context, id string) error {
	s := j.scheme
	if id == "" {
		return s.errNoID()
	}
	j.trace.Note(checks.New, "id", id)
	if !j.trace.Covered.Has(security.PartNonce) {
		j.trace.Note(checks.New, "signed", "no, so a copy can bring another")
	}
	switch added, err := j.config.Store.Add(ctx, id, s.remember); {
	case err != nil:
		return checks.Refuse(security.CodeStoreUnavailable, "%v", security.CodeStoreUnavailable)
	case !added:
		return checks.Refuse(security.CodeReplay, "this id has been used already")
	}
	j.trace.RememberedUntil = j.config.Now().Add(s.remember)
	j.trace.Note(checks.New, "kept for", s.remember.String())
	return nil
}
