package gateway

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/security"
)

const problemType = "application/problem+json"

// maxLogged bounds what a client can put in one field of the log.
const maxLogged = 256

// A reply is the writer of one request's answer. It notes what the log tells, and
// times each write by itself, so that neither a wait in the queue nor a long
// stream counts against the client.
type reply struct {
	http.ResponseWriter
	patience time.Duration // with one write

	status int
	bytes  int64
	code   string // of a problem document
	keyID  string
	cause  error // of an upstream's failure
}

type replyKey struct{}

func replyTo(r *http.Request) *reply { return r.Context().Value(replyKey{}).(*reply) }

// logged gives next a [reply] to write to, and logs a line when it has ended.
func logged(log *slog.Logger, patience time.Duration, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, answer, whole := time.Now(), &reply{ResponseWriter: w, patience: patience}, false
		defer func() { answer.log(log, r, time.Since(began), whole) }() // a stream that breaks ends in a panic
		next.ServeHTTP(answer, r.WithContext(context.WithValue(r.Context(), replyKey{}, answer)))
		answer.allowTime() // for what net/http has buffered
		whole = true
	})
}

// noteSigner stands behind the guard, and tells the log whom that admitted.
func noteSigner(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		replyTo(r).keyID = security.KeyID(r.Context())
		next.ServeHTTP(w, r)
	})
}

// log leaves out the query, the headers and the body, where credentials travel.
func (a *reply) log(log *slog.Logger, r *http.Request, took time.Duration, whole bool) {
	level, fields := slog.LevelInfo, append(make([]slog.Attr, 0, 10),
		slog.String("client", r.RemoteAddr), slog.String("method", clip(r.Method)), slog.String("path", clip(r.URL.Path)),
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
	if handler := log.Handler(); handler.Enabled(r.Context(), level) { // Logger.LogAttrs would also walk the stack
		record := slog.NewRecord(time.Now(), level, "request", 0)
		record.AddAttrs(fields...)
		_ = handler.Handle(r.Context(), record) // a logBuffer never fails
	}
}

func clip(text string) string { return text[:min(len(text), maxLogged)] }

func (a *reply) allowTime() {
	_ = http.NewResponseController(a.ResponseWriter).SetWriteDeadline(time.Now().Add(a.patience)) // fails only if the client has gone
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
	if a.status >= http.StatusBadRequest && a.bytes == 0 && a.Header().Get("Content-Type") == problemType {
		var problem struct{ Code string }
		if json.Unmarshal(p, &problem) == nil {
			a.code = problem.Code
		}
	}
	a.allowTime()
	n, err := a.ResponseWriter.Write(p)
	a.bytes += int64(n)
	return n, err
}

// FlushError is what [http.ResponseController.Flush] calls.
func (a *reply) FlushError() error {
	a.allowTime()
	return http.NewResponseController(a.ResponseWriter).Flush()
}

// Unwrap lets an [http.ResponseController] reach the connection.
func (a *reply) Unwrap() http.ResponseWriter { return a.ResponseWriter }

func writeJSON[Document any](w http.ResponseWriter, status int, contentType string, document Document) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(document) // fails only if the client has gone
}
