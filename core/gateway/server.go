// Package gateway is the server that the Requests lab talks to: the replay
// guard, then a [Queue], then the demo bank. [Start] runs one on a listener, as
// the serve command does, and [Embedded] is the one that lasts for a sitting.
package gateway

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9/logging"

	"github.com/trustbench/trustbench/core/gateway/bank"
	"github.com/trustbench/trustbench/security"
)

// A client that is slower or wordier than this is cut off, so that it cannot
// hold a connection or memory for long.
const (
	headerTimeout  = 5 * time.Second
	requestTimeout = time.Minute
	idleTimeout    = time.Minute
	maxHeaderBytes = 64 << 10
)

// drainTimeout is how long a closing server waits for the requests it has begun.
const drainTimeout = 15 * time.Second

// go-redis has one logger for the whole process, which writes to standard error
// each failure that it also returns. The user is told once, by the caller.
func init() { logging.Disable() }

var errLoopbackOnly = errors.New("the schemes paper and off let replays through, so they listen only on loopback, such as 127.0.0.1")

// Config configures a [Server]. All but Dir is required.
type Config struct {
	Guard Guard
	Queue *Queue
	Dir   string // holds the bank's scratch folder; by default the temporary folder
	Now   func() time.Time
	Log   io.Writer // takes the complaints of net/http
}

// Server answers HTTP requests: the guard checks each, those that pass wait in
// the queue, and the bank runs them.
type Server struct {
	url     string
	bank    *bank.Bank
	http    *http.Server
	stopped chan struct{}
	err     error // why it stopped; set before stopped is closed
}

// Start opens a fresh bank and serves it on listener, which it takes over.
// Only the standard guard may face a network.
func Start(listener net.Listener, c Config) (*Server, error) {
	if _, standard := c.Guard.(*security.Guard); !standard && !onLoopback(listener.Addr()) {
		return nil, errors.Join(errLoopbackOnly, listener.Close())
	}
	accounts, err := bank.Open(c.Dir, c.Now)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	s := &Server{url: localURL(listener.Addr()), bank: accounts, stopped: make(chan struct{})}
	waiting := &lobby{Listener: listener, room: lobbyRoom}
	s.http = &http.Server{
		Handler:           c.Guard.Wrap(c.Queue.Wrap(accounts)),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       requestTimeout,
		WriteTimeout:      requestTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ConnState:         waiting.track,
		ErrorLog:          log.New(c.Log, "", log.LstdFlags),
	}
	go func() {
		defer close(s.stopped)
		if err := s.http.Serve(waiting); !errors.Is(err, http.ErrServerClosed) {
			s.err = err
		}
	}()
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

// Close takes no new request, lets those that have begun finish, and removes the bank.
func (s *Server) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), drainTimeout)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		_ = s.http.Close() // the stragglers have had their time
	}
	<-s.stopped
	return errors.Join(s.err, s.bank.Close())
}

// localURL names loopback for a server on every interface, since "[::]" is no
// address to send to.
func localURL(addr net.Addr) string {
	if tcp, ok := addr.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		addr = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: tcp.Port}
	}
	return "http://" + addr.String()
}
