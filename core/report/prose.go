package report

import (
	"html/template"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// prose renders a stranger's Markdown. A link or an image becomes its words, and
// HTML stays text, because the parsers that would recognise it are left out.
func prose(markdown string) (template.HTML, error) {
	reader := parser.NewParser(
		parser.WithBlockParsers(inOrder(
			parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(),
			parser.NewListItemParser(), parser.NewCodeBlockParser(), parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(), parser.NewParagraphParser(),
		)...),
		parser.WithInlineParsers(inOrder(parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewEmphasisParser())...),
	)
	converter := goldmark.New(goldmark.WithParser(reader), goldmark.WithRendererOptions(renderer.WithNodeRenderers(inOrder(wordsOnly{})...)))
	var out strings.Builder
	err := converter.Convert([]byte(markdown), &out)
	return template.HTML(out.String()), err //nolint:gosec // goldmark has escaped all text
}

// inOrder ranks goldmark's parts, ahead of its own renderer.
func inOrder(parts ...any) []util.PrioritizedValue {
	ranked := make([]util.PrioritizedValue, len(parts))
	for i, part := range parts {
		ranked[i] = util.Prioritized(part, i)
	}
	return ranked
}

// wordsOnly renders nothing of a link or an image but what is inside it.
type wordsOnly struct{}

// RegisterFuncs implements [renderer.NodeRenderer].
func (wordsOnly) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{ast.KindLink, ast.KindImage} {
		r.Register(kind, func(util.BufWriter, []byte, ast.Node, bool) (ast.WalkStatus, error) { return ast.WalkContinue, nil })
	}
}
