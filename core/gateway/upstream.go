package gateway

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log"
	"math"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/trustbench/trustbench/internal/httpjson"
)

const (
	// idleUpstream is shorter than common servers keep an idle connection. A
	// request that met one as it closed would fail, since none is sent twice.
	idleUpstream = time.Second
	// flushPause is the longest that a part of a reply waits for the next.
	flushPause       = 20 * time.Millisecond
	handshakeTimeout = 10 * time.Second
	maxReplyHeader   = 256 << 10
	copyBufferSize   = 32 << 10
)

// The codes with which a client is told that the upstream gave no reply.
const (
	codeUnreachable = "upstream-unreachable"
	codeFailed      = "upstream-failed"
	codeTimeout     = "upstream-timeout"
)

var errUnreachable = errors.New("connecting")

// Upstream is the user's own service, which a [Server] guards.
type Upstream struct {
	URL     *url.URL // see [ParseUpstream]
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
	Roots   *x509.CertPool // whom to trust for HTTPS; nil for the system's authorities
	Timeout time.Duration  // for a reply to begin, and for each silence in one; 0 means no limit
}

// ParseUpstream reads a service's address. Its error never repeats the text,
// which may hold a password.
func ParseUpstream(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") ||
		u.Hostname() == "" || u.User != nil || u.RequestURI() != "/" {
		return nil, errors.New("it must be a scheme and a host alone, such as http://127.0.0.1:3000, since requests " +
			"keep their own paths")
	}
	return u, nil
}

// A proxy passes requests to an [Upstream], and streams its replies back.
type proxy struct {
	relay     httputil.ReverseProxy // but for its Transport, which is a [call]
	transport *http.Transport
	timeout   time.Duration
	life      context.Context // of every call
	stop      context.CancelCauseFunc
}

func newProxy(u *Upstream, complaints *log.Logger) *proxy {
	transport := &http.Transport{
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := u.Dial(ctx, network, address)
			if err != nil {
				return nil, fmt.Errorf("%w: %w", errUnreachable, err)
			}
			return conn, nil
		},
		Protocols:              new(http.Protocols),
		TLSClientConfig:        &tls.Config{RootCAs: u.Roots},
		TLSHandshakeTimeout:    handshakeTimeout,
		MaxResponseHeaderBytes: maxReplyHeader,
		DisableCompression:     true,
		MaxIdleConnsPerHost:    math.MaxInt, // the workers bound them
		IdleConnTimeout:        idleUpstream,
	}
	transport.Protocols.SetHTTP1(true) // HTTP/2 resends in more cases, and those cannot be turned off
	p := &proxy{transport: transport, timeout: cmp.Or(u.Timeout, noLimit), relay: httputil.ReverseProxy{
		Rewrite:       func(r *httputil.ProxyRequest) { forward(r, u.URL) },
		FlushInterval: flushPause,
		BufferPool:    &bufferPool{sync.Pool{New: func() any { return new([copyBufferSize]byte) }}},
		ErrorHandler:  upstreamFailed,
		ErrorLog:      complaints,
	}}
	p.life, p.stop = context.WithCancelCause(context.Background())
	return p
}

// ServeHTTP implements [http.Handler].
func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	call, free := newCall(p.life, p.transport, p.timeout, replyOf(w))
	defer free()
	relay := p.relay
	relay.Transport = call
	relay.ServeHTTP(w, r)
}

// close ends the calls under way, and the connections that are kept for later ones.
func (p *proxy) close() {
	p.stop(errStopped)
	p.transport.CloseIdleConnections()
}

// upstreamFailed tells the client whether its request may have run, and only the log why.
func upstreamFailed(w http.ResponseWriter, _ *http.Request, cause error) {
	const mayHaveRun = "; the request may have run"
	status, code, detail := http.StatusBadGateway, codeFailed, "the service gave no reply"+mayHaveRun
	if errors.Is(cause, errUnreachable) {
		code, detail = codeUnreachable, "the service cannot be reached; the request did not run, and must be "+
			"signed again to be retried"
	} else if errors.Is(cause, errSilent) {
		status, code, detail = http.StatusGatewayTimeout, codeTimeout, "the service did not reply in time"+mayHaveRun
	}
	answer := replyOf(w)
	answer.cause, answer.failed = cause, true
	httpjson.Problem(w, status, code, detail)
}

// A bufferPool spares each reply a buffer of its own.
type bufferPool struct{ pool sync.Pool }

// Get implements [httputil.BufferPool].
func (p *bufferPool) Get() []byte { return p.pool.Get().(*[copyBufferSize]byte)[:] }

// Put implements [httputil.BufferPool].
func (p *bufferPool) Put(b []byte) { p.pool.Put((*[copyBufferSize]byte)(b)) }
