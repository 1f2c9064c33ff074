package format

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// namespacePrefix begins the name of a graph attribute that holds an XML
// namespace, which markup in other attributes needs in order to be saved.
const namespacePrefix = "xmlns:"

type graphMLReader struct {
	xmlNetwork
	namespaces map[string]bool
	spare      attrs // room for the attributes of the next node
}

func readGraphML(text io.Reader, b *topology.Builder) (int, error) {
	r := graphMLReader{xmlNetwork: newXMLNetwork(b), namespaces: map[string]bool{}}
	return r.read(text, "GraphML", r.root)
}

func (r *graphMLReader) root(element *xml.StartElement) error {
	if element.Name.Local != "graphml" {
		return unreadXML(element.Name.Local)
	}
	r.keepNamespaces(element)
	r.passOverOthers(feature.Markup, element)
	var as attrs
	err := r.children(func(child *xml.StartElement) error {
		switch child.Name.Local {
		case "key":
			return r.keys.declare(r.document, child)
		case "graph":
			if r.graphs++; r.graphs > 1 {
				return errors.New("a second <graph>: a file may hold only one network")
			}
			if id := attribute(child, "id"); id != "" && id != "G" { // most programs call every graph G
				r.passedOver |= feature.Markup
			}
			err := r.graph(child, &as)
			as = r.keys.graphDefaults.fill(as)
			return err
		}
		return r.data(child, forFile, &as)
	})
	r.builder.AddAttrs(as...)
	return err
}

// graph reads a <graph>. The nodes of a nested one, such as a group in yEd,
// join the same network.
func (r *graphMLReader) graph(element *xml.StartElement, as *attrs) error {
	r.keepNamespaces(element)
	r.passOverOthers(feature.Markup, element, "id", "edgedefault")
	directed := attribute(element, "edgedefault") == "directed"
	return r.children(func(child *xml.StartElement) error {
		switch child.Name.Local {
		case "node":
			return r.node(child)
		case "edge":
			return r.edge(child, directed)
		}
		return r.data(child, forGraph, as)
	})
}

func (r *graphMLReader) node(element *xml.StartElement) error {
	node, room := xmlNode{id: attribute(element, "id"), line: r.line()}, r.spare
	r.spare = nil // a node inside this one needs room of its own
	var err error
	if node.attrs, err = r.appendAttrs(room, element, forNode, "id"); err != nil {
		return err
	}
	r.spare = node.attrs[:0]
	return r.addNode(node)
}

func (r *graphMLReader) edge(element *xml.StartElement, directed bool) error {
	source, target, err := r.ends(element)
	if err != nil {
		return err
	}
	if len(element.Attr) == 2 && !directed && r.closing { // most links are their two ends and no more
		return r.addLink(source, target, nil)
	}
	if own := attribute(element, "directed"); own == "true" || own == "" && directed {
		r.builder.Cleanup.Directed++
	}
	if attribute(element, "sourceport") != "" || attribute(element, "targetport") != "" {
		r.passedOver |= feature.Ports
	}
	as, err := r.appendAttrs(nil, element, forEdge, "source", "target", "directed")
	if err != nil {
		return err
	}
	return r.addLink(source, target, as)
}

// appendAttrs reads the rest of a node or an edge: its data, and then its XML
// attributes other than the structural ones.
func (r *graphMLReader) appendAttrs(as attrs, element *xml.StartElement, s scope, structural ...string) (attrs, error) {
	r.keepNamespaces(element)
	err := r.children(func(child *xml.StartElement) error {
		if child.Name.Local != "graph" {
			return r.data(child, s, &as)
		}
		r.passedOver |= feature.Groups
		if s == forNode {
			r.builder.Group(attribute(element, "id"))
		}
		return r.graph(child, &as)
	})
	return r.withPlainAttrs(as, element, structural...), err
}

// data reads a child that is no part of the structure. It refuses one that is,
// but is misplaced or has no meaning here, rather than lose nodes or links.
func (r *graphMLReader) data(element *xml.StartElement, within scope, as *attrs) error {
	var k key
	switch name := element.Name.Local; name {
	case "data":
		k = r.keys.lookUp(within, attribute(element, "key"))
		r.passOverOthers(feature.Markup, element, "key")
	case "hyperedge":
		return errors.New("a <hyperedge> joins any number of nodes, and a link must join two")
	case "node", "edge", "key", "graph", "locator":
		return fmt.Errorf("<%s> cannot be inside <%s>", name, within)
	case "port":
		k.name = "port " + attribute(element, "name")
		r.passedOver |= feature.Ports
	default:
		k.name = name
		r.passOverOthers(feature.Markup, element)
	}
	r.keepNamespaces(element)
	content, isMarkup, err := r.content()
	*as = append(*as, k.attr(content, isMarkup))
	return err
}

func (r *graphMLReader) keepNamespaces(element *xml.StartElement) {
	for _, a := range element.Attr {
		// xsi serves only to name the schema.
		if prefix := a.Name.Local; a.Name.Space == "xmlns" && prefix != "xsi" && !r.namespaces[prefix] {
			r.namespaces[prefix] = true
			r.builder.AddAttrs(topology.Attr{Name: namespacePrefix + prefix, Value: a.Value, Kind: topology.XML})
		}
	}
}
