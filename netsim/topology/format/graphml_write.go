package format

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
)

// graphMLWriter makes two passes, since the keys come before the data that use them.
type graphMLWriter struct {
	out   *bufio.Writer
	graph *topology.Graph
	rated bool
	columns
	err error
}

func writeGraphML(out *bufio.Writer, g *topology.Graph) error {
	w := graphMLWriter{out: out, graph: g, rated: isRated(g)}
	namespaces, ofGraph, ofFile := sortGraphAttrs(g.Attrs())
	w.declare(forGraph, ofGraph)
	w.declare(forFile, ofFile)
	w.declareNodesAndLinks()

	put(w.out, xml.Header, `<graphml xmlns="http://graphml.graphdrawing.org/xmlns"`)
	for _, a := range namespaces {
		put(w.out, " ", a.Name, `="`, escape(a.Value), `"`)
	}
	put(w.out, ">\n")
	for i, k := range w.keys {
		w.check(k.name)
		put(w.out, "  ", k.declaration("d"+strconv.Itoa(i)), "\n")
	}
	put(w.out, `  <graph edgedefault="undirected">`)
	w.data(forGraph, ofGraph)
	put(w.out, "\n")
	w.nodesAndLinks()
	put(w.out, "  </graph>")
	w.data(forFile, ofFile)
	put(w.out, "\n</graphml>\n")
	return w.err
}

// sortGraphAttrs sorts the attributes of a network by where GraphML has them.
func sortGraphAttrs(all attrs) (namespaces, ofGraph, ofFile attrs) {
	for _, a := range all {
		switch {
		case a.Kind == topology.XML && strings.HasPrefix(a.Name, namespacePrefix):
			namespaces = append(namespaces, a)
		case a.Kind == topology.XML && a.Name == yFilesPictures:
			ofFile = append(ofFile, a)
		default:
			ofGraph = append(ofGraph, a)
		}
	}
	return namespaces, ofGraph, ofFile
}

func (w *graphMLWriter) declareNodesAndLinks() {
	var as attrs
	for i := range int32(w.graph.Len()) {
		as = flatten(as[:0], foldIntoShape(w.graph.Node(i)), w.rated)
		w.declare(forNode, as)
	}
	for a, b := range w.graph.AllLinks() {
		w.declare(forEdge, w.graph.LinkAttrs(a, b))
	}
}

func (w *graphMLWriter) declare(s scope, as attrs) {
	for _, a := range as {
		w.add(s, a)
	}
}

func (w *graphMLWriter) nodesAndLinks() {
	ids := make([]string, w.graph.Len())
	var as attrs
	for i := range ids {
		n := foldIntoShape(w.graph.Node(int32(i)))
		w.check(n.ID)
		ids[i], as = escape(n.ID), flatten(as[:0], n, w.rated)
		put(w.out, `    <node id="`, ids[i])
		w.finish(forNode, as)
	}
	for a, b := range w.graph.AllLinks() {
		put(w.out, `    <edge source="`, ids[a], `" target="`, ids[b])
		w.finish(forEdge, w.graph.LinkAttrs(a, b))
	}
}

// finish ends a node or an edge whose last XML attribute lacks only its closing quote.
func (w *graphMLWriter) finish(s scope, as attrs) {
	if len(as) == 0 {
		put(w.out, "\"/>\n")
		return
	}
	put(w.out, `">`)
	w.data(s, as)
	put(w.out, "</", string(s), ">\n")
}

func (w *graphMLWriter) data(s scope, as attrs) {
	for _, a := range as {
		w.check(a.Value)
		if a.Kind != topology.XML {
			a.Value = escape(a.Value)
		}
		put(w.out, `<data key="d`, strconv.Itoa(w.placeOf(s, a.Name)), `">`, a.Value, "</data>")
	}
}

func (w *graphMLWriter) check(text string) {
	if w.err == nil && !fitsXML(text) {
		w.err = fmt.Errorf("%.40q has a character that GraphML cannot hold; JSON can hold more", text)
	}
}
