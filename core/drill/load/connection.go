package load

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"math"
	"net"
	"net/http"
	"net/url"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/trustbench/trustbench/security"
)

const (
	answerTimeout  = 10 * time.Second
	maxHeaderBytes = 256 << 10
)

// connection speaks HTTP/1.1 from its caller's goroutine. An [http.Transport]
// hands each request to two more, which takes CPU from a server on the same machine.
type connection struct {
	dial  func(ctx context.Context, network, address string) (net.Conn, error)
	roots *x509.CertPool

	conn    net.Conn // nil while there is none
	unwatch func() bool
	budget  io.LimitedReader
	reader  *bufio.Reader
	writer  *bufio.Writer
}

// exchange sends a request once, and reads all of its answer.
func (c *connection) exchange(ctx context.Context, request *security.SignedRequest) (status int, err error) {
	response, err := request.Send(ctx, c)
	if err != nil {
		c.hangUp()
		return 0, err
	}
	defer response.Body.Close()
	if _, err = io.Copy(io.Discard, response.Body); err != nil || response.Close {
		c.hangUp()
	}
	return response.StatusCode, err
}

// RoundTrip implements [http.RoundTripper].
func (c *connection) RoundTrip(r *http.Request) (*http.Response, error) {
	if c.conn == nil {
		if err := c.connect(r.Context(), r.URL); err != nil {
			return nil, err
		}
	}
	if err := c.conn.SetDeadline(time.Now().Add(answerTimeout)); err != nil {
		return nil, err
	}
	if r.ContentLength == 0 {
		r.Body = nil // it is there only to stop a Transport from resending
	}
	// A server may refuse a large body and hang up, and that is still an answer.
	unsent := cmp.Or(r.Write(c.writer), c.writer.Flush())
	response, err := c.readHeader(r)
	if err != nil {
		return nil, cmp.Or(unsent, err)
	}
	response.Close = response.Close || unsent != nil
	return response, nil
}

// readHeader skips interim answers, such as 100 Continue.
func (c *connection) readHeader(r *http.Request) (*http.Response, error) {
	c.budget.N = maxHeaderBytes
	for {
		response, err := http.ReadResponse(c.reader, r)
		if err != nil || response.StatusCode >= http.StatusOK {
			c.budget.N = math.MaxInt64
			return response, err
		}
	}
}

func (c *connection) connect(ctx context.Context, to *url.URL) error {
	secure, port := to.Scheme == "https", "80"
	if secure {
		port = "443"
	}
	host, err := httpguts.PunycodeHostPort(to.Hostname())
	if err != nil {
		return err
	}
	plain, err := c.dial(ctx, "tcp", net.JoinHostPort(host, cmp.Or(to.Port(), port)))
	if err != nil {
		return err
	}
	c.conn, c.unwatch = plain, context.AfterFunc(ctx, func() { plain.Close() })
	if secure {
		c.conn = tls.Client(plain, &tls.Config{ServerName: host, RootCAs: c.roots})
	}
	c.budget.R = c.conn
	c.reader, c.writer = bufio.NewReader(&c.budget), bufio.NewWriter(c.conn)
	return nil
}

func (c *connection) hangUp() {
	if c.conn != nil {
		c.unwatch()
		c.conn.Close()
		c.conn = nil
	}
}
