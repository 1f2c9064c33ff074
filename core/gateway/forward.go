package gateway

import (
	"io"
	"maps"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"unicode"

	"golang.org/x/net/http/httpguts"

	"github.com/trustbench/trustbench/security"
)

// IdentityHeader tells an [Upstream] the id of the key that signed a request.
// No client can set it.
const IdentityHeader = "Trustbench-Key-Id"

// forward makes the outgoing request the one that the guard checked, which
// means undoing what [httputil.ReverseProxy] has tidied.
func forward(r *httputil.ProxyRequest, to *url.URL) {
	in, out := r.In, r.Out
	out.URL = target(in, to)
	for _, name := range [...]string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto"} {
		if values, sent := in.Header[name]; sent && !httpguts.HeaderValuesContainsToken(in.Header["Connection"], name) {
			out.Header[name] = values
		}
	}
	// An upgraded connection would carry bytes that nobody signed.
	delete(out.Header, "Connection")
	delete(out.Header, "Upgrade")

	maps.DeleteFunc(out.Header, posesAsIdentity)
	maps.DeleteFunc(out.Trailer, posesAsIdentity)
	out.Header[IdentityHeader] = []string{security.KeyID(in.Context())}
	sendOnce(in, out)
}

// target returns a URL that net/http writes with the path and query that came on the wire.
func target(in *http.Request, to *url.URL) *url.URL {
	path, query, hasQuery := strings.Cut(in.RequestURI, "?")
	if in.URL.Scheme != "" && in.URL.Host != "" { // the absolute form, http://host/path
		_, rest, _ := strings.Cut(path, "//")
		_, rest, _ = strings.Cut(rest, "/")
		path = "/" + rest
	}
	u := &url.URL{Scheme: to.Scheme, Host: to.Host, RawQuery: query, ForceQuery: hasQuery}
	if !strings.HasPrefix(path, "//") {
		u.Opaque = path
		return u
	}
	// In Opaque these slashes would begin a host, and in Path a character such as |
	// would be escaped. With both, only the absolute form keeps the path.
	if u.Path, u.RawPath = in.URL.Path, path; u.EscapedPath() != path {
		u.Opaque = "//" + in.Host + path
	}
	return u
}

// posesAsIdentity reports whether a server could take a field for the
// [IdentityHeader]. Those in the CGI tradition read all punctuation alike.
func posesAsIdentity(name string, _ []string) bool {
	return len(name) == len(IdentityHeader) && strings.EqualFold(IdentityHeader, strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return c
		}
		return '-'
	}, name))
}

// sendOnce gives every request a body that net/http cannot rewind. It would send
// one without a body again if a reused connection broke, though the first may have run.
func sendOnce(in, out *http.Request) {
	if in.ContentLength != 0 {
		out.Body = in.Body // seen to be in memory, it goes out in one write with the header
		return
	}
	out.Body = io.NopCloser(strings.NewReader(""))
	out.TransferEncoding = []string{"identity"} // or the empty body would go as chunks
	if length, sent := in.Header["Content-Length"]; sent {
		out.Header["content-length"] = length //nolint:staticcheck // net/http leaves out the canonical spelling
	}
}
