// Package mask hides what may be secret in an HTTP request, and leaves its
// outline readable. No list of secret names can be complete, so every value is
// hidden but for a few that are known to be harmless. Start at [Policy].
// [PrivateKeys] and [Message] are for text that is not a request.
package mask

import (
	"net/http"
	"strings"
)

// Hidden stands in for a value of any length.
const Hidden = "****"

// Policy says how much of a request is hidden. Each hides private keys, and
// masking twice changes nothing more.
type Policy int

const (
	// Foreign is for a request to any host but the embedded server. It hides
	// the values of the headers, query and body, and tokens in the path.
	Foreign Policy = iota
	// Saved is for a request to the embedded server in a saved scenario, which
	// must still run. It hides the values of the headers.
	Saved
	// Embedded is for any other request to the embedded server. It hides the
	// headers that HTTP defines as credentials, which the demo bank never reads.
	Embedded
)

// Header returns a masked copy.
func (p Policy) Header(header http.Header) http.Header {
	header = header.Clone()
	for name, values := range header {
		for i, value := range values {
			values[i] = p.headerValue(name, value)
		}
	}
	return header
}

// HeaderLine masks "Name: value". Any other line is hidden whole, but for curl's
// way to write an empty header, "Name;".
func (p Policy) HeaderLine(line string) string {
	name, rest, found := strings.Cut(line, ":")
	if !found {
		if name, empty := strings.CutSuffix(strings.TrimSpace(line), ";"); empty && !isToken(name) {
			return line
		}
		return hide(strings.TrimSpace(line))
	}
	if strings.ContainsAny(strings.TrimSpace(name), " \t") { // the colon was left out, and this one is in the value
		return Hidden
	}
	value := strings.TrimLeft(rest, " \t")
	return line[:len(line)-len(value)] + p.headerValue(strings.TrimSpace(name), value)
}

// Harmless reports whether a header's value is known to hold no secret.
func Harmless(name string) bool {
	switch http.CanonicalHeaderKey(name) {
	case "Accept", "Accept-Charset", "Accept-Encoding", "Accept-Language", "Cache-Control", "Connection",
		"Content-Encoding", "Content-Language", "Content-Length", "Content-Type", "Host", "Transfer-Encoding",
		"User-Agent":
		return true
	}
	return false
}

func (p Policy) headerValue(name, value string) string {
	name = http.CanonicalHeaderKey(name)
	credential := name == "Authorization" || name == "Proxy-Authorization" || name == "Cookie"
	shown := Harmless(name) || p == Embedded && !credential
	if !shown || strings.ContainsAny(value, "\r\n") { // a second line would be another header
		return hide(value)
	}
	return PrivateKeys(value)
}

// hide leaves an empty value as it is, since stars would say that there is one.
func hide(value string) string {
	if value == "" {
		return ""
	}
	return Hidden
}
