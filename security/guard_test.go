package security

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/security/internal/httpsig"
)

func TestARequestRunsOnce(t *testing.T) {
	f := newBank()
	for _, algorithm := range algorithms() {
		f.signer.Key = must(f.keys.Generate(string(algorithm), algorithm))
		signed, w := must(f.signer.Sign(transfer())), httptest.NewRecorder()
		f.ServeHTTP(w, received(signed))
		if want := string(algorithm) + " " + transferDoc; w.Body.String() != want {
			t.Errorf("the handler saw %q, want %q", w.Body, want)
		}
		f.expect(t, received(signed), CodeReplay)
		f.wait(DefaultWindow)
		f.expect(t, received(signed), CodeReplay)
		f.wait(time.Second)
		f.expect(t, received(signed), CodeStale)
	}
}

func TestCodesHaveTheirStatus(t *testing.T) {
	for code, want := range map[Code]int{
		"missing-signature": 401, "malformed": 401, "unknown-key": 401, "uncovered": 401,
		"wrong-host": 401, "stale": 401, "early": 401,
		"bad-signature": 401, "bad-digest": 401, "replay": 409, "too-large": 413,
		"store-unavailable": 503, "overloaded": 503,
	} {
		if code.status() != want || code.Error() == string(code) {
			t.Errorf("%s has status %d and text %q", string(code), code.status(), code.Error())
		}
	}
}

func TestAChangedCopyIsRefusedAndSpendsNothing(t *testing.T) {
	type change = func(*http.Request)
	set := func(name, value string) change { return func(r *http.Request) { r.Header.Set(name, value) } }
	drop := func(name string) change { return func(r *http.Request) { r.Header.Del(name) } }
	target := func(uri string) change { return func(r *http.Request) { r.RequestURI = uri } }
	body := func(text string) change {
		return func(r *http.Request) {
			r.Body, r.ContentLength = io.NopCloser(strings.NewReader(text)), int64(len(text))
		}
	}
	input := func(old, text string) change {
		return func(r *http.Request) {
			r.Header.Set("Signature-Input", strings.Replace(r.Header.Get("Signature-Input"), old, text, 1))
		}
	}
	for name, c := range map[string]struct {
		change change
		want   Code
	}{
		"method":       {func(r *http.Request) { r.Method = http.MethodPut }, CodeBadSignature},
		"host":         {func(r *http.Request) { r.Host = "staging.test" }, CodeWrongHost},
		"port":         {func(r *http.Request) { r.Host = "bank.test:80" }, CodeWrongHost},
		"path":         {target("/./transfer?note=rent"), CodeBadSignature},
		"spelling":     {target("/%74ransfer?note=rent"), CodeBadSignature},
		"query":        {target("/transfer?note=rent&"), CodeBadSignature},
		"body":         {body(`{"amount": 999}`), CodeBadDigest},
		"no body":      {body(""), CodeBadDigest},
		"digest":       {set("Content-Digest", httpsig.Digest(nil)), CodeBadSignature},
		"no type":      {drop("Content-Type"), CodeBadSignature},
		"encoding":     {set("Content-Encoding", "gzip"), CodeUncovered},
		"override":     {set("X-HTTP-Method-Override", "DELETE"), CodeUncovered},
		"underscores":  {set("X_HTTP_METHOD", "DELETE"), CodeUncovered},
		"hop by hop":   {set("Connection", "close, Content-Type"), CodeMalformed},
		"no signature": {drop("Signature"), CodeMissingSignature},
		"no input":     {drop("Signature-Input"), CodeMissingSignature},
		"other label":  {set("Signature", "other=::"), CodeMalformed},
		"empty value":  {set("Signature", "sig=::"), CodeBadSignature},
		"garbage":      {set("Signature-Input", "(("), CodeMalformed},
		"huge":         {input("sig=", strings.Repeat("a=(), ", 10_000)+"sig="), CodeMalformed},
		"nonce":        {input(`nonce="`, `nonce="x`), CodeBadSignature},
		"created":      {input("1700000000", "1700000001"), CodeBadSignature},
		"end of time":  {input("1700000000", "999999999999999"), CodeEarly},
		"unknown key":  {input(`"app"`, `"nobody"`), CodeUnknownKey},
		"another key":  {input(`"app"`, `"second"`), CodeBadSignature},
		"two known":    {input("sig=", `b=();keyid="second", sig=`), CodeMalformed},
	} {
		t.Run(name, func(t *testing.T) {
			f := newBank()
			must(f.keys.Generate("second", HMACSHA256))
			signed := must(f.signer.Sign(transfer()))
			changed := received(signed)
			c.change(changed)
			f.expect(t, changed, c.want)
			f.expect(t, received(signed), admitted)
		})
	}
}

func TestProfile(t *testing.T) {
	const (
		fields = `"content-type" "content-digest"`
		all    = `("@method" "@target-uri" ` + fields + `)`
		params = `;created=1700000000;keyid="app";nonce="n"`
	)
	for input, want := range map[string]Code{
		all + params: admitted,
		all + `;nonce="n";tag="x";keyid="app";alg="hmac-sha256";expires=1700000000;created=1699999990`: admitted,
		`(` + fields + ` "@query" "@path" "@authority" "@method" "@scheme" "host")` + params:           admitted,

		`("@target-uri" ` + fields + `)` + params:                                          CodeUncovered,
		`("@method" "@path" "@query" ` + fields + `)` + params:                             CodeUncovered,
		`("@method" "@authority" "@query" ` + fields + `)` + params:                        CodeUncovered,
		`("@method" "@authority" "@path" ` + fields + `)` + params:                         CodeUncovered,
		`("@method" "@target-uri" "content-type")` + params:                                CodeUncovered,
		`("@method" "@target-uri" "content-digest")` + params:                              CodeUncovered,
		`("@method" "@target-uri" "content-type" "content-digest";key="sha-256")` + params: CodeUncovered,

		all + params + `;alg="ed25519"`:                         CodeBadSignature,
		all + params + `;expires=1699999999`:                    CodeStale,
		all + params + `;expires=0`:                             CodeStale,
		all + params + `;created=1699999989;expires=1800000000`: CodeStale,
		all + params + `;created=1700000002`:                    admitted,
		all + params + `;created=1700000003`:                    CodeEarly,
		all + params + `;created="1700000000"`:                  CodeMalformed,
		all + `;keyid="app";nonce="n"`:                          CodeMalformed,
		all + `;keyid="app";created=1700000000`:                 CodeMalformed,
		all + `;nonce="n";created=1700000000`:                   CodeMalformed,

		all + params + `;nonce="` + strings.Repeat("n", maxNonce+1) + `"`: CodeMalformed,
	} {
		for _, length := range []int{len(transferDoc), -1} {
			t.Run(fmt.Sprint(length, input), func(t *testing.T) {
				f := newBank()
				r := received(must(f.signer.Sign(transfer())))
				r.Host, r.ContentLength = "BANK.test:443", int64(length)
				signAs(f.signer.Key, r, input)
				f.expect(t, r, want)
			})
		}
	}
}

func TestSignaturesUnderOtherKeysAreIgnored(t *testing.T) {
	f := newBank()
	r := received(must(f.signer.Sign(transfer())))
	r.Header.Add("Signature-Input", `cdn=("@future");keyid="cdn"`)
	r.Header.Add("Signature", "cdn=:AA==:")
	f.expect(t, r, admitted)
}

func TestObserverSeesEachCheck(t *testing.T) {
	var last Trace
	f := newFixture(Config{PublicURLs: []string{bankURL}, Observe: func(_ *http.Request, trace Trace) { last = trace }})
	f.signer.Rand = strings.NewReader(strings.Repeat("\x00", nonceSize))
	signed := must(f.signer.Sign(must(http.NewRequest(http.MethodGet, bankURL+"/ping", nil))))
	send := func(r *http.Request, code Code, want string) {
		t.Helper()
		f.expect(t, r, code)
		if got := fmt.Sprint(last.Checks[0].Verdict, " ", last.Checks[1].Verdict, " ", last.Checks[2].Verdict); got != want {
			t.Errorf("verdicts are %s, want %s", got, want)
		}
	}

	send(received(signed), admitted, "passed passed passed")
	const base = `"@method": GET
"@authority": bank.test
"@path": /ping
"@signature-params": ("@method" "@authority" "@path");created=1700000000;keyid="app";nonce="AAAAAAAAAAAAAAAAAAAAAA"`
	if last.Base != base || last.KeyID != "app" || last.Refusal != nil {
		t.Errorf("trace is %+v", last)
	}
	send(received(signed), CodeReplay, "passed passed failed")

	forged := received(signed)
	forged.Method = http.MethodDelete
	send(forged, CodeBadSignature, "passed failed skipped")
	expected := base64.StdEncoding.EncodeToString(must(f.signer.Key.sign([]byte(last.Base))))
	if strings.Contains(fmt.Sprint(last), expected) {
		t.Error("the trace gives away the expected signature")
	}

	f.wait(12500 * time.Millisecond)
	send(received(signed), CodeStale, "failed skipped skipped")
	if got := fmt.Sprint(last.Checks[0].Values); !strings.Contains(got, "{age 12.5s} {allowed age -2s to 10s}") {
		t.Errorf("time compared %s", got)
	}
}

type brokenStore struct{ NonceStore }

func (brokenStore) Claim(context.Context, Claim) error { return errors.New("no route to db.internal") }

func TestAStoresErrorStaysOnTheServer(t *testing.T) {
	f := newFixture(Config{PublicURLs: []string{bankURL}, Store: brokenStore{}})
	w := httptest.NewRecorder()
	f.ServeHTTP(w, received(must(f.signer.Sign(transfer()))))
	if w.Code != http.StatusServiceUnavailable || strings.Contains(w.Body.String(), "db.internal") ||
		f.runs.Load() != 0 {
		t.Errorf("got %d %s", w.Code, w.Body)
	}
}

func TestTheDefaultStoreRefusesWhatCameBeforeARestart(t *testing.T) {
	f := newBank()
	f.signer.Now = func() time.Time { return f.now().Add(MaxAhead) }
	signed := must(f.signer.Sign(transfer()))
	f.expect(t, received(signed), admitted)
	f.Handler = must(NewGuard(Config{Keys: f.keys, PublicURLs: []string{bankURL}, Now: f.now})).Wrap(http.NotFoundHandler())
	f.wait(5 * time.Second)
	f.expect(t, received(signed), CodeStoreUnavailable)
}

func TestBadConfigsAreRefused(t *testing.T) {
	keys := new(KeySet)
	for _, c := range []Config{
		{Keys: must(ReadKeySet(strings.NewReader(`{"keys":[{"kid":"a","kty":"RSA"}]}`)))},
		{}, {Keys: keys, Window: time.Millisecond}, {Keys: keys, Window: -time.Minute}, {Keys: keys, MaxBody: -1},
		{Keys: keys, PublicURLs: []string{"bank.test"}}, {Keys: keys, PublicURLs: []string{bankURL + "/staging"}},
	} {
		if _, err := NewGuard(c); err == nil {
			t.Errorf("accepted %+v", c)
		}
	}
}

// Without the key, no headers get a request through.
func FuzzGuard(f *testing.F) {
	bank := newBank()
	forger := Signer{Key: must(GenerateKey("app", HMACSHA256)), Now: bank.now}
	signed := must(forger.Sign(transfer()))
	f.Add(signed.Header.Get("Signature-Input"), signed.Header.Get("Signature"), "bank.test", "/transfer?note=rent")
	f.Fuzz(func(t *testing.T, input, signature, host, target string) {
		r, w := received(signed), httptest.NewRecorder()
		r.Header["Signature-Input"], r.Header["Signature"], r.Host, r.RequestURI = []string{input}, []string{signature}, host, target
		if bank.ServeHTTP(w, r); w.Code != http.StatusUnauthorized {
			t.Fatalf("got %d %s", w.Code, w.Body)
		}
	})
}
