package gitignore

import (
	"strings"
	"testing"
)

// The tests against Git itself are beside provenance.Walk, which also descends into folders as Git does.

func TestBothNormalFormsMatch(t *testing.T) {
	for pattern, name := range map[string]string{"caf\u00e9": "cafe\u0301", "e\u0301*": "\u00e9t\u00e9"} {
		if ignored, _ := Parse(pattern).Match(name, false); !ignored {
			t.Errorf("%+q does not match %+q", pattern, name)
		}
	}
}

// A matcher that backtracks would not end.
func TestManyStars(t *testing.T) {
	list := Parse(strings.Repeat("**/*a*/", 40) + "b*")
	if _, matched := list.Match(strings.Repeat("aaaa/", 200)+"c", false); matched {
		t.Error("matched")
	}
}

func FuzzTheSuffixRulesOutNoMatch(f *testing.F) {
	for _, pattern := range []string{"**/a", `a\ `, "[]a-][[:digit:]]/", "/a/**", `a\\b`, "\xff?"} {
		f.Add(pattern, "a")
	}
	f.Fuzz(func(t *testing.T, text, name string) {
		for _, p := range Parse(text) {
			if name := byBytes(name); p.expression.MatchString(name) && !strings.HasSuffix(name, p.suffix) {
				t.Errorf("%s matches %q, which does not end in %q", p.expression, name, p.suffix)
			}
		}
	})
}
