package mask_test

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/internal/mask"
)

func TestOnlyTheOutlineOfARequestIsLeft(t *testing.T) {
	address, header, body := mask.Foreign.URL, mask.Foreign.HeaderLine, mask.Foreign.Body
	for _, c := range []struct {
		hide       func(string) string
		text, want string // an empty want is the text unchanged
	}{
		{address, "redis://:pw@localhost:6379/0", "redis://:****@localhost:6379/0"},
		{address, "rediss://app:p@ss@h/0", "rediss://****:****@h/0"},
		{address, "redis://app:12/b#c@h/0", "redis://****:****@h/0"},
		{address, "https://ann:pw/1@h/", "https://****:****@h/"},
		{address, "ann:pw@h", "****:****@h"},
		{address, "redis://:pw", "redis://****"},
		{address, "https://token@h/", "https://****@h/"},
		{address, "https://u:p@[::1]:8/?to=a@b", "https://****:****@[::1]:8/?to=****"},
		{address, "http://h:8080/?to=a@b", "http://h:8080/?to=****"},
		{address, "/a?code=x&empty=&bare&cGFk==&next=/b?k=v#t", "/a?code=****&empty=&****&****&next=****#****"},
		{address, "/subscriptions/vyzkoqbuwexa", "/subscriptions/****"},
		{address, "/a;s=x/b", "/****/b"},
		{address, "/bot123:AAAAAAAAAAAAAAAAAAAAAAAA/sendMessage", "/****/sendMessage"},
		{address, "/hooks/1b4e28ba-2fa1-11d2-883f-0016d3cca427/4111-1111-1111-1111", "/hooks/****/****"},
		{address, "https://h/api/v2/payment_intents/42/2024-01-31/.well-known/getUserID/g%2Fp/%C3%A9t%C3%A9s.txt", ""},
		{header, "X-Hub-Signature-256:sha256=x", "X-Hub-Signature-256:****"},
		{header, "Referer: https://h/", "Referer: ****"},
		{header, "Authorization Basic a:b", "****"},
		{header, "Accept: a\nCookie: b", "Accept: ****"},
		{header, "content-type: text/plain", ""},
		{header, "Signature:", ""},
		{header, "X-Empty;", ""},
		{body, `{"a": "x\"y", "n": [-1.5e3, true, null, ""], "o": {"a": 1}}`,
			`{"a": "****", "n": ["****", true, null, ""], "o": {"a": "****"}}`},
		{body, `{"tok_9fQ2xLm81Z": false}`, `{"****": false}`},
		{body, "user=a&items%5B0%5D=x", "user=****&items%5B0%5D=****"},
		{body, "hunter2=", "****"},
		{body, "a=1 and more", "****"},
		{body, `{"a": "cut sho`, "****"},
		{body, "<a>x</a>", "****"},
		{mask.Saved.HeaderLine, "X-Note: x", "X-Note: ****"},
		{mask.Saved.Body, `{"amount": 10}`, ""},
		{mask.Saved.URL, "/ping?n=1", ""},
		{mask.Embedded.HeaderLine, "X-Note: x", ""},
		{mask.Embedded.HeaderLine, "cookie: x", "cookie: ****"},
		{mask.Embedded.URL, "redis://:pw@h", "redis://:****@h"},
		{mask.Message, `Get "http://h/?a=\"x": malformed HTTP response "y"`, "Get ****: malformed HTTP response ****"},
	} {
		if c.want == "" {
			c.want = c.text
		}
		if got := c.hide(c.text); got != c.want {
			t.Errorf("%q became %q, want %q", c.text, got, c.want)
		}
	}
}

func TestRandomTokensAreHiddenInAPath(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	random := make([]byte, 16)
	for range 20_000 {
		_, _ = source.Read(random)
		for _, token := range []string{hex.EncodeToString(random), base64.RawURLEncoding.EncodeToString(random)} {
			if got := mask.Foreign.URL("/hooks/" + token); got != "/hooks/****" {
				t.Errorf("%s is shown", got)
			}
		}
	}
}

// planted draws JSON whose every string and number holds the digits 31337.
func planted(t *rapid.T, depth int) any {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("a\"\\:{}[], é\n")), 0, 6, -1)
	switch rapid.IntRange(0, min(3, 2*depth+1)).Draw(t, "kind") {
	case 0:
		return text.Draw(t, "before") + "31337" + text.Draw(t, "after")
	case 1:
		return json.Number(rapid.SampledFrom([]string{"31337", "-0.31337", "1E+31337"}).Draw(t, "number"))
	case 2:
		return []any{planted(t, depth-1), true, planted(t, depth-1)}
	}
	return map[string]any{text.Draw(t, "name"): planted(t, depth-1), "password": planted(t, depth-1)}
}

func TestNoValueOfABodySurvivesWhereverItIsCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole, _ := json.MarshalIndent(planted(t, 3), "", rapid.SampledFrom([]string{"", "\t"}).Draw(t, "indent"))
		if got := mask.Foreign.Body(string(whole)); strings.Contains(got, "31337") || !json.Valid([]byte(got)) {
			t.Fatalf("%s became %s", whole, got)
		}
		form := url.Values{"payload": {string(whole)}}.Encode()
		for _, body := range []string{string(whole), form} {
			cut := body[:rapid.IntRange(0, len(body)).Draw(t, "cut")]
			if got := mask.Foreign.Body(cut); strings.Contains(got, "31337") {
				t.Fatalf("%s became %s", cut, got)
			}
		}
	})
}

func FuzzMaskingTwiceChangesNothing(f *testing.F) {
	for _, seed := range []string{`{"a": ["b", 1e3]}`, "a=1&b", "https://u:p@h:1/a?b=c#d", "A: b", `"kty":"oct","k":"x"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		body, path := mask.Foreign.Body(text), mask.Foreign.URL("https://h/"+text)
		if json.Valid([]byte(text)) && !json.Valid([]byte(body)) {
			t.Errorf("%q became %q, which is not JSON", text, body)
		}
		if again := mask.Foreign.URL(path); again != path {
			t.Errorf("%q became %q", path, again)
		}
		line := mask.Foreign.HeaderLine(text)
		if again := mask.Foreign.HeaderLine(line); again != line {
			t.Errorf("%q became %q", line, again)
		}
		if got := mask.Foreign.URL(text + "&a=hunter2"); strings.Contains(text, "://h/?") && strings.HasSuffix(got, "hunter2") {
			t.Errorf("%q shows its last value", got)
		}
	})
}

func BenchmarkLargeBody(b *testing.B) {
	body := fmt.Sprintf("[%s{}]", strings.Repeat(`{"id": 12345, "title": "some ordinary words", "token": "abcdefgh"},`, 15_000))
	b.SetBytes(int64(len(body)))
	for b.Loop() {
		mask.Foreign.Body(body)
	}
}
