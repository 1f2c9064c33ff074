package gateway

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trustbench/trustbench/core/gateway/bank"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/redisstore"
)

// EmbeddedWindow is how old a request to the embedded server may be. It is long
// enough for a teacher to talk between Send and Replay.
const EmbeddedWindow = 120 * time.Second

var errClosed = errors.New("the embedded server has been closed")

// Embedded is the one server of a sitting, on a loopback port. It starts when it
// is first used, and is safe for concurrent use.
//
// It answers only to a host name made at random for this sitting. Every
// signature covers that name, so no request of an earlier run is valid here, and
// the server is ready at once although the user's keys outlive it.
type Embedded struct {
	dir    string
	origin string
	now    func() time.Time
	nonces *switchingStore

	mu      sync.Mutex
	keys    map[string]*security.Key
	server  *Server // nil until first used
	address string
	closed  bool

	watching  sync.Mutex // held for the whole of one [Embedded.Watch]
	lastTrace atomic.Pointer[security.Trace]
}

// NewEmbedded returns a server that may make its scratch folder in dir.
func NewEmbedded(dir string) *Embedded {
	e := &Embedded{
		dir:    dir,
		origin: "http://bank-" + strings.ToLower(rand.Text()[:13]) + ".localhost", // 65 random bits
		now:    time.Now,
		keys:   make(map[string]*security.Key),
	}
	e.nonces = &switchingStore{current: e.newMemory(), now: e.now}
	return e
}

// Origin returns the scheme and host that requests to this server are signed
// for. Connect with [Embedded.Dial]; the name is in no DNS.
func (e *Embedded) Origin() string { return e.origin }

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
	guard, err := e.newGuard()
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("starting the embedded server: %w", err)
	}
	e.address = listener.Addr().String()
	e.server, err = Start(listener, Config{Guard: guard, Dir: e.dir, Now: e.now, Log: io.Discard})
	return err
}

// Trust makes the server accept a key, in place of any earlier one with its id.
func (e *Embedded) Trust(key *security.Key) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.keys[key.ID()] = key
	if e.server == nil {
		return nil
	}
	guard, err := e.newGuard()
	if err == nil {
		e.server.setGuard(guard)
	}
	return err
}

func (e *Embedded) newGuard() (*security.Guard, error) {
	keys := new(security.KeySet)
	for _, id := range slices.Sorted(maps.Keys(e.keys)) {
		if err := keys.Add(e.keys[id]); err != nil {
			return nil, err
		}
	}
	return security.NewGuard(security.Config{
		Keys: keys, PublicURLs: []string{e.origin}, Store: e.nonces, Window: EmbeddedWindow, Now: e.now,
		Observe: func(_ *http.Request, trace security.Trace) { e.lastTrace.Store(&trace) },
	})
}

// Observation is what one request did, seen from inside the embedded server.
type Observation struct {
	// Trace holds the three checks. It is nil if the guard checked nothing.
	Trace *security.Trace `json:"trace,omitempty"`
	// Before and After are the bank's balances around the request.
	Before bank.Balances `json:"-"`
	After  bank.Balances `json:"balances"`
}

// Watch calls send, which makes one request, and reports what that request did.
func (e *Embedded) Watch(send func() error) (seen Observation, err error) {
	e.watching.Lock()
	defer e.watching.Unlock()
	e.lastTrace.Store(nil)
	if seen.Before, err = e.Balances(); err != nil {
		return seen, err
	}
	if err = send(); err != nil {
		return seen, err
	}
	seen.Trace = e.lastTrace.Load()
	seen.After, err = e.Balances()
	return seen, err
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

// UsesRedis reports whether the nonces are in Redis rather than in memory.
func (e *Embedded) UsesRedis() bool {
	_, inRedis := e.nonces.store().(*redisstore.Store)
	return inRedis
}

// UseMemory keeps nonces in memory from now on. It returns once a new request would be admitted.
func (e *Embedded) UseMemory(ctx context.Context) error {
	if !e.UsesRedis() {
		return nil
	}
	return e.use(ctx, e.newMemory())
}

// UseRedis keeps nonces in the Redis at url from now on. It returns once a new
// request would be admitted, which takes up to three seconds. If Redis cannot be
// used, the nonces stay where they were.
func (e *Embedded) UseRedis(ctx context.Context, url string, dial redisstore.DialFunc) error {
	store, err := redisstore.Open(ctx, url, dial)
	if err != nil {
		return err
	}
	if err := store.Ready(ctx, EmbeddedWindow); err != nil {
		return errors.Join(err, store.Close())
	}
	return e.use(ctx, store)
}

func (e *Embedded) use(ctx context.Context, store security.NonceStore) error {
	if err := e.nonces.switchTo(store); err != nil {
		return err
	}
	return e.nonces.Ready(ctx, EmbeddedWindow)
}

// newMemory needs no wait: the host name rules out other runs' requests, and the
// switching store those that ran earlier in this one.
func (e *Embedded) newMemory() security.NonceStore {
	return security.NewMemoryStore(security.MemoryOptions{Now: e.now, FreshKeys: true})
}

// Close stops the server, if it was started, and removes its scratch folder.
func (e *Embedded) Close() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	var err error
	if e.server != nil {
		err = e.server.Close()
	}
	e.server, e.closed = nil, true
	return errors.Join(err, e.nonces.switchTo(e.newMemory()))
}
