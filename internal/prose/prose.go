// Package prose reads a stranger's Markdown, for the window and a report alike.
// [Check] bounds the time that [Parser] and a renderer can take on it.
package prose

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

// The parser's time grows by the square of the nesting within a line, and of
// the brackets and stars that a paragraph leaves open.
const (
	MaxBytes   = 32 << 10
	MaxNesting = 16
)

// opener matches what begins a quotation or a list item.
var opener = regexp.MustCompile(`^[ \t]*(>|([-+*]|\d{1,9}[.)])[ \t])`)

// Check refuses text that is past a limit.
func Check(markdown string) error {
	if len(markdown) > MaxBytes {
		return fmt.Errorf("it is longer than %d KiB, the limit for a text", MaxBytes>>10)
	}
	for i, line := range strings.Split(markdown, "\n") {
		if nesting(line) > MaxNesting {
			return fmt.Errorf("its line %d opens more than %d lists and quotations, the limit for a line", i+1, MaxNesting)
		}
	}
	return nil
}

func nesting(line string) (depth int) {
	if len(line) < 200 && strings.Trim(line, "-*> \t") == "" { // a rule that someone has drawn
		return 0
	}
	for start := opener.FindString(line); start != ""; start = opener.FindString(line) {
		line, depth = line[len(start):], depth+1
	}
	return depth
}

// Parser returns a parser for which HTML, tables and link references are plain text.
func Parser() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(
			parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(),
			parser.NewListItemParser(), parser.NewCodeBlockParser(), parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(), parser.NewParagraphParser(),
		)...),
		parser.WithInlineParsers(inOrder(parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewEmphasisParser())...),
	)
}

func inOrder(parsers ...any) []util.PrioritizedValue {
	ranked := make([]util.PrioritizedValue, len(parsers))
	for i, each := range parsers {
		ranked[i] = util.Prioritized(each, i)
	}
	return ranked
}
