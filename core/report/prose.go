package report

import (
	"html/template"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/internal/prose"
)

// rendered renders a stranger's Markdown. A link or an image becomes its words.
func rendered(markdown string) (template.HTML, error) {
	links := renderer.WithNodeRenderers(util.Prioritized(wordsOnly{}, 0)) // ahead of goldmark's own renderer
	converter := goldmark.New(goldmark.WithParser(prose.Parser()), goldmark.WithRendererOptions(links))
	var out strings.Builder
	err := converter.Convert([]byte(mask.PrivateKeys(markdown)), &out)
	return template.HTML(out.String()), err //nolint:gosec // goldmark has escaped all text
}

// wordsOnly renders nothing of a link or an image but what is inside it.
type wordsOnly struct{}

// RegisterFuncs implements [renderer.NodeRenderer].
func (wordsOnly) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{ast.KindLink, ast.KindImage} {
		r.Register(kind, func(util.BufWriter, []byte, ast.Node, bool) (ast.WalkStatus, error) {
			return ast.WalkContinue, nil
		})
	}
}

// phrase renders Markdown on one line, with the words and styles that it has on the stage.
func phrase(markdown string) template.HTML {
	var out strings.Builder
	for _, run := range prose.Runs(mask.PrivateKeys(markdown)) {
		text := template.HTMLEscapeString(printable(strings.ReplaceAll(run.Text, "\n", " ")))
		if run.Code {
			text = "<code>" + text + "</code>"
		}
		if run.Strong {
			text = "<strong>" + text + "</strong>"
		}
		out.WriteString(text)
	}
	return template.HTML(strings.TrimSpace(out.String())) //nolint:gosec // each run was escaped
}
