package interop

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/security"
)

// A peer is another implementation of RFC 9421.
type peer struct {
	// verifier echoes the requests that it verifies, and answers others "refused".
	verifier addresses
	// sendTwice signs a call once, and returns the answers to two copies.
	sendTwice func(*testing.T, call) [2]string
	// departures holds, for the cases that must fail, what the peer does wrong.
	// Its keys are a case's name and a direction.
	departures map[departure]string
}

type departure struct{ name, direction string }

const (
	signsParts = "signs the parts"
	signsURI   = "signs the target URI"
	verifies   = "verifies"
)

func cases(scheme string) map[string]call {
	defaultPort := map[string]string{"http": "80", "https": "443"}[scheme]
	return map[string]call{
		"plain":                {Target: "/accounts"},
		"no path":              {},
		"encoded path":         {Target: "/a%2Fb/%7euser/caf%C3%A9%20x/%25"},
		"doubled slashes":      {Target: "//a//b/"},
		"dot segments":         {Target: "/a/../b/./c"},
		"repeated parameters":  {Target: "/q?b=2&a=1&b=1&b=2"},
		"empty parameters":     {Target: "/q?a=&b&&=c&"},
		"empty query":          {Target: "/q?"},
		"encoded query":        {Target: "/q?a=x+y%20z&%c3%a9=%2F?/"},
		"semicolon in a query": {Target: "/q?a=1;b=2"},
		"quote in a query":     {Target: "/q?name=o'clock"},
		"default port":         {Target: "/", Host: "bank.test:" + defaultPort},
		"other port":           {Target: "/", Host: "bank.test:8443"},
		"capitals in the host": {Target: "/", Host: "Bank.Test"},
		"IPv6 host":            {Target: "/", Host: "[::1]:8443"},
		"empty POST":           {Target: "/transfer", Method: http.MethodPost},
		"body":                 {Target: "/transfer?x=1", Method: http.MethodPut, Body: "naïve\r\n"},
		"chunked body":         {Target: "/transfer", Method: http.MethodPost, Body: strings.Repeat("chunk ", 20_000), Streamed: true},
	}
}

// A bench is a guard on both schemes, with a key for each algorithm.
type bench struct {
	keys   *security.KeySet
	jwks   []byte
	guard  addresses
	secure *httptest.Server
}

func newKeys(t *testing.T) (keys *security.KeySet, jwks []byte) {
	keys = new(security.KeySet)
	for _, algorithm := range []security.Algorithm{security.HMACSHA256, security.Ed25519, security.ECDSAP256} {
		_, err := keys.Generate(string(algorithm), algorithm)
		check(t, err)
	}
	var encoded bytes.Buffer
	check(t, keys.Encode(&encoded))
	return keys, encoded.Bytes()
}

func newGuard(t *testing.T, keys *security.KeySet, publicURLs ...string) *security.Guard {
	guard, err := security.NewGuard(security.Config{
		Keys: keys, PublicURLs: publicURLs, Window: time.Minute,
		Store: security.NewMemoryStore(security.MemoryOptions{FreshKeys: true}),
	})
	check(t, err)
	return guard
}

func newBench(t *testing.T) (b bench) {
	var origins []string
	for _, host := range []string{"bank.test", "bank.test:8443", "[::1]:8443"} {
		origins = append(origins, "http://"+host, "https://"+host)
	}
	b.keys, b.jwks = newKeys(t)
	b.guard, b.secure = serve(t, newGuard(t, b.keys, origins...).Wrap(http.HandlerFunc(echo)))
	return b
}

// eachCall runs every case on both schemes with every key.
func (b bench) eachCall(t *testing.T, test func(t *testing.T, name string, c call)) {
	for _, scheme := range []string{"http", "https"} {
		for name, c := range cases(scheme) {
			if c.Scheme = scheme; c.Host == "" {
				c.Host = "bank.test"
			}
			if c.Method == "" {
				c.Method = http.MethodGet
			}
			for _, key := range b.keys.Keys() {
				c.KeyID = key.ID()
				t.Run(fmt.Sprintf("%s/%s/%s", name, scheme, c.KeyID), func(t *testing.T) { test(t, name, c) })
			}
		}
	}
}

func TestPeers(t *testing.T) {
	for name, start := range map[string]func(*testing.T, bench) peer{"httpsign": startHTTPSign, "npm": startNPM} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBench(t)
			p := start(t, b)
			b.eachCall(t, func(t *testing.T, name string, c call) {
				b.peerSigns(t, p, departure{name, signsParts}, c, "@method", "@authority", "@path", "@query")
				b.peerSigns(t, p, departure{name, signsURI}, c, "@target-uri", "@method")
				b.peerVerifies(t, p, departure{name, verifies}, c)
			})
		})
	}
}

func (b bench) peerSigns(t *testing.T, p peer, d departure, c call, fields ...string) {
	if c.Address, c.Fields = b.guard[c.Scheme], fields; c.Body != "" {
		c.Fields = slices.Concat(fields, []string{"content-digest", "content-type"})
	}
	answers := p.sendTwice(t, c)
	if why, departs := p.departures[d]; departs {
		if answers[0] != unsignable && !strings.Contains(answers[0], `"bad-signature"`) {
			t.Errorf("the peer %s and %s, yet got %.200q", d.direction, why, answers[0])
		}
	} else if answers[0] != c.echoed() || !strings.Contains(answers[1], `"replay"`) {
		t.Errorf("the peer %s: got %.200q, want %.200q and then a replay", d.direction, answers, c.echoed())
	}
}

func (b bench) peerVerifies(t *testing.T, p peer, d departure, c call) {
	c.Address = p.verifier[c.Scheme]
	via := wire{c, b.secure}
	key, _ := b.keys.Key(c.KeyID)
	signed, err := security.Signer{Key: key}.Sign(c.request(t))
	check(t, err)
	want := c.echoed()
	if _, departs := p.departures[d]; departs {
		want = "refused"
	}
	if got := via.sendOurs(t, signed); got != want {
		t.Errorf("the peer verifies: got %.200q, want %.200q", got, want)
	}
	signed.Method = http.MethodPatch
	if got := via.sendOurs(t, signed); got != "refused" {
		t.Errorf("the peer passes a changed method: %.200q", got)
	}
}
