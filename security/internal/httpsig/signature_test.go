package httpsig

import (
	"bytes"
	"net/http"
	"reflect"
	"strings"
	"testing"
)

func sample(target string) *Message {
	return &Message{Method: "GET", Scheme: "https", Host: "Example.COM:443", Target: target, Header: http.Header{
		"Dict": {"a=1, b=2"}, "Latin": {"caf\xe9"}, "Broken": {"a\n\"@method\": GET"},
	}}
}

func TestTargetsAreTakenAsSent(t *testing.T) {
	for _, c := range []struct{ target, component, want string }{
		{"/a%2Fb/../%7e//c?x", `"@path"`, "/a%2Fb/../%7e//c"},
		{"//other/x", `"@path"`, "//other/x"},
		{"/?b=1;c&a=&a", `"@query"`, "?b=1;c&a=&a"},
		{"/p?", `"@target-uri"`, "https://example.com/p?"},
		{"HTTPS://example.com//p?u=http://x/y", `"@path"`, "//p"},
		{"https://example.com?u=/y", `"@target-uri"`, "https://example.com/?u=/y"},
		{"https://example.com", `"@path"`, "/"},
		{"/?a=~*%2b", `"@query-param";name="a"`, "%7E*%2B"},
	} {
		if got, err := lineOf(c.component, sample(c.target)); got != c.component+": "+c.want {
			t.Errorf("%s: got %q (%v), want %q", c.target, got, err, c.want)
		}
	}
}

func TestComponentsWithoutOneValueFail(t *testing.T) {
	for _, component := range []string{
		`"absent"`, `"Dict"`, `dict`, `""`, `"@unknown"`, `"@signature-params"`, `"@status"`, `"dict" "dict"`,
		`"latin"`, `"broken"`, `"dict";key="z"`, `"dict";key=1`, `"dict";bs;sf`,
		`"dict";sf=?0`, `"dict";req`, `"dict";tr`,
		`"@method";sf`, `"@query-param"`, `"@query-param";name="twice"`,
		`"@query-param";name="absent"`, `"dict";name="a"`,
	} {
		if line, err := lineOf(component, sample("/?twice=1&twice=2")); err == nil {
			t.Errorf("%s gave %q", component, line)
		}
	}
	for _, target := range []string{"*", "example.com:443", "x:y?u=http://example.com/"} {
		if line, err := lineOf(`"@path"`, sample(target)); err == nil {
			t.Errorf("%s gave %q", target, line)
		}
	}
}

func TestDigestNeedsASoundAlgorithm(t *testing.T) {
	for field, valid := range map[string]bool{
		"md5=:AA==:, " + Digest(nil):     true,
		"md5=:1B2M2Y8AsgTpgAmY7PhCfg==:": false,
		Digest(nil) + ", sha-512=1":      false,
		"sha-256=(":                      false,
		"":                               false,
	} {
		if err := CheckDigest([]string{field}, nil); (err == nil) != valid {
			t.Errorf("%q: %v, want valid=%t", field, err, valid)
		}
	}
}

// Whatever is accepted has a line for each component, and means the same once
// it has been written out and read again.
func FuzzFind(f *testing.F) {
	f.Add(`s=("@method" "@target-uri" "dict";key="a");created=1;keyid="k";nonce="n"`, "s=:AA==:", "a=1", "/p?q")
	f.Add(`a=();x=@1;y=%"%c3%a9", b=( "dict";sf  "dict";bs "@query-param";name="q" );keyid="k";z=1.50`,
		"b=::", "a, (b c)", "http://h?q=%")
	f.Add(`s=("dict");keyid="k"`, "s=::", Digest(nil), "*")
	f.Fuzz(func(t *testing.T, input, value, field, target string) {
		_ = CheckDigest([]string{field}, nil)
		m := sample(target)
		m.Header = http.Header{"Signature-Input": {input}, "Signature": {value}, "Dict": {field}}
		first, err := Find(m.Header, anyKey)
		if err != nil {
			return
		}
		base, err := first.Base(m)
		if err != nil {
			return
		}
		if lines := strings.Count(string(base), "\n"); lines != len(first.components) {
			t.Fatalf("%d components gave %d lines", len(first.components), lines)
		}
		rewritten := make(http.Header)
		first.Attach(rewritten)
		second, err := Find(rewritten, anyKey)
		if err != nil {
			t.Fatal(err)
		}
		if again, _ := second.Base(m); !bytes.Equal(again, base) || second.Params != first.Params {
			t.Fatalf("base changed from %q to %q", base, again)
		}
	})
}

// A second member sends a field through the general parser, which must agree
// with the reader of plain fields.
func FuzzPlain(f *testing.F) {
	f.Add(`s=("@method" "@path" "dict");created=1;keyid="k";nonce="a)b"`, "s=:AA==:")
	f.Add(` s=("@method" "@method");keyid="k" `, "s=:AA==:;a ")
	f.Add(`s=("@query-param");keyid="k"`, "s=::")
	f.Add(`s=(""dict "dict"" ");keyid="k"`, "s=::")
	f.Add(`s;a=("dict");keyid="k"`, "s=::")
	f.Add(`s=("dict");keyid="k", s=();keyid="k"`, "s=:AA==:, s=:AQ==:")
	f.Add(`s=("dict");keyid="k"`, "s= :AA==:")
	for _, params := range []string{
		`created=1618884473;expires=2;nonce="a b";alg="x"`, `created=01`, `created=+1`,
		`created=1;created=2`, `created=1000000000000000`,
		`nonce="";nonce="a"`, `nonce="a;alg="b"`, `nonce="a\"b"`, `nonce="\\"`,
		"nonce=\"\x7f\"", `keyid="j"`, `nonce`, ` nonce="a"`, ``,
	} {
		f.Add(`sig-1=("@method" "dict");keyid="k";`+params, "sig-1=:AA==:")
	}
	for _, value := range []string{"t=:AA==:", "s=:AA:", "s=:A\nA==:", "s=:", "s=:AB==:"} {
		f.Add(`s=("dict");keyid="k"`, value)
	}
	f.Add(`1=("dict");keyid="k"`, "1=::")
	f.Fuzz(func(t *testing.T, input, value string) {
		const other = "unused-label=()"
		if strings.Contains(input+value, "unused-label") || len(input+value) > maxParsed/2 {
			t.Skip()
		}
		got, err := Find(http.Header{"Signature-Input": {input}, "Signature": {value}}, anyKey)
		want, wantErr := Find(http.Header{"Signature-Input": {input, other}, "Signature": {value, other}}, anyKey)
		if err == nil && !reflect.DeepEqual(got, want) || err != nil && wantErr == nil {
			t.Fatalf("alone: %+v (%v); beside another member: %+v (%v)", got, err, want, wantErr)
		}
	})
}
