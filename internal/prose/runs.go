package prose

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Run is a stretch of text in one style. A line ends wherever it holds a newline.
type Run struct {
	Text         string
	Strong, Code bool
}

// Runs flattens Markdown into text that loads nothing and leads nowhere: an image or a link becomes its words.
func Runs(markdown string) []Run {
	w := runWriter{source: []byte(markdown)}
	w.children(Parser().Parse(text.NewReader(w.source)), Run{})
	return w.runs
}

type runWriter struct {
	source []byte
	runs   []Run
	lists  int // how many are open
}

func (w *runWriter) add(words string, style Run) {
	style.Text = words
	w.runs = append(w.runs, style)
}

func (w *runWriter) children(parent ast.Node, style Run) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		w.node(child, style)
	}
}

func (w *runWriter) node(node ast.Node, style Run) {
	switch node.(type) {
	case *ast.CodeSpan:
		style = Run{Code: true}
	case *ast.Heading, *ast.Emphasis:
		style.Strong = true
	}
	switch node := node.(type) {
	case *ast.Text:
		w.add(w.words(node), style)
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		w.add(strings.TrimSuffix(string(node.Lines().Value(w.source)), "\n")+"\n", Run{Code: true})
	case *ast.List:
		w.list(node, style)
	case *ast.Paragraph, *ast.TextBlock, *ast.Heading:
		w.children(node, style)
		w.add("\n", Run{})
	default:
		w.children(node, style)
	}
}

func (w *runWriter) words(node *ast.Text) string {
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

func (w *runWriter) list(list *ast.List, style Run) {
	indent, number := strings.Repeat("    ", min(w.lists, MaxNesting)), list.Start
	w.lists++
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "•"
		if list.IsOrdered() {
			marker, number = strconv.Itoa(number)+".", number+1
		}
		w.add(indent+marker+" ", Run{})
		if first := item.FirstChild(); first == nil || first.Kind() == ast.KindList {
			w.add("\n", Run{})
		}
		w.children(item, style)
	}
	w.lists--
}

// Plain returns the words of a line of Markdown, for a place that has no styles, such as a button.
func Plain(markdown string) string {
	var words strings.Builder
	for _, run := range Runs(markdown) {
		words.WriteString(run.Text)
	}
	return strings.TrimSuffix(words.String(), "\n")
}
