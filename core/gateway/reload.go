package gateway

import (
	"crypto/tls"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/trustbench/trustbench/core/gateway/metrics"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/security"
)

// Files reads again what a running [Server] can take anew. A nil function leaves
// its part as it is. Their errors are logged, so they must quote no secret.
type Files struct {
	Keys        func() (*security.KeySet, error) // only the standard guard asks for them
	Rules       func() (*rules.Rules, error)
	Certificate func() (*tls.Certificate, error) // only for a server that began with one
}

// Reload puts each file in force, and drops no request. One that cannot be read is
// logged, and stays as it was. It does not hold the others back: a slip in the
// rules must not keep a revoked key alive.
func (s *Server) Reload(files Files) {
	f := &s.inForce
	if files.Keys != nil && f.guard != nil {
		reload(f, "keys", files.Keys, f.setKeys)
	}
	if files.Rules != nil {
		reload(f, "rules", files.Rules, f.setRules)
	}
	if files.Certificate != nil {
		reload(f, "certificate", files.Certificate, f.setCertificate)
	}
}

// inForce is the parts of a server that change while it runs, and whom a change is told.
type inForce struct {
	guard       *security.Guard // nil unless it is the standard one
	queue       *Queue
	certificate atomic.Pointer[tls.Certificate]

	log      *slog.Logger
	recorder *metrics.Recorder // nil unless metrics are served
}

// reload reads one file, and has set put it in force and sum it up for the log.
func reload[T any](f *inForce, file string, read func() (T, error), set func(T) (slog.Attr, error)) {
	var summary slog.Attr
	content, err := read()
	if err == nil {
		summary, err = set(content)
	}
	if f.recorder != nil {
		f.recorder.Reloaded(file, err == nil)
	}
	if err != nil {
		f.log.Error("reload failed", "file", file, "error", err.Error())
		return
	}
	f.log.Info("reloaded", "file", file, summary)
}

func (f *inForce) setKeys(keys *security.KeySet) (slog.Attr, error) {
	f.guard.SetKeys(keys)
	use := security.UseOf(keys)
	f.warnOfKeys(use)
	return slog.Int("keys", len(use.Known)), nil
}

func (f *inForce) warnOfKeys(use security.KeyUse) {
	if len(use.TooShort) > 0 {
		f.log.Warn("not using the secrets that are too short for the standard scheme", "keys", use.TooShort)
	}
	if len(use.Other) > 0 {
		f.log.Warn("not using the keys that have no kid, or are for other algorithms or purposes", "keys", use.Other)
	}
	if len(use.Known) == 0 {
		f.log.Warn("no key is in force, so every request is refused")
	}
}

func (f *inForce) setRules(r *rules.Rules) (slog.Attr, error) {
	return slog.Int("classes", len(r.Classes())), f.queue.SetRules(r)
}

func (f *inForce) setCertificate(certificate *tls.Certificate) (slog.Attr, error) {
	f.certificate.Store(certificate)
	return slog.Time("expires", f.expiry()), nil
}

func (f *inForce) getCertificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	return f.certificate.Load(), nil
}

// expiry returns when the certificate ends, or the zero time if there is none.
func (f *inForce) expiry() time.Time {
	if certificate := f.certificate.Load(); certificate != nil && certificate.Leaf != nil {
		return certificate.Leaf.NotAfter
	}
	return time.Time{}
}
