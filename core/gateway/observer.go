package gateway

import (
	"cmp"
	"log/slog"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/core/gateway/metrics"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
)

// maxLogged bounds what a client can put in one field of the log.
const maxLogged = 256

// An observer tells the log and the metrics what became of each request.
type observer struct {
	log      slog.Handler
	queue    *Queue            // whose rules name the trusted proxies
	recorder *metrics.Recorder // nil unless metrics are served
}

// wrap is the first stage. It gives next a [reply] to write to, and reports when
// that has ended. The server's WriteTimeout must be timeout.
func (o *observer) wrap(timeout time.Duration, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, whole := &reply{ResponseWriter: w, began: time.Now(), timeout: timeout}, false
		defer func() { // a stream that breaks ends in a panic
			took := time.Since(answer.began)
			if answer.class != "" && !answer.served { // it waited to the end
				answer.waited = took - answer.joined
			}
			if o.recorder != nil {
				o.count(answer, took)
			}
			_ = o.log.Handle(r.Context(), o.line(r, answer, took, whole)) // a logBuffer never fails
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

// wrapService is the last stage, where a request's wait ends.
func (o *observer) wrapService(service http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := replyOf(w)
		waited := answer.beginService()
		if o.recorder != nil {
			o.recorder.Waited(answer.class, waited)
		}
		service.ServeHTTP(w, r)
	})
}

// problemCodes returns the codes of the answers that the gateway gives in place of the service's.
func problemCodes() []string {
	codes := []string{codeUnreachable, codeFailed, codeTimeout}
	for _, code := range security.Codes() {
		codes = append(codes, string(code))
	}
	return codes
}

// count takes no code from the service's own problem documents, which may hold anything.
func (o *observer) count(a *reply, took time.Duration) {
	if a.served {
		o.recorder.Ran(a.class, took-a.joined-a.waited)
	}
	if a.served && !a.failed {
		o.recorder.Replied(cmp.Or(a.status, http.StatusOK))
	} else if a.code != "" {
		o.recorder.Refused(a.code, a.class != "")
	}
}

// line leaves out the query, the headers and the body, where credentials
// travel. A [slog.Logger] would make it too, but walks the stack to do so.
func (o *observer) line(r *http.Request, a *reply, took time.Duration, whole bool) slog.Record {
	level, fields := slog.LevelInfo, make([]slog.Attr, 0, 12)
	if client, ok := o.queue.Rules().Forwarded(r); ok {
		fields = append(fields, slog.String("client", client.String()), slog.String("proxy", r.RemoteAddr))
	} else {
		fields = append(fields, slog.String("client", r.RemoteAddr))
	}
	fields = append(fields, slog.String("method", clip(r.Method)), slog.String("path", loggedPath(r)),
		slog.Int("status", a.status), slog.Int64("bytes", a.bytes), slog.Int64("duration_us", took.Microseconds()))
	if a.class != "" {
		fields = append(fields, slog.String("class", a.class), slog.Int64("wait_us", a.waited.Microseconds()))
	}
	if a.keyID != "" {
		fields = append(fields, slog.String("key", a.keyID))
	}
	if a.code != "" {
		fields = append(fields, slog.String("code", clip(a.code)))
	}
	if a.code == string(security.CodeWrongHost) {
		fields = append(fields, slog.String("host", clip(r.Host)))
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
