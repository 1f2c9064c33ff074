// Package gateway is a server in three parts: the replay guard, then a [Queue],
// then the demo bank or the user's own [Upstream]. [Start] runs one on a listener,
// as the serve command does, and [Embedded] is the one that lasts for a sitting.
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

	"github.com/trustbench/trustbench/core/gateway/bank"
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
	errLoopbackOnly = errors.New("the schemes paper and off let replays through, so they listen only on loopback, such as 127.0.0.1")
	errBankOnly     = errors.New("the schemes paper and off let replays through, so they guard only the demo bank, never an upstream")
)

// Config configures a [Server]. Guard, Queue, Now and Log are required.
type Config struct {
	Guard Guard
	Queue *Queue
	Now   func() time.Time
	Log   io.Writer // takes JSON lines: one for each request, and the server's own events

	Upstream    *Upstream        // by default the demo bank
	Dir         string           // holds the bank's scratch folder; by default the temporary folder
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

// A service is what runs the requests.
type service interface {
	http.Handler
	io.Closer
}

// Server answers HTTP requests: the guard checks each, those that pass wait in
// the queue, and the bank or the upstream runs them.
type Server struct {
	url     string
	service service
	bank    *bank.Bank // the service, unless there is an upstream
	door    door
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
	waiting := &lobby{Listener: listener, room: lobbyRoom}
	s.http.ConnState, listener = waiting.track, waiting
	if c.Certificate != nil { // offers no HTTP/2, whose streams the lobby could not count
		listener = tls.NewListener(waiting, &tls.Config{Certificates: []tls.Certificate{*c.Certificate}, NextProtos: []string{"http/1.1"}})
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
		s.door.storeReady = guard.Ready
	case c.Upstream != nil:
		return nil, errBankOnly
	case !onLoopback(addr):
		return nil, errLoopbackOnly
	}
	s.log = NewLog(&s.lines)
	if c.Store != nil {
		c.Store.log = s.log
	}
	complaints := slog.NewLogLogger(s.log.Handler(), slog.LevelWarn)
	if c.Upstream != nil {
		s.service = newProxy(c.Upstream, complaints)
	} else {
		accounts, err := bank.Open(c.Dir, c.Now)
		if err != nil {
			return nil, err
		}
		s.service, s.bank = accounts, accounts
	}
	patience := cmp.Or(c.ClientTimeout, defaultClientTimeout)
	open := &readers{slow: cmp.Or(c.SlowReaders, DefaultSlowReaders), workers: c.Queue.workers, open: make(map[*reply]net.Conn)}
	admitted := noteSigner(c.Queue.Wrap(open.wrap(s.service)))
	s.http = &http.Server{
		Handler:           logged(s.log.Handler(), patience, s.door.wrap(c.Guard.Wrap(admitted))),
		ConnContext:       withConn,
		ReadHeaderTimeout: min(headerTimeout, patience),
		ReadTimeout:       patience,
		WriteTimeout:      patience,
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

// Close takes no new request, lets those that are queued or running finish, and
// removes the bank. Meanwhile the health check says that the server is draining.
func (s *Server) Close() error {
	defer s.lines.finish()
	ctx, cancel := context.WithTimeout(context.Background(), s.drain)
	defer cancel()
	s.log.Info("draining")
	s.door.drain(s.drain)
	if s.http.Shutdown(ctx) != nil {
		s.log.Warn("cutting off the requests that outlasted the drain")
		_ = s.http.Close()
	}
	<-s.stopped
	s.log.Info("stopped")
	return errors.Join(s.err, s.service.Close())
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
