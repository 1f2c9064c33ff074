package security

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trustbench/trustbench/security/internal/httpsig"
)

const (
	bankURL     = "https://bank.test"
	transferDoc = `{"from": "checking", "to": "savings", "amount": 10}`
	admitted    = Code("")
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func algorithms() []Algorithm { return []Algorithm{HMACSHA256, Ed25519, ECDSAP256} }

func transfer() *http.Request {
	r := must(http.NewRequest(http.MethodPost, bankURL+"/transfer?note=rent", strings.NewReader(transferDoc)))
	r.Header.Set("Content-Type", "application/json")
	return r
}

// A fixture is a guard on a clock that stands still, before a handler that
// counts its runs and echoes the key id and the body.
type fixture struct {
	http.Handler
	guard   *Guard
	keys    *KeySet
	store   *MemoryStore
	signer  Signer
	elapsed atomic.Int64
	runs    atomic.Int64
}

func newFixture(c Config) *fixture {
	f := &fixture{keys: new(KeySet)}
	f.store = NewMemoryStore(MemoryOptions{Now: f.now, FreshKeys: true})
	f.signer = Signer{Key: must(f.keys.Generate("app", HMACSHA256)), Now: f.now}
	c.Keys, c.Now = f.keys, f.now
	if c.Store == nil {
		c.Store = f.store
	}
	f.guard = must(NewGuard(c))
	f.Handler = f.guard.Wrap(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.runs.Add(1)
		_, _ = io.WriteString(w, KeyID(r.Context())+" "+string(must(io.ReadAll(r.Body))))
	}))
	return f
}

func newBank() *fixture { return newFixture(Config{PublicURLs: []string{bankURL}}) }

func (f *fixture) now() time.Time { return time.Unix(1_700_000_000, f.elapsed.Load()) }

func (f *fixture) wait(d time.Duration) { f.elapsed.Add(int64(d)) }

// received is s as a server behind a TLS terminator would see it.
func received(s *SignedRequest) *http.Request {
	sent := must(s.message())
	r := httptest.NewRequest(s.Method, sent.Target, bytes.NewReader(s.Body))
	r.Host, r.Header = sent.Host, s.Header.Clone()
	return r
}

// signAs signs r as another client might, with any Signature-Input.
func signAs(key *Key, r *http.Request, input string) {
	r.Header.Set("Signature-Input", "own="+input)
	r.Header.Set("Signature", "own=::")
	signature, err := httpsig.Find(r.Header, func(string) bool { return true })
	if err != nil {
		return
	}
	message := httpsig.FromRequest(r, "https")
	signature.Value = must(key.sign(must(signature.Base(&message))))
	signature.Attach(r.Header)
}

func (f *fixture) expect(t *testing.T, r *http.Request, want Code) {
	t.Helper()
	before, w := f.runs.Load(), httptest.NewRecorder()
	f.ServeHTTP(w, r)
	expectAnswer(t, w.Result(), want) //nolint:bodyclose // expectAnswer closes it
	if ran := f.runs.Load() > before; ran != (want == admitted) {
		t.Errorf("ran=%t, want %q", ran, string(want))
	}
}

func expectAnswer(t *testing.T, response *http.Response, want Code) {
	t.Helper()
	defer response.Body.Close()
	body := must(io.ReadAll(response.Body))
	status, got := http.StatusOK, Refusal{}
	if want != admitted {
		status = want.status()
	}
	if response.Header.Get("Content-Type") == "application/problem+json" {
		check(t, json.Unmarshal(body, &got))
	}
	if got.Code != want || response.StatusCode != status {
		t.Errorf("got %d %s, want %q", response.StatusCode, body, string(want))
	}
	if retry := response.Header.Get("Retry-After") != ""; retry != (status == http.StatusServiceUnavailable) {
		t.Errorf("Retry-After is %t with status %d", retry, status)
	}
}
