package gateway

import (
	"context"
	"errors"
	"io"
	"math"
	"mime"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"
)

const (
	// hangUpGrace and maxUnread bound what a reply that has begun may still cost
	// once its client has gone. It may be one that never ends.
	hangUpGrace = 2 * time.Second
	maxUnread   = 1 << 20

	noLimit time.Duration = math.MaxInt64
)

var (
	errSilent  = errors.New("the service was silent for too long")
	errStopped = errors.New("the gateway stopped before the service had answered")
)

// A call is one request to an [Upstream], and the body of its reply.
//
// It does not end when its client hangs up. Most services work on after their
// connection has closed, so the worker would go to another request too early. And
// a client that has only closed its sending half looks the same, but still reads.
type call struct {
	transport http.RoundTripper
	answer    *reply
	ctx       context.Context

	// silence ends ctx. It runs only while the call waits for the service, so a
	// client that reads slowly does not count against it.
	silence *time.Timer
	limit   atomic.Int64 // the time.Duration that silence allows

	body     io.ReadCloser
	finished bool        // the body has ended, or failed
	unwatch  func() bool // stops watching the client of an event stream; else nil
	deserted atomic.Bool // that client has hung up
}

// newCall returns a call that lasts no longer than life, and the function that frees it.
func newCall(life context.Context, via http.RoundTripper, limit time.Duration, answer *reply) (*call, func()) {
	ctx, cancel := context.WithCancelCause(life)
	c := &call{transport: via, answer: answer, ctx: ctx, silence: time.AfterFunc(limit, func() { cancel(errSilent) })}
	c.limit.Store(int64(limit))
	return c, func() {
		c.silence.Stop()
		cancel(nil)
	}
}

// RoundTrip implements [http.RoundTripper].
func (c *call) RoundTrip(r *http.Request) (*http.Response, error) {
	client := r.Context()
	ctx := httptrace.WithClientTrace(c.ctx, httptrace.ContextClientTrace(client)) // which passes 1xx replies on
	response, err := c.transport.RoundTrip(r.WithContext(ctx))
	c.silence.Stop()
	if err != nil {
		return nil, err
	}
	if isEventStream(response.Header) { // it may be silent for as long as somebody listens
		c.limit.Store(int64(noLimit))
		c.unwatch = context.AfterFunc(client, func() {
			c.deserted.Store(true)
			c.limit.Store(int64(hangUpGrace))
			c.silence.Reset(hangUpGrace)
		})
	}
	c.body, response.Body = response.Body, c
	return response, nil
}

func isEventStream(header http.Header) bool {
	kind, _, _ := mime.ParseMediaType(header.Get("Content-Type"))
	return kind == "text/event-stream"
}

// Read implements [io.Reader].
func (c *call) Read(p []byte) (int, error) {
	c.silence.Reset(time.Duration(c.limit.Load()))
	n, err := c.body.Read(p)
	c.silence.Stop()
	c.finished = err != nil
	switch {
	case err == nil || errors.Is(err, io.EOF):
	case c.deserted.Load():
		err = context.Canceled // no fault of the service's
	default:
		c.answer.cause = err
	}
	return n, err
}

// Close implements [io.Closer]. It first lets the service finish a short reply
// that the client no longer takes.
func (c *call) Close() error {
	if c.unwatch != nil {
		c.unwatch()
	} else if !c.finished {
		c.silence.Reset(hangUpGrace)
		_, _ = io.CopyN(io.Discard, c.body, maxUnread) // nobody is left to tell
	}
	return c.body.Close()
}
