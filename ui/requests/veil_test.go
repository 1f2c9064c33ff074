package requests

import (
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/mask"
)

func TestEditsKeepHiddenCredentials(t *testing.T) {
	for _, c := range []struct {
		name, plain, old, edit string
		hide                   func(string) string
	}{
		{"unchanged", `{"otp": 31337}`, "otp", "otp", mask.Body},
		{"path", "/a?token=hunter2&page=1", "/a", "/b", mask.URL},
		{"parameter", "/a?token=hunter2&page=1&api_key=31337", "page=1", "page=2", mask.URL},
		{"member", `{"password": "hunter2", "amount": 10}`, "10", "500", mask.Body},
		{"header", "Accept: a\nAuthorization: Bearer hunter2\nCookie: id=31337", "Accept: a\n", "", hideHeaders},
	} {
		v := newVeil(c.plain, c.hide)
		if strings.Contains(v.shown, "hunter2") || strings.Contains(v.shown, "31337") {
			t.Errorf("%s: shown as %q", c.name, v.shown)
		}
		got, err := v.lift(strings.Replace(v.shown, c.old, c.edit, 1))
		if want := strings.Replace(c.plain, c.old, c.edit, 1); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, want)
		}
	}
}

func TestACredentialStaysUnderItsOwnName(t *testing.T) {
	v := newVeil("Authorization: Bearer hunter2\nCookie: id=31337", hideHeaders)
	if got, err := v.lift("Cookie: ****"); got != "Cookie: id=31337" || err != nil {
		t.Errorf("without the first header, got %q, %v", got, err)
	}
	if got, err := v.lift("Cookie: id=new"); got != "Cookie: id=new" || err != nil {
		t.Errorf("with a value typed anew, got %q, %v", got, err)
	}
	for _, edited := range []string{"X-Note: Bearer ****", "Cookie: ****\nCookie: ****"} {
		if got, err := v.lift(edited); err == nil {
			t.Errorf("%q would be sent as %q", edited, got)
		}
	}
}
