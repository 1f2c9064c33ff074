package rules

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"
)

// A Request is what the rules can see of a live request or of a line of a
// trace. A field left at zero meets no condition.
type Request struct {
	Client      netip.Addr     // the peer, which may be a proxy
	Destination netip.AddrPort // where the request was received; either half may be zero
	Method      string
	Target      string      // as sent or logged: still escaped, with or without its query
	Host        string      // the Host header, which net/http keeps apart
	Header      http.Header // with canonical names; holds the cookies and X-Forwarded-For
	Key         string      // the id of the key whose signature was verified

	Columns []string // the names of a trace's columns
	Values  []string // this line's value in each
}

// FromHTTP describes a request that a server has received. The key is the id
// that the caller has verified, or empty: never one that the request only claims.
func FromHTTP(r *http.Request, key string) Request {
	request := Request{
		Client: ParseAddress(r.RemoteAddr), Method: r.Method, Target: r.URL.EscapedPath(),
		Host: r.Host, Header: r.Header, Key: key,
	}
	if local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); ok {
		request.Destination = local.AddrPort()
	}
	return request
}

// ParseAddress reads an address with or without a port. Anything else, such as
// a host's name, gives the zero address.
func ParseAddress(text string) netip.Addr {
	// Trying one form and then the other would allocate an error for most requests.
	switch {
	case text == "":
		return netip.Addr{}
	case text[0] == '[' || strings.Count(text, ":") == 1:
		withPort, _ := netip.ParseAddrPort(text)
		return withPort.Addr()
	}
	address, _ := netip.ParseAddr(text)
	return address
}

// value returns what the request has in a column, or nothing.
func (r *Request) value(column string) string {
	i := slices.IndexFunc(r.Columns, func(name string) bool { return strings.EqualFold(name, column) })
	if i < 0 || i >= len(r.Values) {
		return ""
	}
	return r.Values[i]
}

// examined is a request, and what is worked out from it once for all rules.
type examined struct {
	*Request
	origin netip.Addr
	path   string // cleaned on first use
}

func (r *Rules) examine(request *Request) examined {
	return examined{Request: request, origin: r.Origin(request)}
}

// Forwarded returns the client that a rule on addresses sees, if that is not
// the peer: the peer is then one of the file's proxies, and has named another.
func (r *Rules) Forwarded(received *http.Request) (client netip.Addr, ok bool) {
	if len(r.proxies) == 0 {
		return client, false
	}
	request := Request{Client: ParseAddress(received.RemoteAddr), Header: received.Header}
	client = r.Origin(&request)
	return client.Unmap().WithZone(""), client.IsValid() && client != request.Client
}

// Origin returns the address of the client behind any listed proxies. Each proxy
// appends its peer to X-Forwarded-For, so the list is read from the right: all
// that stands before the first stranger is that stranger's own claim.
func (r *Rules) Origin(request *Request) netip.Addr {
	origin := request.Client
	if !r.proxies.contains(origin) {
		return origin
	}
	for _, hops := range slices.Backward(request.Header["X-Forwarded-For"]) {
		for comma := len(hops); comma >= 0; {
			hops = hops[:comma]
			comma = strings.LastIndexByte(hops, ',')
			if origin = ParseAddress(strings.TrimSpace(hops[comma+1:])); !r.proxies.contains(origin) {
				return origin
			}
		}
	}
	return origin
}

func (e *examined) cleanedPath() string {
	if e.path == "" {
		e.path = cleanPath(e.Target)
	}
	return e.path
}

// cleanPath returns the path that a target names, so that "/pay/../report"
// cannot borrow the level of "/pay/**". It is empty if the target names none.
func cleanPath(target string) string {
	if !strings.HasPrefix(target, "/") {
		full, err := url.Parse(target)
		if err != nil || full.Host == "" {
			return ""
		}
		return path.Clean("/" + full.Path)
	}
	target, _, _ = strings.Cut(target, "?")
	return path.Clean(unescape(target))
}

// unescape decodes a path's % escapes, unless one is malformed.
func unescape(escaped string) string {
	if plain, err := url.PathUnescape(escaped); err == nil {
		return plain
	}
	return escaped
}
