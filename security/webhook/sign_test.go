package webhook_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/webhook"
)

func TestTheMakersPublishedExamples(t *testing.T) {
	hub := must(builtin("github").Sign(post("Hello, World!"), secret("It's a Secret to Everybody"), noon()))
	want := "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
	if got := hub.Header.Get("X-Hub-Signature-256"); got != want {
		t.Errorf("GitHub: %s", got)
	}
	for _, text := range []string{"whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"} {
		r := post(`{"test": 2432232314}`)
		r.Header.Set("Webhook-Id", "msg_p5jXN8AQM9LWM0D4loKWxJek")
		signed := must(builtin("standard-webhooks").Sign(r, secret(text), time.Unix(1614265330, 0)))
		if got := signed.Header.Get("Webhook-Signature"); got != "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=" {
			t.Errorf("Standard Webhooks under %s: %s", text, got)
		}
	}
}

// So all that is tested of the one holds for the other.
func TestSvixIsStandardWebhooksUnderOtherHeaders(t *testing.T) {
	comments := regexp.MustCompile(`(?m)^#.*\n`)
	renamed := strings.NewReplacer("Standard Webhooks", "Svix", `"webhook-`, `"svix-`)
	want := renamed.Replace(comments.ReplaceAllString(builtin("standard-webhooks").Text(), ""))
	if got := comments.ReplaceAllString(builtin("svix").Text(), ""); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

const everything = `
[signature]
header = "Sig"
separator = ";"
prefix = "s="
hash = "sha512"
encoding = "base64url"
over = "{method}|{url}|{host}|{target}|{path}|{query}|{header:X-Tenant}|{time}|{id}|{body-sha256}"
[time]
prefix = "ts="
format = "milliseconds"
window = "30s"
[id]
prefix = "n="
remember = "1m"
[secret]
encoding = "hex"
`

// The signature is from openssl dgst -sha512 -mac HMAC -macopt hexkey:00ff.
func TestEveryPlaceholder(t *testing.T) {
	r := post("abc")
	r.Header.Set("X-Tenant", "blue")
	r.Header.Set("Sig", "n=42;s=old")
	signed := must(must(webhook.Parse(everything)).Sign(r, secret("00ff"), noon().Add(5*time.Millisecond)))
	const want = "ts=1700000000005;n=42;s=" +
		"AGdMw1EEHG86hUGqj3y-iGEyJ-hvkm5w8-pC01fxbNX0VhM9Y_W2mx01mLcr5Y4drzKUawGc9vnqE6j43lLZJw"
	if got := signed.Header.Get("Sig"); got != want {
		t.Errorf("got %s", got)
	}
}

func TestAChangeBreaksTheSignatureJustIfItIsCovered(t *testing.T) {
	schemes := []*webhook.Scheme{must(webhook.Parse(everything))}
	for _, name := range webhook.Names() {
		schemes = append(schemes, builtin(name))
	}
	replace := func(old, with string) func(*security.SignedRequest) {
		return func(r *security.SignedRequest) {
			r.URL, r.Body = strings.Replace(r.URL, old, with, 1), []byte(strings.Replace(string(r.Body), old, with, 1))
			for _, lines := range r.Header {
				lines[0] = strings.Replace(lines[0], old, with, 1)
			}
		}
	}
	changes := map[security.Parts]func(*security.SignedRequest){
		security.PartMethod: func(r *security.SignedRequest) { r.Method = http.MethodPut },
		security.PartHost:   replace("shop.example", "other.example"),
		security.PartPath:   replace("/hooks", "/other"),
		security.PartQuery:  replace("shop=7", "shop=8"),
		security.PartBody:   replace(`"amount"`, `"refund"`),
		security.PartDate:   replace("1700000000", "1700000001"),
		security.PartNonce:  replace("first-id", "other-id"),
	}
	for _, scheme := range schemes {
		for part, change := range changes {
			r := post(`{"amount": 10}`)
			switch header := scheme.IDHeader(); {
			case scheme.IDField() != "":
				r = post(`{"id": "first-id", "amount": 10}`)
			case header == "Sig":
				r.Header.Set(header, "n=first-id")
			case header != "":
				r.Header.Set(header, "first-id")
			}
			signed := must(scheme.Sign(r, secret("00ff"), noon()))
			change(signed)
			err := scheme.Verify(signed, secret("00ff"))
			if covered := scheme.Covers().Has(part); covered != errors.Is(err, security.CodeBadSignature) {
				t.Errorf("%s, part %07b: covered is %t, but a change gives %v", scheme.Name(), part, covered, err)
			}
		}
	}
}

func TestAKeyThatDoesNotSuitIsNamedAndNotShown(t *testing.T) {
	pair := must(security.GenerateKey("pair", security.Ed25519))
	for _, key := range []*security.Key{secret("whsec_hunter2!"), secret("whsec_"), secret("whsec_hunte"), pair} {
		_, err := builtin("standard-webhooks").Sign(post("{}"), key, noon())
		if err == nil || !strings.Contains(err.Error(), key.ID()) || strings.Contains(err.Error(), "hunte") {
			t.Errorf("%s: %v", key, err)
		}
	}
}

func TestASeriesReplacesABodysIDAndNoOtherByte(t *testing.T) {
	series := builtin("stripe").NewSeries()
	rapid.Check(t, func(t *rapid.T) {
		space := rapid.StringOfN(rapid.RuneFrom([]rune(" \t\r\n")), 0, 2, -1)
		text := string(must(json.Marshal(rapid.String().Draw(t, "text"))))
		before := space.Draw(t, "a") + `{"data": {"id": "inner"}, "note": ` + text + `, "id"` + space.Draw(t, "b") +
			":" + space.Draw(t, "c")
		after := space.Draw(t, "d") + `, "list": [{"id": 1.50}]}` + space.Draw(t, "e")
		old := rapid.SampledFrom([]string{`"evt_1"`, `"a\"b"`, "17"}).Draw(t, "id")
		body := string(must(series.Sign(post(before+old+after), secret("s"), noon())).Body)
		id := strings.TrimSuffix(strings.TrimPrefix(body, before), after)
		if before+id+after != body || id == old || !json.Valid([]byte(id)) || (id[0] == '"') != (old[0] == '"') {
			t.Fatalf("got %s", body)
		}
	})
}

func TestASeriesSignsNoTwoRequestsAlike(t *testing.T) {
	for _, name := range webhook.Names() {
		for _, body := range []string{`{"id": "evt_1"}`, `{"no": "id"}`, "a=b"} {
			scheme, seen := builtin(name), make(map[string]bool)
			series, receiver := scheme.NewSeries(), newReceiver(t, scheme, secret("s"))
			for range 20 {
				r := post(body)
				if scheme.IDHeader() != "" {
					r.Header.Set(scheme.IDHeader(), "imported")
				}
				signed := must(series.Sign(r, secret("s"), noon()))
				code := receiver.gets(signed)
				mark := receiver.trace.Nonce + receiver.trace.Created.String()
				if code != "ran" || seen[mark] || receiver.trace.Created.After(noon()) {
					t.Fatalf("%s, %s: %s for %s", name, body, code, mark)
				}
				seen[mark] = true
			}
		}
	}
}

func TestAnIDIsAddedOnlyToAnObjectWithoutOne(t *testing.T) {
	stripe := builtin("stripe")
	for body, adds := range map[string]bool{
		"{}": true, " {\n}": true, `{"a": {"id": 1}}`: true, `{"id": null}`: false, "[]": false, "": false, "{": false,
	} {
		got := stripe.AddID([]byte(body))
		if adds != stripe.HasID(got) || adds && !json.Valid(got) || !adds && string(got) != body {
			t.Errorf("%q became %q", body, got)
		}
	}
}
