package format

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
)

// vizPrefix begins the name of an attribute that holds an element of GEXF's
// drawing module, such as a colour, as a JSON object.
const vizPrefix = "viz:"

// gexfReader borrows from GraphML what the formats share: declared attributes
// with defaults, and links that may come before their nodes.
type gexfReader struct {
	graphMLReader
	directed bool
	links    int
}

func readGEXF(text io.Reader, b *topology.Builder) (int, error) {
	r := gexfReader{graphMLReader: graphMLReader{
		document: newDocument(text),
		builder:  b,
		keys:     keys{byID: map[scopedID]key{}, defaults: map[scope]attrs{}},
		awaited:  awaited{},
	}}
	err := r.children(func(root xml.StartElement) error {
		if root.Name.Local != "gexf" {
			return fmt.Errorf("not GEXF: it has <%s> in place of <gexf>", root.Name.Local)
		}
		return r.children(r.section)
	})
	if err != nil {
		return cmp.Or(r.faultLine, r.line()), err
	}
	if r.graphs == 0 {
		return 0, errors.New("not GEXF: there is no <graph>")
	}
	return r.awaited.first()
}

// section reads an element that is outside any node or edge.
func (r *gexfReader) section(element xml.StartElement) error {
	switch name := element.Name.Local; name {
	case "graph":
		if r.graphs++; r.graphs > 1 {
			return errors.New("a second <graph>: a file may hold only one network")
		}
		r.directed = attribute(element, "defaultedgetype") == "directed"
		if title := attribute(element, "name"); title != "" {
			r.builder.AddAttrs(topology.Attr{Name: "name", Value: title})
		}
		return r.children(r.section)
	case "meta", "nodes", "edges":
		return r.children(r.section)
	case "attributes":
		class := cmp.Or(scope(attribute(element, "class")), forNode)
		return r.children(func(child xml.StartElement) error { return r.declare(class, child) })
	case "node":
		return r.node(element, "")
	case "edge":
		return r.edge(element)
	case "attr":
		r.builder.AddAttrs(gexfKey(forGraph, element).attr(attribute(element, "value"), false))
		return nil
	case "creator", "description", "keywords":
		content, _, err := r.content()
		if content != "" {
			r.builder.AddAttrs(topology.Attr{Name: name, Value: content})
		}
		return err
	default:
		return fmt.Errorf("<%s> is no part of GEXF here", name)
	}
}

func gexfKey(class scope, element xml.StartElement) key {
	k := key{class, cmp.Or(attribute(element, "title"), attribute(element, "id")), kindOfType(attribute(element, "type"))}
	for _, a := range element.Attr {
		switch qualified(a.Name) {
		case "tb:json":
			k.kind = topology.JSON
		case "tb:name":
			k.name = a.Value
		}
	}
	return k
}

func (r *gexfReader) declare(class scope, element xml.StartElement) error {
	k := gexfKey(class, element)
	r.keys.byID[scopedID{class, attribute(element, "id")}] = k
	return r.children(func(child xml.StartElement) error {
		content, _, err := r.content()
		if child.Name.Local == "default" && content != "" {
			r.keys.defaults[class] = append(r.keys.defaults[class], k.attr(content, false))
		}
		return err
	})
}

// node reads a <node>. Those nested in it join the same network, and name it as their pid.
func (r *gexfReader) node(element xml.StartElement, parent string) error {
	id, line := attribute(element, "id"), r.line()
	var as attrs
	if label := attribute(element, "label"); label != "" {
		as = attrs{{Name: "label", Value: label}}
	}
	if parent != "" {
		as = append(as, topology.Attr{Name: "pid", Value: parent})
	}
	as, err := r.details(element, forNode, as, "id", "label")
	if err != nil {
		return err
	}
	return r.addNode(id, as, line, describeDrawn)
}

// describeDrawn is describe for a node that may have a viz:position, whose y grows upwards.
func describeDrawn(id string, as attrs) (topology.Node, error) {
	position := attrs{as.take(vizPrefix + "position")}
	part := func(axis string) (float64, bool) { return parseReal(position.member(vizPrefix+"position", axis)) }
	if z, _ := part("z"); z != 0 && as.find("z") < 0 {
		as = append(as, realAttr("z", z))
	}
	n, err := describe(id, as)
	if err != nil || position[0].Name == "" {
		return n, err
	}
	x, hasX := part("x")
	if y, hasY := part("y"); hasX && hasY {
		return n.At(topology.Point{X: x, Y: 0 - y}), nil
	}
	return n, fmt.Errorf("node %q: its position needs numbers for x and y", id)
}

func (r *gexfReader) edge(element xml.StartElement) error {
	var ends [2]int32
	for i, side := range []string{"source", "target"} {
		var err error
		if ends[i], err = r.end(element, side); err != nil {
			return err
		}
	}
	if own := attribute(element, "type"); own == "directed" || own == "" && r.directed {
		r.builder.DropDirection(1)
	}
	structural := []string{"source", "target", "type", "id"}
	if attribute(element, "id") != strconv.Itoa(r.links) { // a mere count says nothing
		structural = structural[:3]
	}
	r.links++
	as, err := r.details(element, forEdge, nil, structural...)
	if err != nil {
		return err
	}
	return r.builder.AddLink(ends[0], ends[1], as...)
}

// details appends the rest of a node or an edge to as: its children, then its
// XML attributes other than the structural ones, then defaults.
func (r *gexfReader) details(element xml.StartElement, class scope, as attrs, structural ...string) (attrs, error) {
	var visit func(xml.StartElement) error
	visit = func(child xml.StartElement) error {
		switch name := child.Name.Local; {
		case name == "attvalues" || name == "nodes" || name == "edges":
			return r.children(visit)
		case name == "node":
			return r.node(child, attribute(element, "id"))
		case name == "edge":
			return r.edge(child)
		case name == "attvalue":
			as = append(as, r.attValue(class, child, as))
		case name == "position" || isVizElement(name):
			as = append(as, objectAttr(vizPrefix+name, plainAttrs(child)))
		default:
			content, _, err := r.content()
			as = append(as, topology.Attr{Name: name, Value: strings.TrimSpace(content)})
			return err
		}
		return nil
	}
	if err := r.children(visit); err != nil {
		return nil, err
	}
	given := as
	for _, a := range plainAttrs(element, structural...) {
		if a.Name == "weight" {
			a = key{name: a.Name, kind: topology.Real}.attr(a.Value, false)
		}
		if given.find(a.Name) < 0 {
			as = append(as, a)
		}
	}
	return r.keys.withDefaults(class, as)
}

// attValue reads an <attvalue>. Of a value that changes over time the first
// has the plain name, and the others are named by when they hold.
func (r *gexfReader) attValue(class scope, element xml.StartElement, earlier attrs) topology.Attr {
	k := r.keys.lookUp(class, cmp.Or(attribute(element, "for"), attribute(element, "id")))
	when := cmp.Or(attribute(element, "start"), attribute(element, "timestamp"), attribute(element, "end"))
	if when != "" && earlier.find(k.name) >= 0 {
		k.name += " at " + when
	}
	return k.attr(attribute(element, "value"), false)
}

func plainAttrs(element xml.StartElement, except ...string) attrs {
	var as attrs
	for _, a := range element.Attr {
		if a.Name.Space == "" && a.Name.Local != "xmlns" && !slices.Contains(except, a.Name.Local) {
			as = append(as, topology.Attr{Name: a.Name.Local, Value: a.Value})
		}
	}
	return as
}

func isVizElement(name string) bool {
	return name == "color" || name == "size" || name == "shape" || name == "thickness"
}
