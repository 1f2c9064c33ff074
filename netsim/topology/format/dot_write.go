package format

import (
	"bufio"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/trustbench/trustbench/netsim/topology"
)

type dotWriter struct {
	out *bufio.Writer
	err error
}

func writeDOT(out *bufio.Writer, g *topology.Graph) error {
	w := dotWriter{out: out}
	put(out, "graph {\n")
	if len(g.Attrs()) > 0 {
		w.statement(g.Attrs(), "graph")
	}
	ids, rated := make([]string, g.Len()), isRated(g)
	for i := range ids {
		n := g.Node(int32(i))
		as := flattenUndrawn(n, rated)
		if n.Placed {
			as.take("pos")
			as = append(as, topology.Attr{Name: "pos", Value: formatReal(n.Pos.X) + "," + formatReal(0-n.Pos.Y)})
		}
		if n.Label != "" {
			as = slices.DeleteFunc(as, func(a topology.Attr) bool { return a.Name == "label" })
			as = slices.Insert(as, 0, topology.Attr{Name: "label", Value: n.Label})
		}
		ids[i] = w.quoted(n.ID)
		w.statement(as, ids[i])
	}
	for a, b := range g.AllLinks() {
		w.statement(g.LinkAttrs(a, b), ids[a]+" -- "+ids[b])
	}
	put(out, "}\n")
	return w.err
}

func (w *dotWriter) statement(as attrs, subject string) {
	put(w.out, "  ", subject)
	before, closing := " [", ""
	for _, a := range as {
		put(w.out, before, w.quoted(a.Name), "=", w.value(a))
		before, closing = ", ", "]"
	}
	put(w.out, closing, ";\n")
}

func (w *dotWriter) value(a topology.Attr) string {
	isNumeral := (a.Kind == topology.Integer || a.Kind == topology.Real) && strings.Trim(a.Value, "-.0123456789") == ""
	switch {
	case isNumeral || a.Kind == topology.Boolean:
		return a.Value
	case isDOTLabel(a.Name):
		return w.quoted(strings.ReplaceAll(strings.ReplaceAll(a.Value, "&", "&amp;"), "\r", "&#13;"))
	}
	return w.quoted(strings.ReplaceAll(a.Value, "\r\n", "\n"))
}

func (w *dotWriter) quoted(text string) string {
	if w.err == nil && strings.ContainsAny(text, "\x00\r"+string(utf8.RuneError)) {
		w.err = fmt.Errorf("%.40q has a character that DOT cannot hold; JSON can hold more", text)
	}
	const longest = 2000 // characters; Graphviz stops at 16 KiB between two quotes
	if len(text) <= longest {
		return `"` + quoteInDOT(text) + `"`
	}
	var pieces []string
	for piece := range slices.Chunk([]rune(text), longest) {
		pieces = append(pieces, `"`+quoteInDOT(string(piece))+`"`)
	}
	return strings.Join(pieces, " + ")
}

// quoteInDOT doubles backslashes, so that Graphviz draws them and obeys none.
func quoteInDOT(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`)
}
