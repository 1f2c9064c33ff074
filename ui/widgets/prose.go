package widgets

import (
	"strconv"
	"strings"

	"fyne.io/fyne/v2/widget"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/trustbench/trustbench/internal/prose"
)

// Prose turns a stranger's Markdown into rich text that loads nothing and leads
// nowhere: an image or a link becomes its words. The segments are flat. Fyne's
// own reader nests them, and their layout then takes the square of the depth.
func Prose(markdown string) []widget.RichTextSegment {
	w := proseWriter{source: []byte(markdown)}
	w.children(prose.Parser().Parse(text.NewReader(w.source)), widget.RichTextStyleInline)
	return w.segments
}

type proseWriter struct {
	source   []byte
	segments []widget.RichTextSegment
	lists    int // how many are open
}

func (w *proseWriter) add(words string, style widget.RichTextStyle) {
	w.segments = append(w.segments, &widget.TextSegment{Text: words, Style: style})
}

func (w *proseWriter) children(parent ast.Node, style widget.RichTextStyle) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		w.node(child, style)
	}
}

func (w *proseWriter) node(node ast.Node, style widget.RichTextStyle) {
	switch node := node.(type) {
	case *ast.Text:
		w.add(w.words(node), style)
	case *ast.ThematicBreak:
		w.segments = append(w.segments, &widget.SeparatorSegment{})
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		w.add(strings.TrimSuffix(string(node.Lines().Value(w.source)), "\n"), widget.RichTextStyleCodeBlock)
	case *ast.List:
		w.list(node, style)
	case *ast.Paragraph, *ast.TextBlock, *ast.Heading:
		w.children(node, styleWithin(node, style))
		w.add("", widget.RichTextStyleParagraph)
	default:
		w.children(node, styleWithin(node, style))
	}
}

func styleWithin(node ast.Node, style widget.RichTextStyle) widget.RichTextStyle {
	switch node := node.(type) {
	case *ast.CodeSpan:
		return widget.RichTextStyleCodeInline
	case *ast.Heading:
		style.TextStyle.Bold = true
	case *ast.Blockquote:
		style.TextStyle.Italic = true
	case *ast.Emphasis:
		style.TextStyle.Italic = style.TextStyle.Italic || node.Level == 1
		style.TextStyle.Bold = style.TextStyle.Bold || node.Level == 2
	}
	return style
}

func (w *proseWriter) words(node *ast.Text) string {
	words := node.Value(w.source)
	switch {
	case node.IsRaw():
		return strings.ReplaceAll(string(words), "\n", " ")
	case node.HardLineBreak():
		return unescaped(words) + "\n"
	case node.SoftLineBreak():
		return unescaped(words) + " "
	}
	return unescaped(words)
}

func unescaped(words []byte) string {
	return string(util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(words))))
}

func (w *proseWriter) list(list *ast.List, style widget.RichTextStyle) {
	indent, number := strings.Repeat("    ", min(w.lists, prose.MaxNesting)), list.Start
	w.lists++
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "•"
		if list.IsOrdered() {
			marker, number = strconv.Itoa(number)+".", number+1
		}
		w.add(indent+marker+" ", widget.RichTextStyleInline)
		if first := item.FirstChild(); first == nil || first.Kind() == ast.KindList {
			w.add("", widget.RichTextStyleParagraph)
		}
		w.children(item, style)
	}
	w.lists--
}
