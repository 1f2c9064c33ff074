package gateway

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

	"github.com/trustbench/trustbench/core/gateway/bank"
	"github.com/trustbench/trustbench/security"
)

// EmbeddedWindow is how old a request to the embedded server may be at first. It
// is long enough for a teacher to talk between Send and Replay.
const EmbeddedWindow = 120 * time.Second

var errClosed = errors.New("the embedded server has been closed")

// Embedded is a server on a loopback port that can be watched and controlled
// from inside. It starts when it is first used, and is safe for concurrent use.
//
// Under [Standard] it answers only to a host name made at random for it. Every
// signature covers that name, so no request of an earlier run is valid here, and
// the server is ready at once although the user's keys outlive it.
type Embedded struct {
	dir   string
	gate  *gate
	queue *Queue

	mu      sync.Mutex
	server  *Server // nil until first used
	address string
	closed  bool
}

// NewEmbedded returns the server of a sitting, which may make its scratch folder in dir.
func NewEmbedded(dir string) *Embedded {
	clock := new(Clock)
	store, cache := newMemory(clock)
	return &Embedded{dir: dir, queue: newEmbeddedQueue(), gate: &gate{
		origin: "http://bank-" + strings.ToLower(rand.Text()[:13]) + ".localhost", // 65 random bits
		clock:  clock,
		nonces: &switchingStore{current: store, now: clock.Now},
		settings: settings{
			scheme: Standard, window: EmbeddedWindow,
			keys: make(map[string]*security.Key), cache: cache,
		},
	}}
}

// Queue returns the queue between the guard and the bank, to watch or to set. It
// starts with the [EmbeddedRules], and keeps true time whatever [Embedded.Clock] says.
func (e *Embedded) Queue() *Queue { return e.queue }

// Origin returns the scheme and host that requests to this server are signed
// for. Connect with [Embedded.Dial]; the name is in no DNS.
func (e *Embedded) Origin() string { return e.gate.origin }

// Dial connects to the server, whatever address it is given.
func (e *Embedded) Dial(ctx context.Context, _, _ string) (net.Conn, error) {
	e.mu.Lock()
	err := e.start(ctx)
	address := e.address
	e.mu.Unlock()
	if err != nil {
		return nil, err
	}
	return new(net.Dialer).DialContext(ctx, "tcp", address)
}

func (e *Embedded) start(ctx context.Context) error {
	switch {
	case e.closed:
		return errClosed
	case e.server != nil:
		return nil
	}
	if err := e.gate.change(func(*settings) {}); err != nil { // builds the first guard
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("starting the embedded server: %w", err)
	}
	e.address = listener.Addr().String()
	e.server, err = Start(listener, Config{Guard: e.gate, Queue: e.queue, Dir: e.dir, Now: e.Clock().Now, Log: io.Discard})
	return err
}

// Balances returns what the bank's accounts hold. It does not start the server.
func (e *Embedded) Balances() (bank.Balances, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.server == nil {
		return bank.Opening(), nil
	}
	return e.server.bank.Balances()
}

// ResetBank returns the bank to its opening balances. The caches keep their memory.
func (e *Embedded) ResetBank() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.server == nil {
		return nil
	}
	return e.server.bank.Reset()
}

// Close stops the server, if it was started, and removes its scratch folder.
func (e *Embedded) Close() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	var err error
	if e.server != nil {
		e.queue.service.Store(0) // so that a queue built up for show drains at once
		err = e.server.Close()
	}
	e.server, e.closed = nil, true
	return errors.Join(err, e.use(newMemory(e.Clock())))
}
