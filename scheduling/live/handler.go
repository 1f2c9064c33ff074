package live

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/trustbench/trustbench/scheduling"
)

const defaultMaxBody = 1 << 20

// ErrBadBody wraps the error that kept a request's body from being read. One
// that is too long also gives an [*http.MaxBytesError].
var ErrBadBody = errors.New("the body could not be read")

// A Handler makes each HTTP request wait for a worker before Next serves it.
//
// It reads the body before the request joins the queue: net/http notices that a
// client has gone only after that, and a slow upload must not hold a worker.
// Nor does a slow download: a client that has kept its worker waiting for 100 ms
// in all gets the rest of its reply without one.
//
// A request whose client hangs up while it waits is withdrawn. One that finds a
// worker free is served all the same: net/http cannot tell a hang-up from a client
// that has closed only its sending half, and still reads.
type Handler struct {
	Scheduler *Scheduler
	Classify  func(*http.Request) scheduling.Class
	Next      http.Handler

	// Tenant, if set, names who sent a request, as for [Scheduler.DoFor]. It must be
	// something that a client cannot choose, such as a verified key or its address.
	Tenant func(*http.Request) string
	// MaxBody bounds the memory of one waiting request; 0 means 1 MiB.
	MaxBody int64
	// InMemory, if set, reports whether an earlier handler holds a request's whole
	// body already, so that it needs no second copy.
	InMemory func(*http.Request) bool
	// Dropped answers a request that Next will never see, given [ErrBadBody] or
	// an error of [Scheduler.Do]. By default it is 413, 400 or 503 in plain text.
	Dropped func(http.ResponseWriter, *http.Request, error)
}

// ServeHTTP implements [http.Handler].
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	running := &turn{ResponseWriter: w, scheduler: h.Scheduler, patience: readerPatience}
	held, err := h.holdBody(w, r)
	if err == nil {
		c := caller{ctx: r.Context(), method: r.Method, path: r.URL.Path, turn: running}
		_, err = h.Scheduler.acquire(c, h.Classify(held), h.tenant(held))
	}
	switch {
	case err == nil:
		defer h.Scheduler.finish(running)
		h.Next.ServeHTTP(running, held)
	case h.Dropped != nil:
		h.Dropped(w, r, err)
	default:
		writeDropped(w, err)
	}
}

func (h *Handler) tenant(r *http.Request) string {
	if h.Tenant == nil {
		return ""
	}
	return h.Tenant(r)
}

// holdBody returns r with its body in memory.
func (h *Handler) holdBody(w http.ResponseWriter, r *http.Request) (*http.Request, error) {
	if r.Body == nil || r.Body == http.NoBody || h.InMemory != nil && h.InMemory(r) {
		return r, nil
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, cmp.Or(h.MaxBody, defaultMaxBody)))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadBody, err)
	}
	held := *r
	held.Body = io.NopCloser(bytes.NewReader(body))
	return &held, nil
}

func writeDropped(w http.ResponseWriter, err error) {
	status := http.StatusServiceUnavailable
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		status = http.StatusRequestEntityTooLarge
	} else if errors.Is(err, ErrBadBody) {
		status = http.StatusBadRequest
	} else {
		w.Header().Set("Retry-After", "1")
	}
	http.Error(w, http.StatusText(status), status)
}
