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

// health stands before the guard. It answers health checks, and counts the
// requests in flight, so that a server can drain and still say that it does.
type health struct {
	storeReady func(context.Context) error // nil if there is no store to ask

	mu       sync.Mutex
	draining bool
	inFlight sync.WaitGroup

	probing sync.Mutex
	probed  time.Time
	outage  error
}

// enter reports whether a request may begin. If so, it must call h.inFlight.Done.
func (h *health) enter() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.draining {
		h.inFlight.Add(1)
	}
	return !h.draining
}

// drain turns new requests away, and waits up to limit for those in flight.
func (h *health) drain(limit time.Duration) {
	h.mu.Lock()
	h.draining = true
	h.mu.Unlock()
	waitAtMost(limit, h.inFlight.Wait)
}

func (h *health) wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		open := h.enter()
		if open {
			defer h.inFlight.Done()
		} else {
			w.Header().Set("Connection", "close")
		}
		switch {
		case r.URL.Path == HealthPath && (r.Method == http.MethodGet || r.Method == http.MethodHead):
			h.answer(w, r, open)
		case open:
			next.ServeHTTP(w, r)
		default:
			refusal := security.Refusal{
				Code:   security.CodeOverloaded,
				Detail: "the server is stopping; the request did not run",
			}
			refusal.Write(w)
		}
	})
}

func (h *health) answer(w http.ResponseWriter, r *http.Request, open bool) {
	status, state := http.StatusOK, "ok"
	if !open {
		status, state = http.StatusServiceUnavailable, "draining"
	} else if h.probe(r.Context()) != nil {
		status, state = http.StatusServiceUnavailable, string(security.CodeStoreUnavailable)
	}
	httpjson.Write(w, status, struct {
		Status string `json:"status"`
	}{state})
}

// probe returns why the store cannot vouch for a new request, if it cannot.
func (h *health) probe(ctx context.Context) error {
	h.probing.Lock()
	defer h.probing.Unlock()
	if h.storeReady != nil && time.Since(h.probed) > probeLife {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probeTimeout) // others share the answer
		defer cancel()
		h.outage = h.storeReady(ctx)
		h.probed = time.Now()
	}
	return h.outage
}
