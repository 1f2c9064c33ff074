package security

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/trustbench/trustbench/internal/rawurl"
	"github.com/trustbench/trustbench/security/internal/httpsig"
)

// nonceSize is the random bytes in a nonce: too many ever to repeat by chance.
const nonceSize = 16

// A Signer signs requests by its own clock. Most clients want a [Transport],
// which uses the server's.
type Signer struct {
	Key *Key
	// Cover names further headers to sign when a request has them. Authorization and
	// the idempotency keys are always signed.
	Cover []string
	// Now is the clock; by default [time.Now].
	Now func() time.Time
	// Rand is the source of nonces; by default [rand.Reader].
	Rand io.Reader
}

// A SignedRequest is a request that was signed once and can be stored, changed
// or sent any number of times. A guard runs it at most once.
type SignedRequest struct {
	Method string      `json:"method"`
	URL    string      `json:"url"`
	Host   string      `json:"host,omitempty"` // set if it differs from the URL's
	Header http.Header `json:"header"`
	Body   []byte      `json:"body,omitempty"`
}

// Sign signs a copy of r, with a new nonce. It reads and closes r's body.
func (s Signer) Sign(r *http.Request) (*SignedRequest, error) {
	return s.signAt(r, orSystemClock(s.Now)())
}

func (s Signer) signAt(r *http.Request, now time.Time) (*SignedRequest, error) {
	signed, err := Capture(r)
	switch {
	case err != nil:
		return nil, err
	case r.URL.Host == "" || (r.URL.Scheme != "http" && r.URL.Scheme != "https"):
		return nil, errors.New("a URL to sign must start with http:// or https:// and a host")
	case s.Key == nil:
		return nil, errors.New("there is no key to sign with")
	case !s.Key.CanSign():
		return nil, fmt.Errorf("key %q cannot sign: it is a public key, or its key_ops leave out sign", s.Key.id)
	case s.Key.TooShort():
		return nil, s.Key.errTooShort()
	}
	if len(signed.Body) > 0 {
		signed.Header.Set("Content-Digest", httpsig.Digest(signed.Body))
	}
	message, err := signed.message()
	if err != nil {
		return nil, err
	}
	nonce := make([]byte, nonceSize)
	if _, err := io.ReadFull(cmp.Or(s.Rand, rand.Reader), nonce); err != nil {
		return nil, fmt.Errorf("making a nonce: %w", err)
	}
	params := httpsig.Params{Created: now, KeyID: s.Key.id, Nonce: base64.RawURLEncoding.EncodeToString(nonce)}
	signature, err := httpsig.New("sig", s.components(&message, len(signed.Body) > 0), params)
	if err != nil {
		return nil, err
	}
	base, err := signature.Base(&message)
	if err != nil {
		return nil, err
	}
	if signature.Value, err = s.Key.sign(base); err != nil {
		return nil, err
	}
	signature.Attach(signed.Header)
	return signed, nil
}

func (s Signer) components(m *httpsig.Message, hasBody bool) []string {
	names := required(nil, m, hasBody)
	// Whoever could change these could choose the account that a request runs for,
	// or have a retry run as a new order.
	always := []string{"authorization", "idempotency-key", "x-idempotency-key"}
	for _, name := range append(always, s.Cover...) {
		if name = strings.ToLower(name); m.Header.Values(name) != nil && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Capture copies r, unsigned, in the form that it will have on the wire. It
// reads and closes r's body.
func Capture(r *http.Request) (*SignedRequest, error) {
	u := *r.URL
	rawurl.Escape(&u)
	signed := &SignedRequest{Method: cmp.Or(r.Method, http.MethodGet), URL: u.String(), Header: make(http.Header)}
	if r.Host != u.Host {
		signed.Host = r.Host
	}
	for name, lines := range r.Header {
		for _, line := range lines {
			signed.Header.Add(name, line)
		}
	}
	if r.Body == nil {
		return signed, nil
	}
	defer r.Body.Close()
	var err error
	signed.Body, err = io.ReadAll(r.Body)
	return signed, err
}

// message describes the request that Send will make.
func (s *SignedRequest) message() (httpsig.Message, error) {
	r, err := s.request(context.Background())
	if err != nil {
		return httpsig.Message{}, err
	}
	return httpsig.FromRequest(r, r.URL.Scheme), nil
}

// Send sends the request once, through [http.DefaultTransport] if via is nil.
// It follows no redirect, which would hand the signature to another host.
func (s *SignedRequest) Send(ctx context.Context, via http.RoundTripper) (*http.Response, error) {
	r, err := s.request(ctx)
	if err != nil {
		return nil, err
	}
	return sendOnce(cmp.Or(via, http.DefaultTransport), r)
}

func (s *SignedRequest) request(ctx context.Context) (*http.Request, error) {
	r, err := http.NewRequestWithContext(ctx, s.Method, s.URL, nil)
	if err != nil {
		return nil, err
	}
	rawurl.Escape(r.URL)
	if r.Host, err = httpguts.PunycodeHostPort(cmp.Or(s.Host, r.Host)); err != nil {
		return nil, err
	}
	// Some verifiers take Host as it comes, so it is sent as it is signed.
	r.Host = httpsig.Authority(r.URL.Scheme, r.Host)
	if s.Header != nil {
		r.Header = s.Header.Clone()
	}
	r.ContentLength = int64(len(s.Body))
	if len(s.Body) > 0 {
		r.Body = io.NopCloser(bytes.NewReader(s.Body))
	}
	return r, nil
}
