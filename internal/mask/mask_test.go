package mask_test

import (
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
