package webhook_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/webhook"
)

const event = `{"id": "evt_1"}`

func TestWhatEachSchemeDoesWithACopy(t *testing.T) {
	type codes struct{ atOnce, withAnotherID, late, datedAhead security.Code }
	for name, want := range map[string]codes{
		"stripe":            {"replay", "replay", "stale", "replay"},
		"slack":             {"ran", "ran", "stale", "ran"},
		"standard-webhooks": {"replay", "bad-signature", "stale", "ran"}, // its id is forgotten while its date is good
		"github":            {"replay", "ran", "replay", "replay"},
		"shopify":           {"replay", "ran", "replay", "replay"},
	} {
		scheme := builtin(name)
		second := func(ahead, wait time.Duration, newID bool) security.Code {
			r := newReceiver(t, scheme, secret("s"))
			signed := must(scheme.Sign(post(event), secret("s"), noon().Add(ahead)))
			if code := r.gets(signed); code != "ran" {
				t.Fatalf("%s: the original got %s", name, code)
			}
			if r.now = r.now.Add(wait); newID && scheme.IDHeader() != "" {
				signed.Header.Set(scheme.IDHeader(), "another")
			}
			return r.gets(signed)
		}
		const late = 6 * time.Minute
		got := codes{
			second(0, 0, false), second(0, 0, true), second(0, late, false), second(4*time.Minute, late, false),
		}
		if got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestTheTraceTellsWhatTheGuardWentBy(t *testing.T) {
	scheme := builtin("standard-webhooks")
	r := newReceiver(t, scheme, must(security.NewSecretKey("old", []byte("another"))), secret("s"))
	created := noon().Add(time.Minute).UTC()
	signed := must(scheme.Sign(post(event), secret("s"), created))
	_ = r.gets(signed)
	want := security.Facts{
		Now: noon(), Created: created, ValidFrom: created.Add(-5 * time.Minute),
		ValidUntil:      created.Add(5 * time.Minute),
		RememberedUntil: noon().Add(5 * time.Minute),
		Covered:         security.PartBody | security.PartDate | security.PartNonce,
	}
	id := signed.Header.Get("Webhook-Id")
	if got := r.trace; got.Facts != want || got.KeyID != "hook" || got.Nonce != id ||
		got.Base != id+".1700000060."+event {
		t.Errorf("got %+v", got)
	}

	for _, c := range []struct {
		scheme, body string
		absent       int
	}{{"github", event, 0}, {"slack", event, 2}, {"stripe", "{}", 2}} {
		r := newReceiver(t, builtin(c.scheme), secret("s"))
		_ = r.gets(must(builtin(c.scheme).Sign(post(c.body), secret("s"), noon())))
		for i, check := range r.trace.Checks {
			if (i == c.absent) != (check.Verdict == security.Absent) || r.trace.Covered.Has(security.PartNonce) {
				t.Errorf("%s: %+v", c.scheme, r.trace)
			}
		}
	}
}

func TestATraceHidesACredentialThatIsSigned(t *testing.T) {
	scheme := must(webhook.Parse("[signature]\nheader = 'Sig'\nover = '{header:Authorization}|{body}'"))
	r, request := newReceiver(t, scheme, secret("s")), post(strings.Repeat("x", 1<<20))
	request.Header.Set("Authorization", "Bearer hunter2")
	code := r.gets(must(scheme.Sign(request, secret("s"), noon())))
	if base := r.trace.Base; code != "ran" || strings.Contains(base, "hunter2") || len(base) > 1<<15 {
		t.Errorf("%s, with a base of %d bytes: %.40s", code, len(base), base)
	}
}

func TestHeadersAsTheyMayArrive(t *testing.T) {
	stripe := builtin("stripe")
	signed := must(stripe.Sign(post(event), secret("s"), noon()))
	date, good, _ := strings.Cut(signed.Header.Get("Stripe-Signature"), ",")
	for line, want := range map[string]security.Code{
		date + ",v1=00," + good + ",v0=00": "ran",
		good + ", " + date:                 "ran",
		"":                                 "missing-signature",
		date:                               "malformed",
		good:                               "malformed",
		date + ",t=1700000001," + good:     "malformed",
		"t=+1700000000," + good:            "malformed",
		"t=99999999999999999," + good:      "malformed",
		date + ",v0=" + good[3:]:           "malformed",
		date + ",v1=" + strings.ToUpper(good[3:]): "bad-signature",
		date + "," + good[:len(good)-2]:           "bad-signature",
	} {
		signed.Header.Set("Stripe-Signature", line)
		if got := newReceiver(t, stripe, secret("s")).gets(signed); got != want {
			t.Errorf("%q: %s", line, got)
		}
	}
}

func TestAForgeryDoesNotSpendAnIDAndACopyCannotDropIt(t *testing.T) {
	github := builtin("github")
	r, signed := newReceiver(t, github, secret("s")), must(github.Sign(post(event), secret("s"), noon()))
	forged := *signed
	forged.Body = []byte("{}")
	if first, second := r.gets(&forged), r.gets(signed); first != "bad-signature" || second != "ran" {
		t.Errorf("got %s, then %s", first, second)
	}
	signed.Header.Del("X-GitHub-Delivery")
	if got := r.gets(signed); got != "malformed" {
		t.Errorf("without its id it got %s", got)
	}
}

func TestASignedHostIsTheGuardsOwn(t *testing.T) {
	scheme := must(webhook.Parse(everything))
	request := post(event)
	request.URL.Host, request.Host = "staging.example", "staging.example"
	if got := newReceiver(t, scheme, secret("00")).gets(must(scheme.Sign(request, secret("00"), noon()))); got != "bad-signature" {
		t.Errorf("a request for staging got %s", got)
	}
}

func FuzzHeaders(f *testing.F) {
	f.Add("t=1700000000,v1=00,v1=", "1700000000", "msg_1", event)
	f.Add("v1,AAAA v1a,AA", "-1", "", `{"id": 1e999, "id": {}}`)
	f.Add("ts=1;n=;s=", "9223372036854775807", "a b", "{")
	schemes := []*webhook.Scheme{must(webhook.Parse(everything))}
	for _, name := range webhook.Names() {
		schemes = append(schemes, builtin(name))
	}
	f.Fuzz(func(t *testing.T, signature, date, id, body string) {
		for _, scheme := range schemes {
			r := &security.SignedRequest{
				Method: http.MethodPost, URL: origin, Header: http.Header{}, Body: []byte(body),
			}
			for i, name := range scheme.Headers() {
				r.Header.Set(name, []string{signature, date, id}[i])
			}
			if scheme.Verify(r, secret("00")) == nil {
				t.Fatalf("%s accepts %q", scheme.Name(), signature)
			}
			fresh := must(scheme.NewSeries().Sign(post(string(scheme.AddID([]byte(body)))), secret("00"), noon()))
			if err := scheme.Verify(fresh, secret("00")); err != nil {
				t.Fatalf("%s refuses its own: %v", scheme.Name(), err)
			}
		}
	})
}
