package gateway

import (
	"encoding/json"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/trustbench/trustbench/internal/httpjson"
)

// A reply is the writer of one request's answer. It notes what the log tells, and
// times each write by itself, so that neither a wait in the queue nor a long
// stream counts against the client.
type reply struct {
	http.ResponseWriter
	began   time.Time     // the other times count from this one
	timeout time.Duration // with one write
	renewed time.Duration // when the deadline for writing was last set

	// writing is the time.Duration at which the write under way began, or 0 if
	// there is none. [readers] looks at it from other goroutines.
	writing atomic.Int64

	status int
	bytes  int64
	code   string // of a problem document
	keyID  string
	cause  error // of an upstream's failure

	class          string // empty unless the request reached the queue
	joined, waited time.Duration
	served         bool // it was passed to the service
	failed         bool // and the gateway had to answer in its place
}

// replyOf finds the reply under the writers that later stages have put around it.
// A stage that is used outside a [Server] gets one that nobody reads.
func replyOf(w http.ResponseWriter) *reply {
	for {
		if answer, ok := w.(*reply); ok {
			return answer
		}
		wrapper, ok := w.(interface{ Unwrap() http.ResponseWriter })
		if !ok {
			return new(reply)
		}
		w = wrapper.Unwrap()
	}
}

// beginWait notes that the request joins the queue.
func (a *reply) beginWait(class string) { a.class, a.joined = class, time.Since(a.began) }

// beginService notes that the request has waited its last, and returns for how long.
func (a *reply) beginService() time.Duration {
	a.served, a.waited = true, time.Since(a.began)-a.joined
	return a.waited
}

// allowTime gives the client its time afresh, and returns the time. A
// deadline costs a timer, so one that has lost under a hundredth is left alone.
func (a *reply) allowTime() time.Duration {
	now := time.Since(a.began)
	if now-a.renewed > a.timeout/100 {
		a.renewed = now
		// This fails only if the client has gone.
		_ = http.NewResponseController(a.ResponseWriter).SetWriteDeadline(a.began.Add(now + a.timeout))
	}
	return now
}

func (a *reply) beginWrite() { a.writing.Store(int64(max(a.allowTime(), 1))) }

func (a *reply) endWrite() { a.writing.Store(0) }

// heldUp returns how long the client has kept the write under way waiting.
func (a *reply) heldUp() time.Duration {
	if since := time.Duration(a.writing.Load()); since != 0 {
		return time.Since(a.began) - since
	}
	return 0
}

// WriteHeader implements [http.ResponseWriter].
func (a *reply) WriteHeader(status int) {
	a.status = status
	if status < http.StatusOK { // it goes out at once
		a.allowTime()
	} else if header := a.Header(); header["Content-Type"] == nil {
		header["Content-Type"] = nil // keeps net/http from guessing one
	}
	a.ResponseWriter.WriteHeader(status)
}

// Write implements [http.ResponseWriter].
func (a *reply) Write(p []byte) (int, error) {
	if a.status < http.StatusOK {
		a.WriteHeader(http.StatusOK)
	}
	if a.status >= http.StatusBadRequest && a.bytes == 0 && a.Header().Get("Content-Type") == httpjson.ProblemType {
		var problem struct{ Code string }
		if json.Unmarshal(p, &problem) == nil {
			a.code = problem.Code
		}
	}
	a.beginWrite()
	defer a.endWrite()
	n, err := a.ResponseWriter.Write(p)
	a.bytes += int64(n)
	return n, err
}

// FlushError is what [http.ResponseController.Flush] calls.
func (a *reply) FlushError() error {
	a.beginWrite()
	defer a.endWrite()
	return http.NewResponseController(a.ResponseWriter).Flush()
}

// Unwrap lets an [http.ResponseController] reach the connection.
func (a *reply) Unwrap() http.ResponseWriter { return a.ResponseWriter }
