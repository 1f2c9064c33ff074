package demo

import (
	"context"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync"
	"time"

	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
)

// Observation is what one request did, seen from inside the embedded server.
type Observation struct {
	// Trace holds the three checks, with any credential in its base masked. It is
	// nil if the guard checked nothing.
	Trace *security.Trace `json:"trace,omitempty"`
	// At is when it arrived, by the server's clock.
	At time.Time `json:"-"`
	// Before and After are the bank's balances around the request. They differ
	// only by what this request moved.
	Before bank.Balances `json:"-"`
	After  bank.Balances `json:"balances"`
}

// Observe calls send, which makes one request under the context that it is given,
// and reports what that request did, however many others the server has meanwhile.
// One call runs at a time, so send may first choose the scheme.
func (s *Server) Observe(ctx context.Context, send func(context.Context) error) (Observation, error) {
	s.guard.watching.Lock()
	defer s.guard.watching.Unlock()
	defer s.guard.watched.Store(nil)
	err := send(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) {
		s.guard.watched.Store(&watch{client: got.Conn.LocalAddr().String()})
	}}))
	if err != nil {
		return Observation{}, err
	}
	var seen Observation
	if w := s.guard.watched.Load(); w != nil {
		seen = w.observation()
	}
	seen.At = s.Clock().Now()
	if seen.Trace != nil {
		seen.At = seen.Trace.Now
	}
	if seen.Before == seen.After { // it moved nothing
		seen.After, err = s.Balances()
		seen.Before = seen.After
	}
	return seen, err
}

// A watch collects the [Observation] of one request. It knows the request by its
// connection, since a copy of it has the very same bytes.
type watch struct {
	client string // the address that the connection comes from

	mu   sync.Mutex
	seen Observation
}

// watchOf returns the watch on a request, or nil if there is none.
func (g *switchingGuard) watchOf(r *http.Request) *watch {
	if w := g.watched.Load(); w != nil && w.client == r.RemoteAddr {
		return w
	}
	return nil
}

func (w *watch) noteChecks(trace security.Trace) {
	trace.Base = withoutCredentials(trace.Base)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.seen.Trace = &trace
}

func (w *watch) noteTransfer(before, after bank.Balances) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.seen.Before, w.seen.After = before, after
}

func (w *watch) observation() Observation {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.seen
}

// withoutCredentials masks a signature base, whose lines are `"name";parameters: value`.
func withoutCredentials(base string) string {
	lines := strings.Split(base, "\n")
	for i, line := range lines {
		component, value, _ := strings.Cut(line, ": ")
		name, _, _ := strings.Cut(strings.TrimPrefix(component, `"`), `"`)
		if header := name + ": " + value; value != "" && mask.Embedded.HeaderLine(header) != header {
			lines[i] = component + ": " + mask.Hidden
		}
	}
	return strings.Join(lines, "\n")
}
