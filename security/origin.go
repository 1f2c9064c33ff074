package security

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/trustbench/trustbench/security/internal/httpsig"
)

// An origin is a scheme with an authority in its normal form.
type origin struct{ scheme, authority string }

func newOrigin(scheme, host string) origin {
	return origin{scheme, httpsig.Authority(scheme, host)}
}

func parseOrigins(urls []string) ([]origin, error) {
	var origins []origin
	for _, text := range urls {
		u, err := url.Parse(strings.TrimSpace(text))
		if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "" ||
			u.User != nil || u.RequestURI() != "/" {
			return nil, fmt.Errorf("public URL %q must be a scheme and a host alone, like https://api.example.com",
				text)
		}
		host, err := httpguts.PunycodeHostPort(u.Host)
		if err != nil {
			return nil, fmt.Errorf("public URL %q: %w", text, err)
		}
		origins = append(origins, newOrigin(u.Scheme, host))
	}
	return origins, nil
}

// addressee returns the origin that a request is addressed to, if it is one of
// the server's own.
func addressee(r *http.Request, own []origin) (found origin, ok bool) {
	scheme := "http"
	if r.TLS != nil {
		scheme = "https"
	}
	direct := newOrigin(scheme, r.Host)
	if len(own) == 0 {
		return direct, arrivedAt(r, direct)
	}
	for _, o := range own {
		if o == direct {
			return o, true
		}
		// Behind a proxy, the client's scheme need not be the connection's.
		if o == newOrigin(o.scheme, r.Host) {
			found, ok = o, true
		}
	}
	return found, ok
}

// arrivedAt reports whether o names the server's end of the connection.
func arrivedAt(r *http.Request, o origin) bool {
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	if !ok {
		return false
	}
	return o == newOrigin(o.scheme, local.String()) ||
		local.IP.IsLoopback() && o == newOrigin(o.scheme, "localhost:"+strconv.Itoa(local.Port))
}
