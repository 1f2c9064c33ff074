//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"syscall"
	"time"

	"github.com/trustbench/trustbench/security"
)

func keySet(keys []byte) *security.KeySet { return must(security.ReadKeySet(bytes.NewReader(keys))) }

// forgetful grants every claim, so that one request can be verified many times.
type forgetful struct{ security.NonceStore }

func (forgetful) Claim(context.Context, security.Claim) error { return nil }
func (forgetful) Ready(context.Context, time.Duration) error  { return nil }

// costs are CPU times for one request.
type costs struct{ Ours, Theirs time.Duration }

// timeVerification checks the time, signature and digest of one transfer. Our
// side is the whole guard but for its store; the peer is handed the key's id.
func timeVerification(keys []byte) costs {
	const host = "bank.example"
	key := keySet(keys).Keys()[0]
	admitted := false
	guarded := ourGuard(keys, host, forgetful{}).Wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		admitted = true
	}))
	w, theirs := httptest.NewRecorder(), newPeer(keys, host, "")
	return costs{
		Ours: cpuEach(key, host, func(r *http.Request) error {
			admitted = false
			if guarded.ServeHTTP(w, r); !admitted {
				return errors.New(w.Body.String())
			}
			return nil
		}),
		Theirs: cpuEach(key, host, func(r *http.Request) error { return theirs.prove(key.ID(), r) }),
	}
}

func cpuEach(key *security.Key, host string, verify func(*http.Request) error) time.Duration {
	const repeats = 20_000
	transfer := []byte(`{"from": "checking", "to": "savings", "amount": 10}`)
	r := httptest.NewRequest(http.MethodPost, "http://"+host+"/transfer", bytes.NewReader(transfer))
	r.RequestURI = r.URL.RequestURI()
	r.Header.Set("Content-Type", "application/json")
	r.Header = must(security.Signer{Key: key}.Sign(r)).Header
	content := new(bytes.Reader)
	body := io.NopCloser(content)
	start := cpuTime()
	for range repeats {
		content.Reset(transfer)
		r.Body = body
		check(verify(r))
	}
	return (cpuTime() - start) / repeats
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
