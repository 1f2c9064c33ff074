package mask_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/mask"
)

func TestOnlyTheCredentialIsHidden(t *testing.T) {
	for _, c := range []struct {
		hide       func(string) string
		text, want string // an empty want is the text unchanged
	}{
		{mask.URL, "redis://:pw@localhost:6379/0", "redis://:****@localhost:6379/0"},
		{mask.URL, "rediss://app:p@ss@h/0", "rediss://app:****@h/0"},
		{mask.URL, "redis://app:a/b#c@h/0", "redis://app:****@h/0"},
		{mask.URL, "redis://:12/34@h/0", "redis://:****@h/0"},
		{mask.URL, "https://ghp_x@h/", "https://****@h/"},
		{mask.URL, "https://u:p@h/?to=a@b", "https://u:****@h/?to=a@b"},
		{mask.URL, "http://h:8080/?to=a@b", ""},
		{mask.URL, "/a?page=2&accessToken=x&api%5Fkey=y#id_token=z", "/a?page=2&accessToken=****&api%5Fkey=****#id_token=****"},
		{mask.URL, "/a?next=/b?key=x&X-Amz-Signature=y", "/a?next=/b?key=****&X-Amz-Signature=****"},
		{mask.URL, "/a;jsessionid=x", "/a;jsessionid=****"},
		{mask.URL, "/a?author=b&keyword=c&code=DE&monkey=1", ""},
		{mask.HeaderLine, "authorization:Bearer x y", "authorization:Bearer ****"},
		{mask.HeaderLine, "Authorization: x y", "Authorization: ****"},
		{mask.HeaderLine, "Set-Cookie: a=b; Path=/", "Set-Cookie: ****"},
		{mask.HeaderLine, "Ocp-Apim-Subscription-Key: x", "Ocp-Apim-Subscription-Key: ****"},
		{mask.HeaderLine, "Referer: https://h/?token=x", "Referer: https://h/?token=****"},
		{mask.HeaderLine, "Authorization x", "****"},
		{mask.HeaderLine, "Idempotency-Key: 1", ""},
		{mask.HeaderLine, "Signature: sig=:AA==:", ""},
		{mask.Body, `{"a": "b", "password": "x\"y", "otp": 12}`, `{"a": "b", "password": "****", "otp": "****"}`},
		{mask.Body, "user=a&client_secret=x", "user=a&client_secret=****"},
		{mask.Body, "--b\r\nContent-Disposition: form-data; name=\"pwd\"\r\n\r\nx\r\n--b--", "--b\r\nContent-Disposition: form-data; name=\"pwd\"\r\n\r\n****\r\n--b--"},
		{mask.URL, "/bot123:AAAAAAAAAAAAAAAAAAAAAAAA/send", "/bot****/send"},
		{mask.URL, "/services/T0/B0/aaaaaaaaaaaaaaaaaaaaaaaa", "/services/T0/B0/****"},
		{mask.URL, "/a?next=%2Fb%3Ftoken%3Dx&q=a%20b", "/a?next=%2Fb%3Ftoken%3D****&q=a%20b"},
		{mask.URL, "/a?v=%7B%22pin%22%3A1234%7D", "/a?v=%7B%22pin%22%3A%22****%22%7D"},
		{mask.HeaderLine, "X-Mine: Bearer aaaaaaaaaaaaaaaa", "X-Mine: Bearer ****"},
		{mask.HeaderLine, "X-Mine: eyJhbGciOiJub25lIn0.eyJzdWIiOiJhIn0.", "X-Mine: ****"},
		{mask.Body, `{"tokens": ["x", 1], "auth": {"a": "x"}, "n": [1, {"b": "c"}]}`, `{"tokens": ["****", "****"], "auth": {"a": "****"}, "n": [1, {"b": "c"}]}`},
		{mask.Body, `[{"name": "password", "value": "x"}, {"name": "a", "value": "b"}]`, `[{"name": "password", "value": "****"}, {"name": "a", "value": "b"}]`},
		{mask.Body, `{"data": "{\"cvv\": \"123\"}", "db": "redis://:x@h"}`, `{"data": "{\"cvv\": \"****\"}", "db": "redis://:****@h"}`},
		{mask.Body, `{"query": "{ login(user: \"a\", password: \"x\") }"}`, `{"query": "{ login(user: \"a\", password: \"****\") }"}`},
		{mask.Body, `{"pass\u0077ord": "cut sho`, `{"pass\u0077ord": "****"`},
		{mask.Body, `{"to": "savings", "amount": -1.5e3, "note": "the bearer of \u00e9 news: 10%"}`, ""},
		{mask.Body, `<a token="x"><user>a</user><w:Password Type="t">x</w:Password></a>`, `<a token="****"><user>a</user><w:Password Type="t">****</w:Password></a>`},
		{mask.Body, "[db]\npassword = \"x\"", "[db]\npassword = \"****\""},
		{mask.Body, "a=1;b=2;c=3;d=4;e=5;f=6;g=7;h=8;pwd=x", "a=1;b=2;c=3;d=4;e=5;f=6;g=7;h=8;pwd=****"},
		{mask.Body, "user: a\npassword: x y\n", "user: a\npassword: ****\n"},
		{mask.Body, `{"note": "Bearer certificates. The bearer acknowledges it."}`, ""},
		{mask.Body, "sent with bearer aBcDeFgHiJkLm", "sent with bearer ****"},
		{mask.URL, "/in?back=http://localhost:3000&hint=a@example.com", ""},
		{mask.Body, "https://example.com:8443,a@example.com", ""},
		{mask.Body, "db is postgres://a:1x&y@h", "db is postgres://a:****@h"},
		{mask.Body, "@book{a, " + strings.Repeat("x;title={T}, ", 9) + "}", ""},
		{mask.Body, strings.Repeat("a={b={", 9), ""},
		{mask.Body, strings.Repeat("a=1;", 2000) + "pwd=x", strings.Repeat("a=1;", 2000) + "pwd=****"},
		{mask.URL, `/a?v={"q":"why?","pin":1};pwd=x`, `/a?v={"q":"why?","pin":"****"};pwd=****`},
		{mask.URL, "/a?v={%22q%22:%22why?%22,%22pin%22:1}&b=c", "/a?v=%7B%22q%22%3A%22why%3F%22%2C%22pin%22%3A%22****%22%7D&b=c"},
		{mask.Body, `{"disk": "5" wide", "password": "x", "otp": 12}`, `{"disk": "5" wide", "password": "****", "otp": ****}`},
		{mask.Body, "{ // a remark\n\"otp\": 12}", "{ // a remark\n\"otp\": ****}"},
		{mask.Body, "user={password=x}", "user={password=****"},
		{mask.URL, "/a?b=1%20%;pwd=x", "/a?b=1%20%;pwd=****"},
		{mask.SignatureBase, "\"cookie\";bs: x\n\"@query\": ?key=y\n\"@authority\": h", "\"cookie\";bs: ****\n\"@query\": ?key=****\n\"@authority\": h"},
		{mask.SignatureBase, `"@signature-params": ("cookie");keyid="a"`, ""},
	} {
		if c.want == "" {
			c.want = c.text
		}
		if got := c.hide(c.text); got != c.want {
			t.Errorf("%q became %q, want %q", c.text, got, c.want)
		}
	}
}

func TestEchoesAreHiddenInEverySpelling(t *testing.T) {
	echoes := mask.Echoes("/?token=a%2Bb%3Cdef", map[string][]string{"Cookie": {"theme=dark; id=abcdefgh"}}, "")
	if got, want := echoes.Replace(`a+b<def a%2Bb%3Cdef a+b\u003cdef abcdefgh dark`), "**** **** **** **** dark"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzBody(f *testing.F) {
	f.Add(`a={"b":1};c=%20;d={e=f}`)
	f.Add(`{"a": ["b=%7B%22pin%22%3A1%7D", 1e3], "token": {"c": -2.5}}`)
	f.Add(`{"pin": 1e3}`)
	f.Fuzz(func(t *testing.T, body string) {
		hidden := mask.Body(body)
		if strings.HasPrefix(body, `{"`) && json.Valid([]byte(body)) && !json.Valid([]byte(hidden)) {
			t.Errorf("%s became %s, which is not JSON", body, hidden)
		}
		wrapped, _ := json.Marshal(struct{ Note, Password string }{body, "hunter2"})
		if got := mask.Body(string(wrapped)); !strings.HasSuffix(got, `"Password":"****"}`) {
			t.Errorf("%s became %s", wrapped, got)
		}
	})
}

func BenchmarkLargeBody(b *testing.B) {
	body := "[" + strings.Repeat(`{"id": 12345, "title": "some ordinary words", "token": "abcdefgh"},`, 15_000) + "{}]"
	b.SetBytes(int64(len(body)))
	for b.Loop() {
		mask.Body(body)
	}
}
