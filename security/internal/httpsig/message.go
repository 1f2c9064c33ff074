// Package httpsig is the wire format of HTTP Message Signatures (RFC 9421) and
// of Content-Digest (RFC 9530). It holds no keys and no policy: package
// security decides what a signature must cover and when it is too old.
//
// A verifier calls [Find], then checks the signature's value over
// [Signature.Base]. A signer calls [New], signs the same base, and calls
// [Signature.Attach].
package httpsig

import (
	"cmp"
	"errors"
	"net/http"
	"strings"
)

// A Message is a request or a response as it was on the wire.
type Message struct {
	Method  string
	Scheme  string // "http" or "https"
	Host    string // the Host field, or HTTP/2's :authority
	Target  string // the request target, neither decoded nor cleaned
	Status  int    // zero in a request
	Header  http.Header
	Trailer http.Header

	// LiteralHost puts Host in @target-uri as it is, not in its normal form.
	// RFC 9421 prescribes the normal form only for @authority, and signers differ.
	LiteralHost bool
}

// FromRequest describes a request that a server received or a client will
// send. The scheme is the one the client uses, which a server behind a TLS
// terminator cannot see for itself.
func FromRequest(r *http.Request, scheme string) Message {
	target := r.RequestURI
	if target == "" {
		target = r.URL.RequestURI()
	}
	return Message{
		Method:  cmp.Or(r.Method, http.MethodGet),
		Scheme:  scheme,
		Host:    cmp.Or(r.Host, r.URL.Host),
		Target:  target,
		Header:  r.Header,
		Trailer: r.Trailer,
	}
}

// Authority returns host in lower case and without the scheme's default port.
func Authority(scheme, host string) string {
	port := ":80"
	if scheme == "https" {
		port = ":443"
	}
	return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(host), port), ":")
}

// HasQuery reports whether anything follows a question mark in the target.
func (m *Message) HasQuery() bool {
	_, query, _ := strings.Cut(m.Target, "?")
	return query != ""
}

// originForm returns the path and query of the target. The targets of CONNECT
// and "OPTIONS *" have none, and must not pass for the root.
func (m *Message) originForm() (string, error) {
	if strings.HasPrefix(m.Target, "/") {
		return m.Target, nil
	}
	scheme, rest, _ := strings.Cut(m.Target, "://")
	if !strings.EqualFold(scheme, "http") && !strings.EqualFold(scheme, "https") {
		return "", errors.New("the request target has no path")
	}
	end := strings.IndexAny(rest, "/?")
	if end < 0 {
		return "/", nil
	}
	return "/" + strings.TrimPrefix(rest[end:], "/"), nil
}
