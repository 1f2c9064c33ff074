package prose_test

import (
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/internal/prose"
)

func TestWhatATeacherWritesPasses(t *testing.T) {
	for _, markdown := range []string{
		strings.Repeat("A *long* story. ", prose.MaxBytes/16),
		strings.Repeat("- ", 40), strings.Repeat("> ", prose.MaxNesting) + "deep", strings.Repeat("1. a\n   - b\n", 500),
	} {
		if err := prose.Check(markdown); err != nil {
			t.Errorf("%.40q: %v", markdown, err)
		}
	}
}

func TestALineThatPassesIsShallowToTheParser(t *testing.T) {
	openers := rapid.SampledFrom([]string{">", "> ", " >", "- ", "*\t", "+  ", "1. ", "23) "})
	rapid.Check(t, func(t *rapid.T) {
		line := strings.Join(rapid.SliceOfN(openers, 10, 40).Draw(t, "openers"), "") + "x"
		depth := 0
		for node := prose.Parser().Parse(text.NewReader([]byte(line))); node != nil; node = node.FirstChild() {
			if node.Kind() == ast.KindBlockquote || node.Kind() == ast.KindList {
				depth++
			}
		}
		if depth > prose.MaxNesting && prose.Check(line) == nil {
			t.Fatalf("%q passes, and is %d deep", line, depth)
		}
	})
}
