package format

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
)

// namespacePrefix begins the name of a graph attribute that holds an XML
// namespace, which markup in other attributes needs in order to be saved.
const namespacePrefix = "xmlns:"

type graphMLReader struct {
	*document
	builder    *topology.Builder
	keys       keys
	graphs     int
	namespaces map[string]bool
	awaited    awaited
	faultLine  int // where a fault is, if not where reading stopped
}

func readGraphML(text io.Reader, b *topology.Builder) (int, error) {
	r := graphMLReader{
		document:   newDocument(text),
		builder:    b,
		keys:       keys{byID: map[scopedID]key{}, defaults: map[scope]attrs{}},
		namespaces: map[string]bool{},
		awaited:    awaited{},
	}
	if err := r.children(r.root); err != nil {
		return cmp.Or(r.faultLine, r.line()), err
	}
	if r.graphs == 0 {
		return 0, errors.New("not GraphML: there is no <graph>")
	}
	return r.awaited.first()
}

func (r *graphMLReader) root(element xml.StartElement) error {
	if element.Name.Local != "graphml" {
		return fmt.Errorf("not GraphML: it has <%s> in place of <graphml>", element.Name.Local)
	}
	r.keepNamespaces(element)
	var as attrs
	err := r.children(func(child xml.StartElement) error {
		switch child.Name.Local {
		case "key":
			return r.keys.declare(r.document, child)
		case "graph":
			if r.graphs++; r.graphs > 1 {
				return errors.New("a second <graph>: a file may hold only one network")
			}
			if err := r.graph(child, &as); err != nil {
				return err
			}
			var err error
			as, err = r.keys.withDefaults(forGraph, as)
			return err
		}
		return r.data(child, forFile, &as)
	})
	r.builder.AddAttrs(as...)
	return err
}

// graph reads a <graph>. The nodes of a nested one, such as a group in yEd,
// join the same network.
func (r *graphMLReader) graph(element xml.StartElement, as *attrs) error {
	r.keepNamespaces(element)
	directed := attribute(element, "edgedefault") == "directed"
	return r.children(func(child xml.StartElement) error {
		switch child.Name.Local {
		case "node":
			return r.node(child)
		case "edge":
			return r.edge(child, directed)
		}
		return r.data(child, forGraph, as)
	})
}

func (r *graphMLReader) node(element xml.StartElement) error {
	id, line := attribute(element, "id"), r.line()
	as, err := r.attrsOf(element, forNode, "id")
	if err != nil {
		return err
	}
	return r.addNode(id, as, line, describe)
}

// addNode blames any fault on the line where the node began.
func (r *graphMLReader) addNode(id string, as attrs, line int, describe func(string, attrs) (topology.Node, error)) error {
	n, err := describe(id, as)
	if err == nil {
		_, err = r.builder.AddNode(n)
	}
	if err != nil {
		r.faultLine = line
	}
	delete(r.awaited, id)
	return err
}

func (r *graphMLReader) edge(element xml.StartElement, directed bool) error {
	source, err := r.end(element, "source")
	if err != nil {
		return err
	}
	target, err := r.end(element, "target")
	if err != nil {
		return err
	}
	if own := attribute(element, "directed"); own == "true" || own == "" && directed {
		r.builder.DropDirection(1)
	}
	as, err := r.attrsOf(element, forEdge, "source", "target", "directed")
	if err != nil {
		return err
	}
	return r.builder.AddLink(source, target, as...)
}

func (r *graphMLReader) end(edge xml.StartElement, side string) (int32, error) {
	id := attribute(edge, side)
	if id == "" {
		return 0, fmt.Errorf("an <edge> has no %s", side)
	}
	return r.awaited.linkEnd(r.builder, id, r.line())
}

// attrsOf reads the rest of a node or an edge: its data, then its XML
// attributes other than the structural ones, then defaults.
func (r *graphMLReader) attrsOf(element xml.StartElement, s scope, structural ...string) (attrs, error) {
	r.keepNamespaces(element)
	var as attrs
	err := r.children(func(child xml.StartElement) error {
		if child.Name.Local == "graph" {
			return r.graph(child, &as)
		}
		return r.data(child, s, &as)
	})
	if err != nil {
		return nil, err
	}
	data := as
	for _, a := range element.Attr {
		name := a.Name.Local
		if a.Name.Space == "" && name != "xmlns" && !slices.Contains(structural, name) && data.find(name) < 0 {
			as = append(as, topology.Attr{Name: name, Value: a.Value})
		}
	}
	return r.keys.withDefaults(s, as)
}

// data reads a child that is no part of the structure. It refuses one that is,
// but is misplaced or has no meaning here, rather than lose nodes or links.
func (r *graphMLReader) data(element xml.StartElement, within scope, as *attrs) error {
	var k key
	switch name := element.Name.Local; name {
	case "data":
		k = r.keys.lookUp(within, attribute(element, "key"))
	case "hyperedge":
		return errors.New("a <hyperedge> joins any number of nodes, and a link must join two")
	case "node", "edge", "key", "graph", "locator":
		return fmt.Errorf("<%s> cannot be inside <%s>", name, within)
	case "port":
		k.name = "port " + attribute(element, "name")
	default:
		k.name = name
	}
	r.keepNamespaces(element)
	content, isMarkup, err := r.content()
	*as = append(*as, k.attr(content, isMarkup))
	return err
}

func (r *graphMLReader) keepNamespaces(element xml.StartElement) {
	for _, a := range element.Attr {
		// xsi serves only to name the schema.
		if prefix := a.Name.Local; a.Name.Space == "xmlns" && prefix != "xsi" && !r.namespaces[prefix] {
			r.namespaces[prefix] = true
			r.builder.AddAttrs(topology.Attr{Name: namespacePrefix + prefix, Value: a.Value, Kind: topology.XML})
		}
	}
}
