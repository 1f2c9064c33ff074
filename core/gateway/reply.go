package gateway

import (
	"cmp"
	"encoding/json"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/trustbench/trustbench/internal/httpjson"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
)

// maxLogged bounds what a client can put in one field of the log.
const maxLogged = 256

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
}

// replyOf finds the reply under the writers that later stages have put around it.
func replyOf(w http.ResponseWriter) *reply {
	for {
		if answer, ok := w.(*reply); ok {
			return answer
		}
		w = w.(interface{ Unwrap() http.ResponseWriter }).Unwrap()
	}
}

// logged gives next a [reply] to write to, and logs a line when it has ended.
// The server's WriteTimeout must be timeout.
func logged(log slog.Handler, timeout time.Duration, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, whole := &reply{ResponseWriter: w, began: time.Now(), timeout: timeout}, false
		defer func() { // a stream that breaks ends in a panic
			_ = log.Handle(r.Context(), answer.record(r, whole)) // a logBuffer never fails
		}()
		next.ServeHTTP(answer, r)
		answer.allowTime() // for what net/http has buffered
		whole = true
	})
}

// noteSigner stands behind the guard, and tells the log whom that admitted.
func noteSigner(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		replyOf(w).keyID = security.KeyID(r.Context())
		next.ServeHTTP(w, r)
	})
}

// record leaves out the query, the headers and the body, where credentials
// travel. A [slog.Logger] would make it too, but walks the stack to do so.
func (a *reply) record(r *http.Request, whole bool) slog.Record {
	took := time.Since(a.began)
	level, fields := slog.LevelInfo, append(make([]slog.Attr, 0, 10),
		slog.String("client", r.RemoteAddr), slog.String("method", clip(r.Method)), slog.String("path", loggedPath(r)),
		slog.Int("status", a.status), slog.Int64("bytes", a.bytes), slog.Int64("duration_us", took.Microseconds()))
	if a.keyID != "" {
		fields = append(fields, slog.String("key", a.keyID))
	}
	if a.code != "" {
		fields = append(fields, slog.String("code", clip(a.code)))
	}
	if a.cause != nil {
		level, fields = slog.LevelError, append(fields, slog.String("error", clip(a.cause.Error())))
	} else if !whole {
		level, fields = slog.LevelWarn, append(fields, slog.String("error", "the reply broke off"))
	}
	record := slog.NewRecord(a.began.Add(took), level, "request", 0)
	record.AddAttrs(fields...)
	return record
}

// loggedPath returns the path as it came, since /g%2Fp is not /g/p, but for the
// segments that look like tokens.
func loggedPath(r *http.Request) string {
	path := cmp.Or(r.URL.RawPath, r.URL.EscapedPath())
	path = path[:min(len(path), 2*maxLogged)] // bounds the work, and leaves a token at the cut whole
	return clip(mask.Foreign.URL(path))
}

func clip(text string) string { return text[:min(len(text), maxLogged)] }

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
