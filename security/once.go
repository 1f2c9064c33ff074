package security

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
)

var errNotResent = errors.New(
	"the server dropped the request without an answer; it may have run, so it is not sent again")

// sendOnce sends r, and keeps net/http from sending it again by itself. If the
// first copy had run, the caller would see only the second one's 409.
//
// net/http resends no request whose body it cannot rewind, and r has no GetBody.
// That leaves those without a body.
func sendOnce(via http.RoundTripper, r *http.Request) (*http.Response, error) {
	switch {
	case r.Body != nil:
	case safeMethod(r.Method):
		// HTTP/1 resends these when a reused connection breaks. It finds this body
		// empty and sends none.
		r.Body = io.NopCloser(bytes.NewReader(nil))
	default:
		// An empty body would cost a POST its Content-Length, which servers ask for.
		hideIdempotencyKeys(r.Header)
		return sendOnOneStream(via, r)
	}
	return via.RoundTrip(r)
}

// hideIdempotencyKeys spells in lower case the headers that HTTP/1 would take for
// leave to resend. They are still sent.
func hideIdempotencyKeys(header http.Header) {
	for name, lower := range map[string]string{
		"Idempotency-Key": "idempotency-key", "X-Idempotency-Key": "x-idempotency-key",
	} {
		if values, ok := header[name]; ok {
			delete(header, name)
			header[lower] = values
		}
	}
}

// sendOnOneStream cancels r if it is given a connection after it has been written,
// which is how HTTP/2 answers a reset stream, whatever the method.
func sendOnOneStream(via http.RoundTripper, r *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(r.Context())
	var written atomic.Bool
	response, err := via.RoundTrip(r.WithContext(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		WroteHeaders: func() { written.Store(true) },
		GotConn: func(httptrace.GotConnInfo) {
			if written.Load() {
				cancel(errNotResent)
			}
		},
	})))
	if err != nil {
		if errors.Is(context.Cause(ctx), errNotResent) {
			err = errNotResent
		}
		cancel(nil)
		return nil, err
	}
	response.Body = cancelOnClose{response.Body, cancel}
	return response, nil
}

// cancelOnClose is a response's body, which needs its request's context until it is closed.
type cancelOnClose struct {
	io.ReadCloser
	cancel context.CancelCauseFunc
}

// Close implements [io.Closer].
func (b cancelOnClose) Close() error {
	defer b.cancel(nil)
	return b.ReadCloser.Close()
}

func safeMethod(method string) bool {
	switch method {
	case http.MethodGet, http.MethodHead, http.MethodOptions, http.MethodTrace:
		return true
	}
	return false
}
