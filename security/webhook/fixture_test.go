package webhook_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/webhook"
)

const origin = "https://shop.example"

func noon() time.Time { return time.Unix(1_700_000_000, 0) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func builtin(name string) *webhook.Scheme {
	scheme, _ := webhook.Builtin(name)
	return scheme
}

func secret(text string) *security.Key { return must(security.NewSecretKey("hook", []byte(text))) }

func post(body string) *http.Request {
	return httptest.NewRequest(http.MethodPost, origin+"/hooks?shop=7", strings.NewReader(body))
}

// A receiver is a guard on a clock that the test moves, and is its own store.
type receiver struct {
	now     time.Time
	handler http.Handler

	mu    sync.Mutex
	ends  map[string]time.Time
	trace security.Trace
}

func newReceiver(t *testing.T, scheme *webhook.Scheme, keys ...*security.Key) *receiver {
	t.Helper()
	r, set := &receiver{now: noon(), ends: make(map[string]time.Time)}, new(security.KeySet)
	for _, key := range keys {
		if err := set.Add(key); err != nil {
			t.Fatal(err)
		}
	}
	r.handler = must(scheme.NewGuard(webhook.Config{
		Keys: set, Store: r, PublicURL: origin, Now: func() time.Time { return r.now },
		Observe: func(_ *http.Request, trace security.Trace) { r.trace = trace },
	})).Wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	return r
}

func (r *receiver) Add(_ context.Context, id string, life time.Duration) (bool, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.now.Before(r.ends[id]) {
		return false, nil
	}
	r.ends[id] = r.now.Add(life)
	return true, nil
}

// gets returns the code of the refusal, or "ran".
func (r *receiver) gets(signed *security.SignedRequest) security.Code {
	request := httptest.NewRequest(signed.Method, signed.URL, strings.NewReader(string(signed.Body)))
	request.Header = signed.Header
	answer := httptest.NewRecorder()
	if r.handler.ServeHTTP(answer, request); answer.Code != http.StatusOK {
		return r.trace.Refusal.Code
	}
	return "ran"
}
