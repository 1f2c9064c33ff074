package httpcmd

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/security"
)

func TestEverySchemeIsRecognisedByItsHeadersAndChecked(t *testing.T) {
	key, _ := security.NewSecretKey("hook", []byte(strings.Repeat("secret!", 5)))
	created := time.Unix(1_700_000_000, 0)
	for scheme, covers := range map[demo.Scheme]string{
		demo.Standard: "body time id method host path query", demo.Paper: "time id", "stripe": "body time id",
		"slack": "body time", "standard-webhooks": "body time id", "github": "body", "shopify": "body",
		"svix": "body time id",
	} {
		protocol, _ := scheme.Load(nil)
		explain := func(sign demo.SignFunc, change func(*history.Entry)) *Explanation {
			r := httptest.NewRequest(http.MethodPost, "https://shop.example/hooks?a=1", strings.NewReader(`{"id": 1}`))
			r.Header.Set("X-Topic", "paid")
			signed, err := sign(r, key, created)
			if err != nil {
				t.Fatal(err)
			}
			entry := history.Entry{Source: history.Imported, Signed: signed}
			change(&entry)
			explained, err := explainer{key: key}.explainAll([]history.Entry{entry})
			if err != nil || explained[0] == nil {
				t.Fatalf("%s: not explained: %v", scheme, err)
			}
			return explained[0]
		}
		unchanged := func(*history.Entry) {}
		x := explain(protocol.Sign, unchanged)
		if x.Scheme != scheme || strings.Join(x.Covers, " ") != covers || len(x.Covers)+len(x.Open) != 7 || !*x.Matches ||
			!slices.Equal(x.OpenHeaders, []string{"X-Topic"}) ||
			x.Created.Equal(created) != strings.Contains(covers, "time") {
			t.Errorf("%s: %+v", scheme, x)
		}
		if *explain(protocol.Forge, unchanged).Matches {
			t.Errorf("%s: a forgery matches", scheme)
		}
		bodyIsOpen := scheme == demo.Paper
		if *explain(protocol.Sign, func(e *history.Entry) { e.Signed.Body = []byte(`{"id": 2}`) }).Matches != bodyIsOpen {
			t.Errorf("%s misjudges a changed body", scheme)
		}
		if x := explain(protocol.Sign, func(e *history.Entry) { e.Draft.Incomplete = true }); (x.Matches != nil) != bodyIsOpen {
			t.Errorf("%s judges a body that was not recorded whole", scheme)
		}
	}
}
