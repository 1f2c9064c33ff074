package interop

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/security"
)

// A call is one request, described so that either language can make it.
type call struct {
	Method   string   `json:"method"`
	Scheme   string   `json:"scheme"` // http goes over HTTP/1.1, and https over HTTP/2
	Host     string   `json:"host"`
	Target   string   `json:"target"`
	Body     string   `json:"body"`
	Streamed bool     `json:"streamed"` // the body's length is not declared: chunked, in HTTP/1.1
	KeyID    string   `json:"keyId"`
	Fields   []string `json:"fields"`  // what a peer's signature covers
	Address  string   `json:"address"` // where to connect, whatever the host
}

// addresses holds a server's address for each scheme.
type addresses map[string]string

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// echo answers with what arrived, so that a case proves the form it claims to.
func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // a short body fails the comparison
	fmt.Fprint(w, describe(r.Proto, r.ContentLength < 0 && len(body) > 0, r.RequestURI, string(body)))
}

func describe(protocol string, streamed bool, target, body string) string {
	framing := "sized"
	if streamed {
		framing = "streamed"
	}
	return strings.Join([]string{protocol, framing, target, body}, " ")
}

// echoed is the answer to c when it is admitted.
func (c call) echoed() string {
	protocol := map[string]string{"http": "HTTP/1.1", "https": "HTTP/2.0"}[c.Scheme]
	return describe(protocol, c.Streamed, cmp.Or(c.Target, "/"), c.Body)
}

func (c call) request(t *testing.T) *http.Request {
	r, err := http.NewRequestWithContext(t.Context(), c.Method, c.Scheme+"://"+c.Host+c.Target, strings.NewReader(c.Body))
	check(t, err)
	if c.Body != "" {
		r.Header.Set("Content-Type", "text/plain")
	}
	return r
}

// serve runs handler on both schemes. All test servers share one certificate,
// so the secure one also stands for the others.
func serve(t *testing.T, handler http.Handler) (addresses, *httptest.Server) {
	plain, secure := httptest.NewServer(handler), httptest.NewUnstartedServer(handler)
	secure.EnableHTTP2 = true
	secure.StartTLS()
	t.Cleanup(plain.Close)
	t.Cleanup(secure.Close)
	return addresses{"http": plain.Listener.Addr().String(), "https": secure.Listener.Addr().String()}, secure
}

// A wire carries one call to its address, in its framing.
type wire struct {
	call
	trusted *httptest.Server
}

func (w wire) RoundTrip(r *http.Request) (*http.Response, error) {
	transport := w.trusted.Client().Transport.(*http.Transport).Clone()
	transport.DisableKeepAlives = true
	transport.TLSClientConfig.ServerName = "127.0.0.1"
	transport.DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, w.Address)
	}
	if w.Streamed {
		r = r.Clone(r.Context())
		r.ContentLength = -1
	}
	return transport.RoundTrip(r)
}

// send returns the body of the answer to a request that a peer signed.
func (w wire) send(t *testing.T, r *http.Request) string {
	response, err := w.RoundTrip(r)
	check(t, err)
	defer response.Body.Close()
	return text(t, response.Body)
}

// sendOurs is send for a request that package security signed.
func (w wire) sendOurs(t *testing.T, signed *security.SignedRequest) string {
	response, err := signed.Send(t.Context(), w)
	check(t, err)
	defer response.Body.Close()
	return text(t, response.Body)
}

func text(t *testing.T, body io.Reader) string {
	data, err := io.ReadAll(body)
	check(t, err)
	return string(data)
}
