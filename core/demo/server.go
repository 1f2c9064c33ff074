// Package demo is the embedded server: a gateway before a small bank, which can be
// watched and controlled from inside the program. It also names the schemes
// that a demo bank can be guarded by. Start at [Server] and [Scheme].
package demo

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/security"
)

// DefaultWindow is how old a request to the embedded server may be at first. It
// is long enough for a teacher to talk between Send and Replay.
const DefaultWindow = 120 * time.Second

var errClosed = errors.New("the embedded server has been closed")

// Server is a gateway on a loopback port that can be watched and controlled
// from inside. It starts when it is first used, and is safe for concurrent use.
//
// Under [Standard] it answers only to a host name made at random for it. Every
// signature covers that name, so no request of an earlier run is valid here, and
// the server is ready at once although the user's keys outlive it.
type Server struct {
	dir     string
	guard   *switchingGuard
	queue   *Queue
	journal Journal

	mu      sync.Mutex
	gateway *gateway.Server // nil until first used
	bank    *bank.Bank      // likewise
	address string
	closed  bool
}

// NewServer returns a server that may make its scratch folder in dir.
func NewServer(dir string) *Server {
	clock := new(Clock)
	store, cache := newMemory(clock)
	return &Server{dir: dir, queue: newQueue(), guard: &switchingGuard{
		origin: "http://bank-" + strings.ToLower(rand.Text()[:13]) + ".localhost", // 65 random bits
		clock:  clock,
		nonces: &switchingStore{current: store, now: clock.Now},
		settings: settings{
			scheme: Protocol{Name: Standard}, window: DefaultWindow,
			keys: make(map[string]*security.Key), cache: cache,
		},
	}}
}

// Queue returns the queue between the guard and the bank, to watch or to set. It
// starts with the [Rules], and keeps true time whatever [Server.Clock] says.
func (s *Server) Queue() *Queue { return s.queue }

// Origin returns the scheme and host that requests to this server are signed
// for. Connect with [Server.Dial]; the name is in no DNS.
func (s *Server) Origin() string { return s.guard.origin }

// Dial connects to the server, whatever address it is given.
func (s *Server) Dial(ctx context.Context, _, _ string) (net.Conn, error) {
	s.mu.Lock()
	err := s.start(ctx)
	address := s.address
	s.mu.Unlock()
	if err != nil {
		return nil, err
	}
	return new(net.Dialer).DialContext(ctx, "tcp", address)
}

func (s *Server) start(ctx context.Context) error {
	switch {
	case s.closed:
		return errClosed
	case s.gateway != nil:
		return nil
	}
	if err := s.guard.change(func(*settings) {}); err != nil { // builds the first guard
		return err
	}
	accounts, err := bank.Open(s.dir, s.Clock().Now)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return errors.Join(fmt.Errorf("starting the embedded server: %w", err), accounts.Close())
	}
	config := gateway.Config{Guard: s.guard, Queue: s.queue.Queue, Handler: s.queue.delay(accounts), Log: io.Discard}
	if s.gateway, err = gateway.Start(listener, config); err != nil {
		return errors.Join(err, accounts.Close())
	}
	s.bank, s.address = accounts, listener.Addr().String()
	return nil
}

// Balances returns what the bank's accounts hold. It does not start the server.
func (s *Server) Balances() (bank.Balances, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.gateway == nil {
		return bank.Opening(), nil
	}
	return s.bank.Balances()
}

// ResetBank returns the bank to its opening balances. The caches keep their memory.
func (s *Server) ResetBank() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.gateway == nil {
		return nil
	}
	return s.bank.Reset()
}

// Close stops the server, if it was started, and removes its scratch folder.
func (s *Server) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var err error
	if s.gateway != nil {
		s.queue.service.Store(0) // so that a queue built up for show drains at once
		err = errors.Join(s.gateway.Close(), s.bank.Close())
	}
	s.gateway, s.bank, s.closed = nil, nil, true
	return errors.Join(err, s.use(newMemory(s.Clock())))
}
