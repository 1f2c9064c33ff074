package security

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/trustbench/trustbench/internal/httpjson"
)

// A Code says why a request was refused. It is also an error, so a
// [NonceStore] can return one and [errors.Is] finds one in a [Refusal].
type Code string

// The codes of refusals. [Code.Error] explains each.
const (
	CodeMissingSignature Code = "missing-signature"
	CodeMalformed        Code = "malformed"
	CodeUnknownKey       Code = "unknown-key"
	CodeUncovered        Code = "uncovered"
	CodeWrongHost        Code = "wrong-host"
	CodeStale            Code = "stale"
	CodeEarly            Code = "early"
	CodeBadSignature     Code = "bad-signature"
	CodeBadDigest        Code = "bad-digest"
	CodeReplay           Code = "replay"
	CodeTooLarge         Code = "too-large"
	CodeStoreUnavailable Code = "store-unavailable"
	CodeOverloaded       Code = "overloaded"
)

// Codes returns every code.
func Codes() []Code {
	return []Code{
		CodeMissingSignature, CodeMalformed, CodeUnknownKey, CodeUncovered, CodeWrongHost, CodeStale, CodeEarly,
		CodeBadSignature, CodeBadDigest, CodeReplay, CodeTooLarge, CodeStoreUnavailable, CodeOverloaded,
	}
}

// Error says what the code means, in words fit for the client.
func (c Code) Error() string {
	switch c {
	case CodeMissingSignature:
		return "the request needs Signature and Signature-Input headers"
	case CodeMalformed:
		return "the signature cannot be read"
	case CodeUnknownKey:
		return "no signature is under a key that this server knows"
	case CodeUncovered:
		return "the signature leaves part of the request open to change"
	case CodeWrongHost:
		return "the request is addressed to a host that is not one of this server's public URLs"
	case CodeStale:
		return "the signature is too old; the server's clock is at " + TimePath
	case CodeEarly:
		return "the signature is dated in the future; the server's clock is at " + TimePath
	case CodeBadSignature:
		return "the signature does not match the request"
	case CodeBadDigest:
		return "the body does not match its digest"
	case CodeReplay:
		return "this nonce has been used already"
	case CodeTooLarge:
		return "the body is too large"
	case CodeStoreUnavailable:
		return "the server cannot tell whether this request is new"
	case CodeOverloaded:
		return "the server has no room for this request"
	}
	return string(c)
}

// Known reports whether c is one of the guard's codes. Another server's problem
// document may hold anything in that member.
func (c Code) Known() bool { return c.Error() != string(c) }

// status returns the HTTP status that goes with the code.
func (c Code) status() int {
	switch c {
	case CodeReplay:
		return http.StatusConflict
	case CodeTooLarge:
		return http.StatusRequestEntityTooLarge
	case CodeStoreUnavailable, CodeOverloaded:
		return http.StatusServiceUnavailable
	}
	return http.StatusUnauthorized
}

// A Refusal is all that a client is told about a request that did not run.
type Refusal struct {
	Code   Code   `json:"code"`
	Detail string `json:"detail"`
}

func refuse(code Code, format string, args ...any) *Refusal {
	return &Refusal{code, fmt.Sprintf(format, args...)}
}

// refusalFor keeps the text of other errors, such as a store's address, from
// the client.
func refusalFor(err error) *Refusal {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	code, ok := errors.AsType[Code](err)
	if !ok {
		code = CodeStoreUnavailable
	}
	return &Refusal{code, code.Error()}
}

// Error returns the detail.
func (r *Refusal) Error() string { return r.Detail }

// Unwrap returns the code.
func (r *Refusal) Unwrap() error { return r.Code }

// Write answers a request with the refusal, as a problem document (RFC 9457).
func (r *Refusal) Write(w http.ResponseWriter) {
	status := r.Code.status()
	switch status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Signature")
	case http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	httpjson.Problem(w, status, string(r.Code), r.Detail)
}
