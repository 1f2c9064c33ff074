package interop

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/webhook"
)

// A delivery is a webhook, with the secret and the time that it is signed or checked by.
type delivery struct {
	Scheme  string            `json:"scheme"`
	Secret  string            `json:"secret"`
	Body    string            `json:"body"`
	Now     int64             `json:"now"`               // in milliseconds
	Headers map[string]string `json:"headers,omitempty"` // nil until it is signed
}

// makers is node/webhooks.js, beside our own signer and guard.
type makers struct {
	t    *testing.T
	ask  *json.Encoder
	hear *json.Decoder
}

func startMakers(t *testing.T) makers {
	cmd := node(t, "webhooks.js")
	stdin, err := cmd.StdinPipe()
	check(t, err)
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	return makers{t, json.NewEncoder(stdin), json.NewDecoder(stdout)}
}

func (m makers) theySign(d delivery) delivery {
	check(m.t, m.ask.Encode(d))
	check(m.t, m.hear.Decode(&d.Headers))
	return d
}

func (m makers) theyAccept(d delivery) (accepted bool) {
	check(m.t, m.ask.Encode(d))
	check(m.t, m.hear.Decode(&accepted))
	return accepted
}

func (m makers) ours(d delivery) (*webhook.Scheme, *security.Key, *http.Request) {
	scheme, _ := webhook.Builtin(d.Scheme)
	key, err := security.NewSecretKey("hook", []byte(d.Secret))
	check(m.t, err)
	r := httptest.NewRequest(http.MethodPost, "https://shop.example/hooks", strings.NewReader(d.Body))
	for name, value := range d.Headers {
		r.Header.Set(name, value)
	}
	return scheme, key, r
}

func (m makers) weSign(d delivery) delivery {
	scheme, key, r := m.ours(d)
	signed, err := scheme.Sign(r, key, time.UnixMilli(d.Now))
	check(m.t, err)
	d.Headers = make(map[string]string)
	for name := range signed.Header {
		d.Headers[strings.ToLower(name)] = signed.Header.Get(name)
	}
	return d
}

// noMemory takes every id for new, as the libraries do.
type noMemory struct{}

func (noMemory) Add(context.Context, string, time.Duration) (bool, error) { return true, nil }

func (m makers) weAccept(d delivery) (ran bool) {
	scheme, key, r := m.ours(d)
	keys := new(security.KeySet)
	check(m.t, keys.Add(key))
	guard, err := scheme.NewGuard(webhook.Config{
		Keys: keys, Store: noMemory{}, Now: func() time.Time { return time.UnixMilli(d.Now) },
	})
	check(m.t, err)
	guard.Wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { ran = true })).
		ServeHTTP(httptest.NewRecorder(), r)
	return ran
}

// both requires the same answer of the maker's library and of our guard.
func (m makers) both(what string, d delivery, want bool) {
	m.t.Helper()
	if theirs, ours := m.theyAccept(d), m.weAccept(d); theirs != want || ours != want {
		m.t.Errorf("%s, %s: they accept it: %t; we do: %t; want %t\n%.300v", d.Scheme, what, theirs, ours, want, d)
	}
}

// signedEachWay leaves out Slack's library, which only verifies.
func (m makers) signedEachWay(d delivery) []delivery {
	if d.Scheme == "slack" {
		return []delivery{m.weSign(d)}
	}
	return []delivery{m.weSign(d), m.theySign(d)}
}

func newDelivery(scheme, secret, body string) delivery {
	if scheme == "standard-webhooks" {
		secret = "whsec_" + base64.StdEncoding.EncodeToString([]byte(secret))
	}
	return delivery{Scheme: scheme, Secret: secret, Body: body, Now: 1_700_000_000_000}
}

func TestWebhooksAgreeWithTheirMakersLibraries(t *testing.T) {
	t.Parallel()
	m := startMakers(t)
	for _, scheme := range []string{"github", "shopify", "slack", "stripe", "standard-webhooks"} {
		m.secretsAndBodies(scheme)
		m.emptyBody(scheme)
		m.edgesOfTheWindow(scheme)
	}
	m.rotation("stripe", "stripe-signature", ",v1=")
	m.rotation("standard-webhooks", "webhook-signature", " v1,")

	unprefixed := newDelivery("standard-webhooks", "a secret", "{}")
	unprefixed.Secret = strings.TrimPrefix(unprefixed.Secret, "whsec_")
	for _, d := range m.signedEachWay(unprefixed) {
		m.both("a secret without whsec_", d, true)
	}
}

func (m makers) secretsAndBodies(scheme string) {
	for _, secret := range []string{"s", "whsec_c2VjcmV0", "ключ 密", strings.Repeat("long", 40)} {
		for _, body := range []string{`{"id": "evt_1"}`, `{"to": "Zoë 東京 🙂"}`, "a=b&c=%20\r\n", strings.Repeat("x", 70_000)} {
			for _, d := range m.signedEachWay(newDelivery(scheme, secret, body)) {
				m.both("as signed", d, true)
				changed, rekeyed := d, d
				changed.Body, rekeyed.Secret = body+" ", newDelivery(scheme, "another", "").Secret
				m.both("with a changed body", changed, false)
				m.both("under another secret", rekeyed, false)
			}
		}
	}
}

// Three libraries refuse an empty body before they look at its signature. Our
// guard takes one, since the demo bank also answers GET.
func (m makers) emptyBody(scheme string) {
	empty := newDelivery(scheme, "s", "")
	d, theyCan := m.weSign(empty), scheme == "slack" || scheme == "standard-webhooks"
	if theirs, ours := m.theyAccept(d), m.weAccept(d); theirs != theyCan || !ours {
		m.t.Errorf("%s, an empty body: they accept it: %t; we do: %t", scheme, theirs, ours)
	}
	if scheme != "slack" && scheme != "github" && !m.weAccept(m.theySign(empty)) {
		m.t.Errorf("%s: we refuse the empty body that they sign", scheme)
	}
}

func (m makers) edgesOfTheWindow(scheme string) {
	const window = 5 * time.Minute
	timeless, boundsFuture := scheme == "github" || scheme == "shopify", scheme == "standard-webhooks"
	for age, want := range map[time.Duration]bool{
		window:                        true,
		window + 999*time.Millisecond: true,
		window + time.Second:          timeless,
		-window:                       true,
		-window - time.Millisecond:    !boundsFuture,
		-365 * 24 * time.Hour:         !boundsFuture,
	} {
		for _, d := range m.signedEachWay(newDelivery(scheme, "s", "{}")) {
			d.Now += age.Milliseconds()
			m.both("at the age of "+age.String(), d, want)
		}
	}
}

// rotation sends the signatures of an old and a new secret together.
func (m makers) rotation(scheme, header, joint string) {
	d := m.theySign(newDelivery(scheme, "old", "{}"))
	next := m.theySign(newDelivery(scheme, "new", "{}")).Headers[header]
	_, signature, _ := strings.Cut(next, joint[1:])
	d.Headers[header] += joint + signature
	for secret, want := range map[string]bool{"old": true, "new": true, "neither": false} {
		d.Secret = newDelivery(scheme, secret, "").Secret
		m.both("in a rotation, under "+secret, d, want)
	}
}
