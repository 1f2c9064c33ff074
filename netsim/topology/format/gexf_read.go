package format

import (
	"cmp"
	"encoding/hex"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// vizPrefix begins the name of an attribute that holds an element of GEXF's
// drawing module, such as a colour, as a JSON object.
const vizPrefix = "viz:"

type gexfReader struct {
	xmlNetwork
	directed bool
	links    int
}

func readGEXF(text io.Reader, b *topology.Builder) (int, error) {
	r := gexfReader{xmlNetwork: newXMLNetwork(b)}
	return r.read(text, "GEXF", func(root *xml.StartElement) error {
		if root.Name.Local != "gexf" {
			return unreadXML(root.Name.Local)
		}
		return r.children(r.section)
	})
}

// section reads an element that is outside any node or edge.
func (r *gexfReader) section(element *xml.StartElement) error {
	switch name := element.Name.Local; name {
	case "graph":
		if r.graphs++; r.graphs > 1 {
			return errors.New("a second <graph>: a file may hold only one network")
		}
		r.noteTimes(element)
		r.directed = attribute(element, "defaultedgetype") == "directed"
		if title := attribute(element, "name"); title != "" {
			r.builder.AddAttrs(topology.Attr{Name: "name", Value: title})
		}
		return r.children(r.section)
	case "meta", "nodes", "edges":
		r.passOverOthers(feature.Markup, element, "count")
		return r.children(r.section)
	case "attributes":
		class := cmp.Or(scope(attribute(element, "class")), forNode)
		return r.children(func(child *xml.StartElement) error { return r.declare(class, child) })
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

func gexfKey(class scope, element *xml.StartElement) key {
	k := key{
		class, cmp.Or(attribute(element, "title"), attribute(element, "id")), kindOfType(attribute(element, "type")),
	}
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

func (r *gexfReader) declare(class scope, element *xml.StartElement) error {
	k := &declared{key: gexfKey(class, element)}
	r.keys.byID[scopedID{class, attribute(element, "id")}] = k
	if isSpecialType(attribute(element, "type")) {
		r.passedOver |= feature.Declarations
	}
	return r.children(func(child *xml.StartElement) error {
		content, _, err := r.content()
		switch {
		case content == "":
		case child.Name.Local == "default":
			r.keys.setDefault(k, k.attr(content, false))
		default:
			r.passedOver |= feature.Declarations
		}
		return err
	})
}

// node reads a <node>. Those nested in it join the same network, and name it as their pid.
func (r *gexfReader) node(element *xml.StartElement, parent string) error {
	node := xmlNode{id: attribute(element, "id"), line: r.line()}
	var as attrs
	if label := attribute(element, "label"); label != "" {
		as = attrs{{Name: "label", Value: label}}
	}
	if parent != "" {
		as = append(as, topology.Attr{Name: "pid", Value: parent})
	}
	if parent = cmp.Or(parent, attribute(element, "pid")); parent != "" {
		r.builder.Group(parent)
	}
	var err error
	if node.attrs, err = r.details(element, &node, as, "id", "label"); err != nil {
		return err
	}
	return r.addNode(node)
}

// position reads the viz:position of a node, whose y grows upwards, and appends any height to as.
func (r *gexfReader) position(element *xml.StartElement, node *xmlNode, as attrs) (attrs, error) {
	x, hasX := parseReal(attribute(element, "x"))
	y, hasY := parseReal(attribute(element, "y"))
	if !hasX || !hasY {
		r.faultLine = node.line
		return nil, fmt.Errorf("node %q: its position needs numbers for x and y", node.id)
	}
	if node.drawn { // a later one, of a node that moves
		return as, nil
	}
	node.at, node.drawn = topology.Point{X: x, Y: 0 - y}, true
	if z, _ := parseReal(cmp.Or(attribute(element, "z"), "0")); z != 0 {
		r.builder.Cleanup.Recast |= feature.Heights
		if as.find("z") < 0 {
			as = append(as, realAttr("z", z))
		}
	}
	return as, nil
}

func (r *gexfReader) edge(element *xml.StartElement) error {
	source, target, err := r.ends(element)
	if err != nil {
		return err
	}
	if len(element.Attr) == 3 && !r.directed && r.closing && isCount(attribute(element, "id"), r.links) {
		r.links++
		return r.addLink(source, target, nil) // most links are their number, their two ends and no more
	}
	if own := attribute(element, "type"); own == "directed" || own == "" && r.directed {
		r.builder.Cleanup.Directed++
	}
	structural := []string{"source", "target", "type", "id"}
	if id := attribute(element, "id"); id != "" && !isCount(id, r.links) { // a mere count says nothing
		structural = structural[:3]
		r.builder.Cleanup.Recast |= feature.LinkIDs
	}
	r.links++
	as, err := r.details(element, nil, nil, structural...)
	if err != nil {
		return err
	}
	return r.addLink(source, target, as)
}

func isCount(text string, count int) bool {
	var digits [20]byte
	return text == string(strconv.AppendInt(digits[:0], int64(count), 10))
}

// details appends the rest of a node or an edge to as: its children, and then its
// XML attributes other than the structural ones. node is nil for an edge.
func (r *gexfReader) details(element *xml.StartElement, node *xmlNode, as attrs, structural ...string) (attrs, error) {
	r.noteTimes(element)
	class := forEdge
	if node != nil {
		class = forNode
	}
	var visit func(*xml.StartElement) error
	visit = func(child *xml.StartElement) (err error) {
		switch name := child.Name.Local; {
		case name == "attvalues" || name == "nodes" || name == "edges":
			return r.children(visit)
		case name == "node":
			return r.node(child, attribute(element, "id"))
		case name == "edge":
			return r.edge(child)
		case name == "attvalue":
			r.noteTimes(child)
			as = append(as, r.attValue(class, child, as))
		case name == "position" && node != nil:
			r.noteTimes(child)
			as, err = r.position(child, node, as)
		case name == "position" || isVizElement(name):
			r.noteTimes(child)
			as = append(as, r.viz(child))
		default:
			content, _, err := r.content()
			r.passedOver |= featureOfChild(name)
			as = append(as, topology.Attr{Name: name, Value: strings.TrimSpace(content)})
			return err
		}
		return err
	}
	err := r.children(visit)
	children := len(as)
	as = r.withPlainAttrs(as, element, structural...)
	if i := as.find("weight"); i >= children {
		as[i] = key{name: as[i].Name, kind: topology.Real}.attr(as[i].Value, false)
	}
	return as, err
}

// featureOfChild says what is lost when a child of a node or an edge is kept as mere text.
func featureOfChild(name string) feature.Set {
	switch name {
	case "spells", "slices":
		return feature.Spells
	case "parents":
		return feature.Groups
	}
	return feature.Markup
}

// noteTimes records that an element holds only for a time, which a graph cannot say.
func (r *gexfReader) noteTimes(element *xml.StartElement) {
	for _, a := range element.Attr {
		switch a.Name.Local {
		case "start", "end", "startopen", "endopen", "timestamp", "timestamps", "intervals":
			r.passedOver |= feature.Spells
		}
	}
}

// viz reads an element of the drawing module. A colour in hexadecimal becomes
// r, g and b, which is all that the version that is written knows.
func (r *gexfReader) viz(element *xml.StartElement) topology.Attr {
	members := r.withPlainAttrs(nil, element)
	if i := members.find("hex"); i >= 0 && members.find("r", "g", "b") < 0 {
		if rgb, err := hex.DecodeString(strings.TrimPrefix(members[i].Value, "#")); err == nil && len(rgb) == 3 {
			members.take("hex")
			for k, name := range []string{"r", "g", "b"} {
				members = append(members, topology.Attr{Name: name, Value: strconv.Itoa(int(rgb[k]))})
			}
		}
	}
	a := objectAttr(vizPrefix+element.Name.Local, members)
	if !isViz(a) {
		r.passedOver |= feature.Styles
	}
	return a
}

// attValue reads an <attvalue>. Of a value that changes over time the first
// has the plain name, and the others are named by when they hold.
func (r *gexfReader) attValue(class scope, element *xml.StartElement, earlier attrs) topology.Attr {
	k := r.keys.lookUp(class, cmp.Or(attribute(element, "for"), attribute(element, "id")))
	when := cmp.Or(attribute(element, "start"), attribute(element, "timestamp"), attribute(element, "end"))
	if when != "" && earlier.find(k.name) >= 0 {
		k.name += " at " + when
	}
	return k.attr(attribute(element, "value"), false)
}

func isVizElement(name string) bool {
	return name == "color" || name == "size" || name == "shape" || name == "thickness"
}
