// Package gateway is the server that guards a service: a replay [Guard], then a
// [Queue], then the user's own [Upstream]. Start at [Start], which runs one on a listener.
package gateway

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/security"
)

// A client that is slower or wordier than this is cut off, so that it cannot
// hold a connection or memory for long.
const (
	headerTimeout        = 5 * time.Second
	defaultClientTimeout = time.Minute
	idleTimeout          = time.Minute
	maxHeaderBytes       = 64 << 10
)

const defaultDrain = 15 * time.Second

var (
	errLoopbackOnly = errors.New("the schemes paper and off let replays through, so they listen only on loopback, " +
		"such as 127.0.0.1")
	errNoUpstream = errors.New("the schemes paper and off let replays through, so they guard only the demo bank, " +
		"never an upstream")
)

// Config configures a [Server]. Guard, Queue and Log are required, and either Upstream or Handler.
type Config struct {
	Guard Guard
	Queue *Queue
	Log   io.Writer // takes JSON lines: one for each request, and the server's own events

	Upstream    *Upstream        // runs the requests
	Handler     http.Handler     // runs them within this program, if there is no upstream
	Certificate *tls.Certificate // by default the server speaks plain HTTP
	Store       *LoggedStore     // the guard's, if its outages are to be logged

	// ClientTimeout is how long a client may take to send a request, or to take
	// the next part of a reply; by default a minute.
	ClientTimeout time.Duration
	// SlowReaders is how many replies may go on without a worker, because their
	// clients read slowly; by default [DefaultSlowReaders].
	SlowReaders int
	// Drain is how long [Server.Close] waits for requests; by default 15 s.
	Drain time.Duration
}

// Server answers HTTP requests: the guard checks each, those that pass wait in
// the queue, and the upstream or the handler runs them.
type Server struct {
	url     string
	proxy   *proxy // nil unless there is an upstream
	health  health
	drain   time.Duration
	lines   logBuffer
	log     *slog.Logger
	http    *http.Server
	stopped chan struct{}
	err     error // why it stopped; set before stopped is closed
}

// Start serves on listener, which it takes over. Only the standard guard may
// face a network or stand before an upstream.
func Start(listener net.Listener, c Config) (*Server, error) {
	s, err := newServer(listener.Addr(), c)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	limiter := &headerLimiter{Listener: listener, free: headerBudget}
	s.http.ConnState, listener = limiter.track, limiter
	if c.Certificate != nil { // offers no HTTP/2, whose streams the limiter could not count
		secure := &tls.Config{Certificates: []tls.Certificate{*c.Certificate}, NextProtos: []string{"http/1.1"}}
		listener = tls.NewListener(limiter, secure)
	}
	s.log.Info("listening", "url", s.url)
	go func() {
		defer close(s.stopped)
		if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			s.err = err
		}
	}()
	return s, nil
}

func newServer(addr net.Addr, c Config) (*Server, error) {
	s := &Server{
		url: localURL(addr, c.Certificate != nil), drain: cmp.Or(c.Drain, defaultDrain),
		lines: logBuffer{out: c.Log}, stopped: make(chan struct{}),
	}
	switch guard, standard := c.Guard.(*security.Guard); {
	case standard:
		s.health.storeReady = guard.Ready
	case c.Upstream != nil:
		return nil, errNoUpstream
	case !onLoopback(addr):
		return nil, errLoopbackOnly
	}
	s.log = NewLog(&s.lines)
	if c.Store != nil {
		c.Store.log = s.log
	}
	complaints := slog.NewLogLogger(s.log.Handler(), slog.LevelWarn)
	service := c.Handler
	if c.Upstream != nil {
		s.proxy = newProxy(c.Upstream, complaints)
		service = s.proxy
	}
	timeout := cmp.Or(c.ClientTimeout, defaultClientTimeout)
	open := &readers{slow: cmp.Or(c.SlowReaders, DefaultSlowReaders), workers: c.Queue.workers, open: make(map[*reply]net.Conn)}
	admitted := noteSigner(c.Queue.Wrap(open.wrap(service)))
	s.http = &http.Server{
		Handler:           logged(s.log.Handler(), timeout, s.health.wrap(c.Guard.Wrap(admitted))),
		ConnContext:       withConn,
		ReadHeaderTimeout: min(headerTimeout, timeout),
		ReadTimeout:       timeout,
		WriteTimeout:      timeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          complaints,
	}
	return s, nil
}

func onLoopback(addr net.Addr) bool {
	tcp, ok := addr.(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback()
}

// URL returns where a client on this machine reaches the server.
func (s *Server) URL() string { return s.url }

// Stopped is closed once the server takes no more connections. If that was not
// asked for, [Server.Close] returns the cause.
func (s *Server) Stopped() <-chan struct{} { return s.stopped }

// Close takes no new request, and lets those that are queued or running finish.
// Meanwhile the health check says that the server is draining.
func (s *Server) Close() error {
	defer s.lines.finish()
	ctx, cancel := context.WithTimeout(context.Background(), s.drain)
	defer cancel()
	s.log.Info("draining")
	s.health.drain(s.drain)
	if s.http.Shutdown(ctx) != nil {
		s.log.Warn("cutting off the requests that outlasted the drain")
		_ = s.http.Close()
	}
	<-s.stopped
	s.log.Info("stopped")
	if s.proxy != nil {
		s.proxy.close()
	}
	return s.err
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
