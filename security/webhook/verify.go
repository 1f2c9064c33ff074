package webhook

import (
	"crypto/hmac"
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/internal/checks"
)

// maxID bounds, in bytes, what one request can put in a store.
const maxID = 256

// A Proof is what a request offers under a scheme. None of it is to be trusted until it is verified.
type Proof struct {
	Signatures []string
	Created    time.Time // zero if the scheme has no time
	ID         string    // empty if the request has none

	text [][]byte // what the signatures are over
}

// Text returns what the signatures are over, body and credentials included.
func (p Proof) Text() []byte { return slices.Concat(p.text...) }

// Proof finds the signatures, the time and the id of a request. Its error is a [*security.Refusal].
func (s *Scheme) Proof(r *security.SignedRequest) (Proof, error) {
	p := Proof{Signatures: s.find(r.Header, s.signature)}
	switch {
	case !s.Recognises(r.Header):
		return Proof{}, checks.Refuse(security.CodeMissingSignature, "the request needs the header %s",
			s.signature.header)
	case p.Signatures == nil:
		return Proof{}, checks.Refuse(security.CodeMalformed, "the request needs %s",
			s.signature.describe("a signature"))
	}
	var date string
	if s.window > 0 {
		dates, ok := s.find(r.Header, s.time), false
		if len(dates) == 1 {
			date = dates[0]
			p.Created, ok = s.format.parse(date)
		}
		if !ok {
			return Proof{}, checks.Refuse(security.CodeMalformed, "the request needs %s, as %s",
				s.time.describe("one time"), s.format.kind)
		}
	}
	p.ID, _ = s.bodyID(r.Body)
	if ids := s.find(r.Header, s.id); len(ids) == 1 {
		p.ID = ids[0]
	} else if len(ids) > 1 || s.id.header != "" && s.Covers().Has(security.PartNonce) {
		return Proof{}, s.errNoID()
	}
	if len(p.ID) > maxID {
		return Proof{}, checks.Refuse(security.CodeMalformed, "an id may be %d bytes at most", maxID)
	}
	var err error
	if p.text, err = s.over.fill(r, date, p.ID); err != nil {
		return Proof{}, checks.Refuse(security.CodeMalformed, "%v", err)
	}
	return p, nil
}

func (s *Scheme) errNoID() error {
	return checks.Refuse(security.CodeMalformed, "the request needs %s", s.id.describe("one id"))
}

func (p place) describe(what string) string {
	if p.prefix != "" {
		what += " after " + p.prefix
	}
	return what + " in " + p.header
}

// Verify returns nil if any signature of a request is the key's. It does not judge
// the time: a [Guard] does. Its error is a [*security.Refusal], unless the key is at fault.
func (s *Scheme) Verify(r *security.SignedRequest, key *security.Key) error {
	secret, err := s.secret(key)
	if err != nil {
		return err
	}
	if !key.MayVerify() {
		return fmt.Errorf("key %q cannot check a signature: its key_ops leave out verify", key.ID())
	}
	p, err := s.Proof(r)
	if err == nil && !s.matches(p, secret) {
		return checks.Refuse(security.CodeBadSignature, "%v", security.CodeBadSignature)
	}
	return err
}

// matches compares text, as the makers' libraries do, so a signature has one spelling.
func (s *Scheme) matches(p Proof, secret []byte) bool {
	want := []byte(s.mac(secret, p.text))
	return slices.ContainsFunc(p.Signatures, func(got string) bool { return hmac.Equal([]byte(got), want) })
}
