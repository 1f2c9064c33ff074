package security

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func expectFetch(t *testing.T, client *http.Client, r *http.Request, want Code) {
	t.Helper()
	response, err := client.Do(r) //nolint:bodyclose // expectAnswer closes it
	check(t, err)
	expectAnswer(t, response, want)
}

func get(url string) *http.Request { return must(http.NewRequest(http.MethodGet, url, nil)) }

func TestClientAndGuardAgreeOnTheWire(t *testing.T) {
	for _, http2 := range []bool{false, true} {
		f := newFixture(Config{})
		server := httptest.NewUnstartedServer(f)
		server.EnableHTTP2 = http2
		server.StartTLS()
		client := &http.Client{Transport: &Transport{Signer: f.signer, Base: server.Client().Transport}}
		for _, target := range []string{"", "/?", "//a/../b%2Fc/%7e", "/é x?q=é x&q=&;z#part", "/a|b?c=%zz"} {
			for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
				for _, body := range []string{"", transferDoc} {
					r := must(http.NewRequest(method, server.URL+target, io.MultiReader(strings.NewReader(body))))
					r.Header["content-type"] = []string{" text/plain "}
					expectFetch(t, client, r, admitted)
				}
			}
		}
		server.Close()
	}
}

func TestTheDefaultAuthorityIsTheListenAddress(t *testing.T) {
	f := newFixture(Config{})
	server := httptest.NewServer(f)
	defer server.Close()
	port := server.URL[strings.LastIndex(server.URL, ":"):]
	for host, want := range map[string]Code{
		"": admitted, "LocalHost" + port: admitted, "localhost": CodeWrongHost, "bank.test" + port: CodeWrongHost,
	} {
		r := get(server.URL)
		r.Host = host
		expectFetch(t, NewClient(f.signer.Key), r, want)
	}
}

func TestClientFollowsTheServersClockAndNeverRetries(t *testing.T) {
	f := newFixture(Config{}) // years behind the client
	server := httptest.NewServer(f)
	defer server.Close()
	client := NewClient(f.signer.Key)
	expectFetch(t, client, get(server.URL), admitted)
	f.wait(time.Hour)
	expectFetch(t, client, get(server.URL), CodeStale)
	expectFetch(t, client, get(server.URL), admitted)
}

func TestSigningNeedsAKeyAndAWholeURL(t *testing.T) {
	key := must(GenerateKey("app", HMACSHA256))
	for url, signer := range map[string]Signer{"/ping": {Key: key}, "localhost:80/ping": {Key: key}, bankURL: {}} {
		if signed, err := signer.Sign(get(url)); err == nil {
			t.Errorf("signed %+v", signed)
		}
	}
}

func TestFurtherHeadersCanBeCovered(t *testing.T) {
	f := newBank()
	f.signer.Cover = []string{"X-Tenant", "Content-Type", "Absent"}
	r := transfer()
	r.Header.Set("X-Tenant", "a")
	signed := must(f.signer.Sign(r))
	changed := received(signed)
	changed.Header.Set("X-Tenant", "b")
	f.expect(t, changed, CodeBadSignature)
	f.expect(t, received(signed), admitted)
}

// redirector sends a request on to the URL in its query, and otherwise says
// whether it was signed.
func redirector(w http.ResponseWriter, r *http.Request) {
	if r.URL.RawQuery != "" {
		http.Redirect(w, r, r.URL.RawQuery, http.StatusTemporaryRedirect)
	} else if r.Header.Get("Signature") == "" {
		refusalFor(CodeMissingSignature).Write(w)
	}
}

func TestRedirects(t *testing.T) {
	home, away := httptest.NewServer(http.HandlerFunc(redirector)), httptest.NewServer(http.HandlerFunc(redirector))
	defer home.Close()
	defer away.Close()
	client := NewClient(must(GenerateKey("app", Ed25519)))
	expectFetch(t, client, get(home.URL+"?"+home.URL), admitted)
	expectFetch(t, client, get(home.URL+"?"+away.URL), CodeMissingSignature)
	expectFetch(t, client, get(home.URL+"?"+away.URL+"?"+away.URL), CodeMissingSignature)
	expectFetch(t, client, get(home.URL+"?"+away.URL+"?"+home.URL+"?"+home.URL), CodeMissingSignature)
	_, err := client.Post(home.URL+"?"+home.URL, "text/plain", strings.NewReader("pay")) //nolint:bodyclose // there is no response
	if !errors.Is(err, ErrRedirected) {
		t.Errorf("a redirected POST gave %v", err)
	}
}

func TestABrokenConnectionCausesNoSecondCopy(t *testing.T) {
	var copies atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/break" {
			copies.Add(1)
			panic(http.ErrAbortHandler)
		}
	}))
	defer server.Close()
	client := NewClient(must(GenerateKey("app", HMACSHA256)))
	for _, c := range []struct{ method, header, body string }{
		{method: "GET"}, {method: "POST"}, {"POST", "Idempotency-Key", ""}, {"PUT", "X-Idempotency-Key", "pay"},
	} {
		expectFetch(t, client, get(server.URL), admitted) // leaves a connection to reuse
		r := must(http.NewRequest(c.method, server.URL+"/break", strings.NewReader(c.body)))
		r.Header.Set(cmp.Or(c.header, "X-Other"), "1")
		_, err := client.Do(r) //nolint:bodyclose // there is no response
		if n := copies.Swap(0); err == nil || n != 1 {
			t.Errorf("%v arrived %d times and gave %v", c, n, err)
		}
	}
}

func TestAnEscapedSlashIsSignedAndSentAsItIs(t *testing.T) {
	const typed, want = "/projects/g%2Fp/é|.txt?q=a%2Fb", "/projects/g%2Fp/%C3%A9%7C.txt?q=a%2Fb"
	var checked atomic.Pointer[string]
	f := newFixture(Config{Observe: func(r *http.Request, trace Trace) {
		checked.Store(new(r.RequestURI + "\n" + trace.Base))
	}})
	server := httptest.NewServer(f)
	defer server.Close()
	signed := must(f.signer.Sign(get(server.URL + typed)))
	if signed.URL != server.URL+want {
		t.Errorf("it is kept as %s", signed.URL)
	}
	signed.URL = server.URL + typed                                // as an edit may leave it
	expectAnswer(t, must(signed.Send(t.Context(), nil)), admitted) //nolint:bodyclose // expectAnswer closes it
	if got := *checked.Load(); !strings.HasPrefix(got, want+"\n") ||
		!strings.Contains(got, `"@path": /projects/g%2Fp/`) {
		t.Errorf("the guard saw %s", got)
	}
}

func TestAnUnpaddedSignatureIsAdmittedOnce(t *testing.T) {
	f := newBank()
	signed := must(f.signer.Sign(transfer()))
	unpadded := received(signed)
	unpadded.Header.Set("Signature", strings.TrimSuffix(signed.Header.Get("Signature"), "=:")+":")
	f.expect(t, unpadded, admitted)
	f.expect(t, received(signed), CodeReplay)
}

func TestTheAccountAndTheIdempotencyKeyAreSignedByDefault(t *testing.T) {
	for _, name := range []string{"Authorization", "Idempotency-Key", "X-Idempotency-Key"} {
		f, r := newBank(), transfer()
		r.Header.Set(name, "ann")
		signed := must(f.signer.Sign(r))
		changed := received(signed)
		changed.Header.Set(name, "eve")
		f.expect(t, changed, CodeBadSignature)
		f.expect(t, received(signed), admitted)
	}
}
