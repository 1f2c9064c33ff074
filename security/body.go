package security

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"sync/atomic"
	"time"
)

// A body is held in memory until its digest has been checked and its handler
// has returned. These are the limits unless [Config] gives others.
const (
	DefaultMaxBody     = 8 << 20
	DefaultMaxInFlight = 256 << 20
)

// firstBuffer is the most that is set aside for a body before any has arrived.
const firstBuffer = 4 << 10

// A bodyBudget is the memory that a guard's requests share for their bodies.
type bodyBudget struct {
	each, total int64
	used        atomic.Int64
}

func (b *bodyBudget) take(n int64) bool {
	for {
		used := b.used.Load()
		if used+n > b.total {
			return false
		}
		if b.used.CompareAndSwap(used, used+n) {
			return true
		}
	}
}

// A heldBody is a request's body, read only when a proof asks for it.
type heldBody struct {
	budget  *bodyBudget
	w       http.ResponseWriter
	r       *http.Request
	timeout time.Duration // until the request is stale, and not worth waiting for

	data     []byte // all of its capacity is charged to the budget
	complete bool
	reader   bytes.Reader
}

// bytes returns the whole body.
func (h *heldBody) bytes() ([]byte, error) {
	if h.complete || h.r.Body == nil || h.r.Body == http.NoBody {
		return h.data, nil
	}
	if h.r.ContentLength > h.budget.each {
		return nil, h.tooLarge()
	}
	// A writer that cannot set deadlines leaves slow clients to its server.
	control := http.NewResponseController(h.w)
	server, _ := h.r.Context().Value(http.ServerContextKey).(*http.Server)
	timed := server != nil && (server.ReadTimeout <= 0 || server.ReadTimeout > h.timeout) &&
		control.SetReadDeadline(time.Now().Add(h.timeout)) == nil
	if err := h.fill(); err != nil {
		return nil, err
	}
	if timed {
		_ = control.SetReadDeadline(time.Time{})
	}
	h.complete = true
	return h.data, nil
}

func (h *heldBody) fill() error {
	limit := h.budget.each
	if h.r.ContentLength > 0 {
		limit = h.r.ContentLength
	}
	for {
		room := h.data[len(h.data):cap(h.data)]
		if int64(len(h.data)) == limit {
			room = make([]byte, 1) // only to see whether the body ends here
		} else if len(room) == 0 {
			if !h.grow(limit) {
				return refuse(CodeOverloaded, "the server has no room for another body")
			}
			continue
		}
		n, err := h.r.Body.Read(room)
		if int64(len(h.data)+n) > limit {
			return h.tooLarge()
		}
		h.data = h.data[:len(h.data)+n]
		if err != nil {
			return h.ended(err)
		}
	}
}

// grow follows the bytes that arrive, not the length that was declared, so
// that a client cannot take up the budget with promises.
func (h *heldBody) grow(limit int64) bool {
	held := int64(cap(h.data))
	size := min(max(2*held, firstBuffer), limit)
	if !h.budget.take(size - held) {
		return false
	}
	h.data = append(make([]byte, 0, size), h.data...)
	return true
}

func (h *heldBody) ended(err error) error {
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case errors.Is(err, os.ErrDeadlineExceeded):
		return refuse(CodeStale, "the body did not arrive in time")
	}
	if limit, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return refuse(CodeTooLarge, "the body may be %d bytes at most", limit.Limit)
	}
	return refuse(CodeBadDigest, "the body broke off before its end")
}

func (h *heldBody) tooLarge() error {
	return refuse(CodeTooLarge, "the body may be %d bytes at most", h.budget.each)
}

// handTo gives the handler the bytes that were checked.
func (h *heldBody) handTo(r *http.Request) {
	if h.complete {
		h.reader.Reset(h.data)
		r.Body = io.NopCloser(&h.reader)
	}
}

// abandon lets a refusal go out at once. To keep an HTTP/1 connection,
// net/http would first wait for the rest of the body.
func (h *heldBody) abandon() {
	if !h.complete && h.r.ContentLength != 0 && h.r.ProtoMajor == 1 {
		h.w.Header().Set("Connection", "close")
	}
}

func (h *heldBody) release() { h.budget.used.Add(-int64(cap(h.data))) }
