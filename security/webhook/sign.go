package webhook

import (
	"crypto/hmac"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/trustbench/trustbench/security"
)

// CheckKey returns an error, which does not show the secret, for a key that the scheme cannot use.
func (s *Scheme) CheckKey(key *security.Key) error {
	_, err := s.secret(key)
	return err
}

// secret returns the bytes that key the HMAC. Where secrets are encoded, one
// without the prefix is decoded if it can be, as the makers' libraries do. If it
// cannot, it is the bytes themselves, as a generated key is.
func (s *Scheme) secret(key *security.Key) ([]byte, error) {
	if key == nil {
		return nil, errors.New("there is no key")
	}
	secret, ok := key.Secret()
	switch {
	case !ok:
		return nil, fmt.Errorf("key %q is for %s, and the %s scheme needs a shared secret",
			key.ID(), key.Algorithm(), s.name)
	case s.secretEncoding.decode == nil:
		return secret, nil
	}
	text, marked := strings.CutPrefix(strings.TrimSpace(string(secret)), s.secretPrefix)
	if decoded, err := s.secretEncoding.decode(text); err == nil && len(decoded) > 0 {
		return decoded, nil
	}
	if marked && s.secretPrefix != "" {
		return nil, fmt.Errorf("the secret of key %q is not %s after %s, as the %s scheme needs",
			key.ID(), s.secretEncoding.name, s.secretPrefix, s.name)
	}
	return secret, nil
}

func (s *Scheme) mac(secret []byte, text [][]byte) string {
	h := hmac.New(s.hash, secret)
	for _, piece := range text {
		h.Write(piece)
	}
	return s.encoding.encode(h.Sum(nil))
}

// Sign dates a copy of r by now and signs it, in place of any signature that it had.
// It keeps the body and any id, and makes an id if the header for one is missing.
// It reads and closes r's body.
func (s *Scheme) Sign(r *http.Request, key *security.Key, now time.Time) (*security.SignedRequest, error) {
	signed, err := security.Capture(r)
	if err != nil {
		return nil, err
	}
	id, _ := s.bodyID(signed.Body)
	if given := s.find(signed.Header, s.id); len(given) > 0 {
		id = given[0]
	} else if s.id.header != "" {
		id = s.makeID()
	}
	return s.sign(signed, key, now, id)
}

func (s *Scheme) sign(r *security.SignedRequest, key *security.Key, now time.Time, id string) (
	*security.SignedRequest, error,
) {
	secret, err := s.secret(key)
	if err != nil {
		return nil, err
	}
	if !key.CanSign() {
		return nil, fmt.Errorf("key %q cannot sign: its key_ops leave out sign", key.ID())
	}
	r.Header.Del(s.signature.header)
	var date string
	if s.window > 0 {
		date = s.format.format(now)
		s.put(r.Header, s.time, date)
	}
	if s.id.header != "" {
		s.put(r.Header, s.id, id)
	}
	text, err := s.over.fill(r, date, id)
	if err != nil {
		return nil, err
	}
	s.put(r.Header, s.signature, s.mac(secret, text))
	return r, nil
}

// A Series signs requests so that a receiver can tell each from all the others,
// although they were written alike. It is safe for concurrent use.
type Series struct {
	scheme *Scheme

	mu   sync.Mutex
	used map[int64]bool // dates, in milliseconds
}

// NewSeries returns a series that has used no date yet.
func (s *Scheme) NewSeries() *Series { return &Series{scheme: s, used: make(map[int64]bool)} }

// Sign is [Scheme.Sign] with a new id. A request that carries no id gets the
// latest date, up to now, that the series has not used.
func (q *Series) Sign(r *http.Request, key *security.Key, now time.Time) (*security.SignedRequest, error) {
	s := q.scheme
	signed, err := security.Capture(r)
	if err != nil {
		return nil, err
	}
	if s.id.header != "" {
		return s.sign(signed, key, now, s.makeID())
	}
	var renewed bool
	if signed.Body, renewed = s.renewBodyID(signed.Body); !renewed && s.window > 0 {
		now = q.unused(now)
	}
	id, _ := s.bodyID(signed.Body)
	return s.sign(signed, key, now, id)
}

func (q *Series) unused(now time.Time) time.Time {
	q.mu.Lock()
	defer q.mu.Unlock()
	date := now.Truncate(q.scheme.Tick())
	for q.used[date.UnixMilli()] {
		date = date.Add(-q.scheme.Tick())
	}
	q.used[date.UnixMilli()] = true
	return date
}

// HasID reports whether a request with this body carries an id once it is signed.
func (s *Scheme) HasID(body []byte) bool {
	id, _ := s.bodyID(body)
	return id != "" || s.id.header != ""
}
