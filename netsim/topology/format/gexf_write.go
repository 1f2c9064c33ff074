package format

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/netsim/topology"
)

// gexfRoot declares version 1.2, the latest that every NetworkX reads. The tb
// namespace holds what GEXF has no place for, and other programs pass over it.
const gexfRoot = `<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz" ` +
	`xmlns:tb="urn:trustbench" version="1.2">`

type gexfWriter struct {
	out   *bufio.Writer
	graph *topology.Graph
	columns
	weighted bool // every weight is a number, and so has a place in GEXF itself
	err      error
}

func writeGEXF(out *bufio.Writer, g *topology.Graph) error {
	w := gexfWriter{out: out, graph: g}
	put(out, xml.Header, gexfRoot, "\n  <meta>\n")
	for _, a := range g.Attrs() {
		put(out, "    <tb:attr ", w.titleAndType(a), ` value="`, w.text(a.Value), "\"/>\n")
	}
	put(out, "  </meta>\n  <graph defaultedgetype=\"undirected\" mode=\"static\">\n")
	rated := isRated(g)
	w.declarations(rated)
	put(out, "    <nodes>\n")
	ids := make([]string, g.Len())
	for i := range ids {
		n := g.Node(int32(i))
		ids[i] = w.text(n.ID)
		put(out, `      <node id="`, ids[i], `"`)
		w.finishNode(n, rated)
	}
	put(out, "    </nodes>\n    <edges>\n")
	count := 0
	for a, b := range g.AllLinks() {
		put(out, `      <edge id="`, strconv.Itoa(count), `" source="`, ids[a], `" target="`, ids[b], `"`)
		if as := g.LinkAttrs(a, b); len(as) == 0 {
			put(out, "/>\n")
		} else {
			w.details(forEdge, as)
			put(out, "</edge>\n")
		}
		count++
	}
	put(out, "    </edges>\n  </graph>\n</gexf>\n")
	return w.err
}

// flattenUndrawn is flatten for a format with places of its own for the label and the position.
func flattenUndrawn(n topology.Node, rated bool) attrs {
	n.Label, n.Placed = "", false
	return flatten(nil, n, rated)
}

func (w *gexfWriter) declarations(rated bool) {
	for i := range int32(w.graph.Len()) {
		w.declare(forNode, flattenUndrawn(w.graph.Node(i), rated))
	}
	for a, b := range w.graph.AllLinks() {
		w.declare(forEdge, w.graph.LinkAttrs(a, b))
	}
	w.weighted = slices.ContainsFunc(w.keys, func(k key) bool {
		return k.scope == forEdge && k.name == "weight" && isNumber(k.kind)
	})
	for _, class := range []scope{forNode, forEdge} {
		put(w.out, `    <attributes class="`, string(class), "\">\n")
		for i, k := range w.keys {
			if a := (topology.Attr{Name: k.name, Kind: k.kind}); k.scope == class && !w.isWeight(class, a) {
				put(w.out, `      <attribute id="`, strconv.Itoa(i), `" `, w.titleAndType(a), "/>\n")
			}
		}
		put(w.out, "    </attributes>\n")
	}
}

func (w *gexfWriter) declare(class scope, as attrs) {
	for _, a := range as {
		if !isViz(a) {
			w.add(class, a)
		}
	}
}

func (w *gexfWriter) titleAndType(a topology.Attr) string {
	written := `title="` + w.text(a.Name) + `"`
	if a.Name == "key" { // NetworkX fails on an edge with an attribute of this title
		written = `title="key_" tb:name="key"`
	}
	if written += ` type="` + typeOfKind(a.Kind) + `"`; a.Kind == topology.JSON {
		written += ` tb:json="true"`
	}
	return written
}

func (w *gexfWriter) finishNode(n topology.Node, rated bool) {
	if n.Label != "" {
		put(w.out, ` label="`, w.text(n.Label), `"`)
	}
	w.details(forNode, flattenUndrawn(n, rated))
	if n.Placed {
		put(w.out, `<viz:position x="`, formatReal(n.Pos.X), `" y="`, formatReal(0-n.Pos.Y), `" z="0"/>`)
	}
	put(w.out, "</node>\n")
}

// details ends the opening tag of a node or an edge, and writes its children.
func (w *gexfWriter) details(class scope, as attrs) {
	if i := slices.IndexFunc(as, func(a topology.Attr) bool { return w.isWeight(class, a) }); i >= 0 {
		put(w.out, ` weight="`, w.text(as[i].Value), `"`)
	}
	put(w.out, ">")
	opening, closing := "<attvalues>", ""
	for _, a := range as {
		if !w.isWeight(class, a) && !isViz(a) {
			put(w.out, opening, `<attvalue for="`, strconv.Itoa(w.placeOf(class, a.Name)),
				`" value="`, w.text(a.Value), `"/>`)
			opening, closing = "", "</attvalues>"
		}
	}
	put(w.out, closing)
	for _, a := range as {
		if isViz(a) {
			put(w.out, "<", a.Name)
			for name, value := range gjson.Parse(a.Value).ForEach {
				put(w.out, " ", name.Str, `="`, w.text(value.String()), `"`)
			}
			put(w.out, "/>")
		}
	}
}

func (w *gexfWriter) isWeight(class scope, a topology.Attr) bool {
	return w.weighted && class == forEdge && a.Name == "weight"
}

// isViz reports whether a can be written as an element of the drawing module.
func isViz(a topology.Attr) bool {
	element, prefixed := strings.CutPrefix(a.Name, vizPrefix)
	if !prefixed || !isVizElement(element) || a.Kind != topology.JSON || !strings.HasPrefix(a.Value, "{") {
		return false
	}
	unused := []string{"r", "g", "b", "a", "value", "uri"}
	for name := range gjson.Parse(a.Value).ForEach {
		i := slices.Index(unused, name.Str)
		if i < 0 {
			return false
		}
		unused = slices.Delete(unused, i, i+1)
	}
	return true
}

func (w *gexfWriter) text(text string) string {
	if w.err == nil && !fitsXML(text) {
		w.err = fmt.Errorf("%.40q has a character that GEXF cannot hold; JSON can hold more", text)
	}
	return escape(text)
}
