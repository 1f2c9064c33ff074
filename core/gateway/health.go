package gateway

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/trustbench/trustbench/internal/httpjson"
	"github.com/trustbench/trustbench/security"
)

// HealthPath is where a server tells anyone, without a signature, whether to send it requests.
const HealthPath = "/.trustbench/health"

const (
	probeTimeout = 500 * time.Millisecond
	probeLife    = 250 * time.Millisecond // so that strangers cannot keep the store busy
)

// A door stands before the guard. It answers health checks, and counts the
// requests inside, so that a server can drain and still say that it does.
type door struct {
	storeReady func(context.Context) error // nil if there is no store to ask

	mu       sync.Mutex
	draining bool
	inside   sync.WaitGroup

	probing sync.Mutex
	probed  time.Time
	outage  error
}

// enter reports whether a request may begin. If so, it must call d.inside.Done.
func (d *door) enter() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.draining {
		d.inside.Add(1)
	}
	return !d.draining
}

// drain turns new requests away, and waits up to limit for those inside.
func (d *door) drain(limit time.Duration) {
	d.mu.Lock()
	d.draining = true
	d.mu.Unlock()
	waitAtMost(limit, d.inside.Wait)
}

func (d *door) wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		open := d.enter()
		if open {
			defer d.inside.Done()
		} else {
			w.Header().Set("Connection", "close")
		}
		switch {
		case r.URL.Path == HealthPath && (r.Method == http.MethodGet || r.Method == http.MethodHead):
			d.tellHealth(w, r, open)
		case open:
			next.ServeHTTP(w, r)
		default:
			(&security.Refusal{Code: security.CodeOverloaded, Detail: "the server is stopping; the request did not run"}).Write(w)
		}
	})
}

func (d *door) tellHealth(w http.ResponseWriter, r *http.Request, open bool) {
	status, health := http.StatusOK, "ok"
	if !open {
		status, health = http.StatusServiceUnavailable, "draining"
	} else if d.probe(r.Context()) != nil {
		status, health = http.StatusServiceUnavailable, string(security.CodeStoreUnavailable)
	}
	httpjson.Write(w, status, struct {
		Status string `json:"status"`
	}{health})
}

// probe returns why the store cannot vouch for a new request, if it cannot.
func (d *door) probe(ctx context.Context) error {
	d.probing.Lock()
	defer d.probing.Unlock()
	if d.storeReady != nil && time.Since(d.probed) > probeLife {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probeTimeout) // others share the answer
		defer cancel()
		d.outage = d.storeReady(ctx)
		d.probed = time.Now()
	}
	return d.outage
}
