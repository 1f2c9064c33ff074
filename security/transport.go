package security

import (
	"cmp"
	"errors"
	"net/http"
	"sync"
	"time"
)

// ErrRedirected is returned when a server redirects a request that changes
// something, keeping its method. Signing it again could run it twice.
var ErrRedirected = errors.New(
	"not signing the redirected request, since the first may have run: send it to the new URL yourself")

// A Transport is an [http.RoundTripper] that signs each request, dating it by
// the server's clock. It asks for the time at [TimePath] before its first
// request to an origin, and again after a 401. That answer is only as safe as
// the connection: whoever forges it can have a request dated late and hold it
// back until then, though not run it twice.
//
// It never signs a request afresh after an error or a refusal: neither proves
// that no copy ran. Nor does it let net/http resend one, over HTTP/1 or HTTP/2.
// After a redirect it signs only safe methods such as GET, and only as long
// as the redirects stay on the first request's origin.
type Transport struct {
	Signer Signer
	// Base sends the requests; by default [http.DefaultTransport].
	Base http.RoundTripper

	offsets sync.Map // origin to time.Duration: the server's clock less ours
}

// NewClient returns a client that signs its requests with key.
func NewClient(key *Key) *http.Client {
	return &http.Client{Transport: &Transport{Signer: Signer{Key: key}}}
}

// RoundTrip implements [http.RoundTripper].
func (t *Transport) RoundTrip(r *http.Request) (*http.Response, error) {
	switch {
	case leftOrigin(r):
		return t.send(r, Capture)
	case r.Response != nil && !safeMethod(cmp.Or(r.Method, http.MethodGet)):
		closeBody(r)
		return nil, ErrRedirected
	}
	return t.send(r, t.sign)
}

// send sends once what prepare makes of r.
func (t *Transport) send(r *http.Request, prepare func(*http.Request) (*SignedRequest, error)) (*http.Response, error) {
	prepared, err := prepare(r)
	if err != nil {
		return nil, err
	}
	response, err := prepared.Send(r.Context(), t.Base)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusUnauthorized {
		t.offsets.Delete(originOf(r))
	}
	response.Request = r // keeps the chain of redirects whole for leftOrigin
	return response, nil
}

// sign is [Signer.Sign] by the clock of the server that r is addressed to.
func (t *Transport) sign(r *http.Request) (*SignedRequest, error) {
	now, err := t.ServerTime(r)
	if err != nil {
		closeBody(r)
		return nil, err
	}
	return t.Signer.signAt(r, now)
}

// ServerTime returns the time at the server that r is addressed to, or the
// signer's own if that server does not tell it.
func (t *Transport) ServerTime(r *http.Request) (time.Time, error) {
	now := orSystemClock(t.Signer.Now)
	offset, err := t.offset(r, now)
	return now().Add(offset), err
}

func (t *Transport) offset(r *http.Request, now func() time.Time) (time.Duration, error) {
	if known, ok := t.offsets.Load(originOf(r)); ok {
		return known.(time.Duration), nil
	}
	told, err := serverTime(r.Context(), t.base(), r)
	if err != nil {
		return 0, err
	}
	// Counting from the answer's arrival errs towards the past, where the
	// window is wider.
	var offset time.Duration
	if !told.IsZero() {
		offset = told.Sub(now())
	}
	t.offsets.Store(originOf(r), offset)
	return offset, nil
}

func (t *Transport) base() http.RoundTripper { return cmp.Or(t.Base, http.DefaultTransport) }

func originOf(r *http.Request) origin { return newOrigin(r.URL.Scheme, r.URL.Host) }

// leftOrigin reports whether any redirect that led to r crossed origins. One
// that comes back counts too, since the other host chose where to.
func leftOrigin(r *http.Request) bool {
	for hop := r; hop.Response != nil; hop = hop.Response.Request {
		if before := hop.Response.Request; before == nil || originOf(before) != originOf(r) {
			return true
		}
	}
	return false
}

func closeBody(r *http.Request) {
	if r.Body != nil {
		r.Body.Close()
	}
}
