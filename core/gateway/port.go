package gateway

import (
	"crypto/tls"
	"errors"
	"log"
	"net"
	"net/http"
	"time"
)

// A client that is slower or wordier than this is cut off, so that it cannot
// hold a connection or memory for long.
const (
	headerTimeout  = 5 * time.Second
	idleTimeout    = time.Minute
	maxHeaderBytes = 64 << 10
)

// A port is an HTTP server on one listener, with the limits that strangers call for.
type port struct {
	url      string
	listener net.Listener
	server   *http.Server
	stopped  chan struct{}
	err      error // why it stopped, unless it was asked to; set before stopped is closed
}

// newPort speaks plain HTTP if secure is nil. The timeout is for reading a request, and for writing its reply.
func newPort(on net.Listener, secure *tls.Config, h http.Handler, timeout time.Duration, complaints *log.Logger) *port {
	limiter := &headerLimiter{Listener: on, free: headerBudget}
	p := &port{url: localURL(on.Addr(), secure != nil), listener: limiter, stopped: make(chan struct{})}
	if secure != nil {
		p.listener = tls.NewListener(limiter, secure)
	}
	p.server = &http.Server{
		Handler:           h,
		ConnContext:       withConn,
		ConnState:         limiter.track,
		ReadHeaderTimeout: min(headerTimeout, timeout),
		ReadTimeout:       timeout,
		WriteTimeout:      timeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          complaints,
	}
	return p
}

func (p *port) serve() {
	defer close(p.stopped)
	if err := p.server.Serve(p.listener); !errors.Is(err, http.ErrServerClosed) {
		p.err = err
	}
}

// close cuts off every connection, and returns why the port had stopped by itself, if it had.
func (p *port) close() error {
	_ = p.server.Close()
	<-p.stopped
	return p.err
}

// localURL names loopback for a server on every interface, since "[::]" is no
// address to send to.
func localURL(addr net.Addr, secure bool) string {
	if tcp, ok := addr.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		addr = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: tcp.Port}
	}
	if secure {
		return "https://" + addr.String()
	}
	return "http://" + addr.String()
}
