// Package gateway is the server that guards a service: a replay [Guard], then a
// [Queue], then the user's own [Upstream]. Start at [Start], which runs one on a listener.
package gateway

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/core/gateway/metrics"
	"github.com/trustbench/trustbench/security"
)

const (
	defaultClientTimeout = time.Minute
	defaultDrain         = 15 * time.Second
	metricsTimeout       = 30 * time.Second
)

var (
	errLoopbackOnly = errors.New("schemes other than standard let replays through, so they listen only on loopback, " +
		"such as 127.0.0.1")
	errNoUpstream = errors.New("schemes other than standard let replays through, so they guard only the demo bank, " +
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
	Metrics     net.Listener     // where to serve Prometheus metrics; by default none are kept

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
	front   *port
	metrics *port  // nil unless they are served
	proxy   *proxy // nil unless there is an upstream
	inForce inForce
	health  health
	drain   time.Duration
	lines   logBuffer
	log     *slog.Logger
}

// Start serves on listener, which it takes over, as it does [Config.Metrics].
// Only the standard guard may face a network or stand before an upstream.
func Start(listener net.Listener, c Config) (*Server, error) {
	guard, standard := c.Guard.(*security.Guard)
	switch {
	case standard:
	case c.Upstream != nil:
		return nil, errors.Join(errNoUpstream, closeListeners(listener, c.Metrics))
	case !onLoopback(listener.Addr()):
		return nil, errors.Join(errLoopbackOnly, closeListeners(listener, c.Metrics))
	}
	s := &Server{drain: cmp.Or(c.Drain, defaultDrain), lines: logBuffer{out: c.Log}}
	s.log = newLog(&s.lines)
	s.inForce.guard, s.inForce.queue, s.inForce.log = guard, c.Queue, s.log
	if standard {
		s.health.storeReady = guard.Ready
		s.inForce.warnOfKeys(security.UseOf(guard.Keys()))
	}
	if c.Store != nil {
		c.Store.log = s.log
	}
	var secure *tls.Config
	if c.Certificate != nil { // offers no HTTP/2, whose streams the limiter could not count
		s.inForce.certificate.Store(c.Certificate)
		secure = &tls.Config{GetCertificate: s.inForce.getCertificate, NextProtos: []string{"http/1.1"}}
	}
	complaints := slog.NewLogLogger(s.log.Handler(), slog.LevelWarn)
	if c.Metrics != nil {
		s.inForce.recorder = metrics.NewRecorder(s.state, problemCodes())
		s.metrics = newPort(c.Metrics, nil, s.inForce.recorder.Handler(complaints), metricsTimeout, complaints)
		go s.metrics.serve()
	}
	timeout := cmp.Or(c.ClientTimeout, defaultClientTimeout)
	s.front = newPort(listener, secure, s.stages(c, timeout, complaints), timeout, complaints)
	s.log.Info("listening", "url", s.URL())
	go s.front.serve()
	return s, nil
}

// stages puts together the handlers that a request passes, from the last to the first.
func (s *Server) stages(c Config, timeout time.Duration, complaints *log.Logger) http.Handler {
	service := c.Handler
	if c.Upstream != nil {
		s.proxy = newProxy(c.Upstream, complaints)
		service = s.proxy
	}
	open := &readers{
		slow: cmp.Or(c.SlowReaders, DefaultSlowReaders), workers: c.Queue.workers, open: make(map[*reply]net.Conn),
	}
	observer := &observer{log: s.log.Handler(), queue: c.Queue, recorder: s.inForce.recorder}
	admitted := noteSigner(c.Queue.Wrap(open.wrap(observer.wrapService(service))))
	return observer.wrap(timeout, s.health.wrap(c.Guard.Wrap(admitted)))
}

func closeListeners(front, metrics net.Listener) error {
	if metrics == nil {
		return front.Close()
	}
	return errors.Join(front.Close(), metrics.Close())
}

func onLoopback(addr net.Addr) bool {
	tcp, ok := addr.(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback()
}

// URL returns where a client on this machine reaches the server.
func (s *Server) URL() string { return s.front.url }

// MetricsURL returns where a client on this machine reads the metrics, if they are served.
func (s *Server) MetricsURL() string {
	if s.metrics == nil {
		return ""
	}
	return s.metrics.url + metrics.Path
}

// state is what a scrape tells beside the counts of the recorder.
func (s *Server) state() metrics.State {
	state := metrics.State{
		StoreUp: s.health.probe(context.Background()) == nil, // first, since it may take a while
		Queue:   s.inForce.queue.state(), CertificateExpires: s.inForce.expiry(),
	}
	if guard := s.inForce.guard; guard != nil {
		state.Keys = len(security.UseOf(guard.Keys()).Known)
	}
	return state
}

// Stopped is closed once the server takes no more connections. If that was not
// asked for, [Server.Close] returns the cause.
func (s *Server) Stopped() <-chan struct{} { return s.front.stopped }

// Close takes no new request, and lets those that are queued or running finish.
// Meanwhile the health check says that the server is draining, and the metrics go on.
func (s *Server) Close() error {
	defer s.lines.finish()
	ctx, cancel := context.WithTimeout(context.Background(), s.drain)
	defer cancel()
	s.log.Info("draining")
	s.health.drain(s.drain)
	if s.front.server.Shutdown(ctx) != nil {
		s.log.Warn("cutting off the requests that outlasted the drain")
	}
	err := s.front.close()
	if s.metrics != nil {
		err = errors.Join(err, s.metrics.close())
	}
	s.log.Info("stopped")
	if s.proxy != nil {
		s.proxy.close()
	}
	return err
}
