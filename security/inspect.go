package security

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/trustbench/trustbench/security/internal/httpsig"
)

// An Offer is what a request's RFC 9421 signature says of itself, whether or not
// it follows the profile that a [Guard] demands.
type Offer struct {
	Created time.Time // zero if it has no date
	Covered Parts

	signature *httpsig.Signature
	request   *SignedRequest
}

// HasSignature reports whether the request has the two headers of RFC 9421.
func (s *SignedRequest) HasSignature() bool {
	return s.Header.Get("Signature-Input") != "" && s.Header.Get("Signature") != ""
}

// Offer reads the request's signature under a key id, or else its first.
func (s *SignedRequest) Offer(keyID string) (Offer, error) {
	signature, err := httpsig.Find(s.Header, func(id string) bool { return id == keyID })
	if err != nil {
		first := ""
		signature, err = httpsig.Find(s.Header, func(id string) bool {
			first = cmp.Or(first, id)
			return id == first
		})
	}
	if err != nil {
		return Offer{}, refuse(CodeMalformed, "%v", err)
	}
	return Offer{Created: signature.Created, Covered: coveredBy(signature), signature: signature, request: s}, nil
}

// CoversHeader reports whether the signature covers a header.
func (o Offer) CoversHeader(name string) bool { return o.signature.Covers(strings.ToLower(name)) }

// Verify returns nil if the signature is the key's, and the body is the one that
// it covers. It does not judge the time. Its error is a [*Refusal], unless the key is at fault.
func (o Offer) Verify(key *Key) error {
	switch {
	case key.TooShort():
		return key.errTooShort()
	case !key.MayVerify():
		return fmt.Errorf("key %q cannot check a signature: its key_ops leave out verify", key.id)
	}
	message, err := o.request.message()
	if err == nil {
		err = proof{o.signature, key}.verify(&message, nil)
	}
	if err != nil {
		return refusalFor(CodeBadSignature)
	}
	if o.Covered.Has(PartBody) && httpsig.CheckDigest(o.request.Header["Content-Digest"], o.request.Body) != nil {
		return refusalFor(CodeBadDigest)
	}
	return nil
}
