package rules_test

import (
	"fmt"
	"path"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/trustbench/trustbench/scheduling/rules"
)

func pathRule(pattern string) string {
	return fmt.Sprintf("[[content]]\npath = %q\nlevel = 1\n", pattern)
}

func TestBracesPastTheLimitAreRefused(t *testing.T) {
	fits := "/" + strings.Repeat("{a,b}", 15) // 32,768 paths of 17 bytes
	for text, want := range map[string]string{
		pathRule("/" + strings.Repeat("{a,a}", 32) + "b"):                   "line 2: content rule 1: ",
		pathRule("/" + strings.Repeat("{,}", 99)):                           "must fit in 1 MiB",
		pathRule("/{" + strings.Repeat(fits+",", 6) + "}"):                  "must fit in 1 MiB",
		pathRule(fits) + pathRule(fits):                                     "line 5: content rule 2: ",
		pathRule("/" + strings.Repeat("{a}", 100_000)):                      "limit of 100 pairs of braces",
		pathRule("/" + strings.Repeat("{", 1e5) + strings.Repeat("}", 1e5)): "limit of 100 pairs of braces",
	} {
		if _, err := rules.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: %v, want %s", text, err, want)
		}
	}
	r := parse(t, pathRule(fits))
	for target, want := range map[string]int{"/abbabaabbabaabb": 1, "/abbabaabbabaabc": 0, "/abb": 0} {
		if got := r.Classify(&rules.Request{Target: target}); got != want {
			t.Errorf("%s is of class %d", target, got)
		}
	}
}

// The judge matches braces as it meets them. It is wrong about a star beside an
// empty choice and about a bracket that begins with "]", so those are only run.
func FuzzBraces(f *testing.F) {
	for _, seed := range [][2]string{
		{"/{a,b{c,d},}e", "/bde"}, {"/{a,b{c,d},}e", "/e"}, {"/{a,b{c,d},}e", "/be"}, {`/{a\,b,\}}`, "/a,b"}, {`/\{a,b\}`, "/{a,b}"},
		{"/{[,}],x}?", "/}y"}, {"/a,b{}", "/a,b"}, {"/{[]}],[!]{]}", "/}"}, {"/{é,e}[a-c]", "/éb"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, pattern, target string) {
		r, err := rules.Parse(pathRule(pattern))
		if err != nil {
			return
		}
		got := r.Classify(&rules.Request{Target: target}) == 1
		plain := func(text string) bool {
			return text == path.Clean("/"+strings.TrimSpace(text)) && utf8.ValidString(text) && !strings.ContainsAny(text, "%*")
		}
		if !plain(pattern) || !plain(target) || strings.Contains(target, "?") ||
			strings.Contains(strings.NewReplacer("!", "", "^", "").Replace(pattern), "[]") {
			return
		}
		if want := doublestar.MatchUnvalidated(pattern, target); got != want {
			t.Errorf("%q on %q: %v, want %v", pattern, target, got, want)
		}
	})
}
