package command

import (
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/shell"
)

func TestMaskedHidesOnlyTheSecretPart(t *testing.T) {
	for line, want := range map[string]string{
		"serve --redis redis://:pw@h:1/2 --window 5s":           "serve --redis 'redis://:****@h:1/2' --window 5s",
		"http send '/a?key=x&n=1' -HCookie:a -H 'Accept: b'":    "http send '/a?key=****&n=1' '-HCookie:****' -H 'Accept: b'",
		"http replay '--header=X-Api-Key: x' -d pwd=y -X PUT":   "http replay '--header=X-Api-Key: ****' -d 'pwd=****' -X PUT",
		"http import --curl 'curl h -u a:b -H Accept:c'":        `http import --curl "curl --globoff --path-as-is --request GET http://h --header 'Accept: c' --header 'Authorization: Basic ****'"`,
		"http send --no-such-flag -H 'Authorization: Bearer x'": "http send",
		"net info 'a?token=b'":                                  "net info 'a?token=b'",
	} {
		args, err := shell.Split(line)
		if got := shell.Join(Masked(args)); err != nil || got != want {
			t.Errorf("%s\nbecame %s (%v)\n  want %s", line, got, err, want)
		}
	}
}

func TestAUsageErrorRepeatsNoCredential(t *testing.T) {
	for _, line := range []string{
		"http send /a 'Authorization: Bearer hunter2'",
		"http send /a https://me:hunter2@example.com/",
		"http send /a '/b?token=hunter2'",
		`http send /a '{"password": "hunter2"}'`,
		"serve --window redis://:hunter2@h",
		"serve --window=redis://:hunter2@h",
	} {
		args, _ := shell.Split(line)
		if _, err := Parse(args); err == nil || strings.Contains(err.Error(), "hunter2") || !strings.Contains(err.Error(), "****") {
			t.Errorf("%s: %v", line, err)
		}
	}
}
