package command

import (
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/shell"
)

func TestAMaskedLineKeepsItsOutline(t *testing.T) {
	for line, want := range map[string]string{
		"serve --redis redis://:pw@h:1/2 --window 5s":       "serve --redis 'redis://:****@h:1/2' --window 5s",
		"http send 'http://h/a?n=1' -HX:a -H 'Accept: b'":   "http send 'http://h/a?n=****' --header 'X:****' --header 'Accept: b'",
		"http send -d PUT -X PUT -d @f -- 'http://h?e'":     "http send 'http://h?****' --method PUT --data '****' --data @f",
		"http send http://h --data-raw @g":                  "http send http://h --data-raw '****'",
		"http send '/a?n=1' -H 'X: a' -H 'Cookie: b' -d c":  "http send '/a?n=1' --header 'X: a' --header 'Cookie: ****' --data c",
		"http drill http://h --probe '/a?n=1'":              "http drill http://h --probe '/a?n=****'",
		"http replay '--header=X: x' --url '/a?n=1' -X PUT": "http replay --method PUT --url '/a?n=****' --header 'X: ****'",
		"net info 'a?token=b'":                              "net info 'a?token=b'",
		"http import --curl 'curl h -u a:b -H Accept:c'": `http import --curl "curl --globoff --path-as-is --request GET http://h ` +
			`--header 'Accept: c' --header 'Authorization: ****'"`,
	} {
		args, _ := shell.Split(line)
		parsed, err := Parse(args)
		if err != nil {
			t.Fatal(line, err)
		}
		if got := shell.Join(Outcome{Action: parsed}.Masked().Args()); got != want {
			t.Errorf("%s\nbecame %s\n  want %s", line, got, want)
		}
	}
}

func TestAUsageErrorRepeatsNoCredential(t *testing.T) {
	for _, line := range []string{
		"http send /a 'X-Anything: hunter2'",
		"http send /a -H X-Anything: hunter2",
		"http send /a https://me:hunter2@example.com/",
		"http send /a '/b?c=hunter2'",
		`http send /a '{"a": "hunter2"}'`,
		"http send /a --repeat 'a=hunter2'",
		"http replay 'X-Anything: hunter2'",
		"serve --window redis://:hunter2@h",
		"serve --window=redis://:hunter2@h",
	} {
		args, _ := shell.Split(line)
		if _, err := Parse(args); err == nil || strings.Contains(err.Error(), "hunter2") ||
			!strings.Contains(err.Error(), "****") {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestAMisspeltCommandIsStillNamed(t *testing.T) {
	if _, err := Parse([]string{"http", "sned", "/ping"}); err == nil || !strings.Contains(err.Error(), "sned") {
		t.Error(err)
	}
}
