package format

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// xmlNetwork is what the readers of GraphML and GEXF share: declared attributes
// with defaults, and links that may come before their nodes.
type xmlNetwork struct {
	*document
	builder     *topology.Builder
	keys        keys
	postponed   postponed
	graphs      int
	forwardRefs forwardRefs
	faultLine   int // where a fault is, if not where reading stopped
}

func newXMLNetwork(b *topology.Builder) xmlNetwork {
	return xmlNetwork{builder: b, keys: newKeys(), forwardRefs: forwardRefs{}}
}

// read hands the root element to the reader of the named format, and then completes the network.
func (r *xmlNetwork) read(text io.Reader, format string, root func(*xml.StartElement) error) (line int, err error) {
	scanner, err := newXMLScanner(text)
	if err != nil {
		return 0, err
	}
	r.document = &document{xmlScanner: scanner}
	if err = r.children(root); err == nil {
		err = r.postponed.run()
	}
	if err != nil {
		return cmp.Or(r.faultLine, r.line()), err
	}
	if r.graphs == 0 {
		return 0, fmt.Errorf("not %s: there is no <graph>", format)
	}
	if r.keys.someUnused() {
		r.passedOver |= feature.Declarations
	}
	r.builder.Cleanup.PassedOver |= r.passedOver
	return r.forwardRefs.first()
}

// xmlNode is what a <node> holds.
type xmlNode struct {
	id    string
	line  int // where it begins
	attrs attrs
	drawn bool // it has a position apart from its attributes
	at    topology.Point
}

// addNode adds a node, with the defaults of the attributes that it lacks. Its attributes are only lent.
func (r *xmlNetwork) addNode(node xmlNode) error {
	delete(r.forwardRefs, node.id)
	d := &r.keys.nodeDefaults
	if len(d.values) == 0 {
		return r.describeNode(node)
	}
	if _, err := r.builder.Ensure(node.id); err != nil { // now, to keep the order of the nodes
		r.faultLine = node.line
		return err
	}
	kept := node
	kept.attrs = slices.Clone(node.attrs)
	return r.postponed.add(d.missingFrom(kept.attrs), func() error {
		kept.attrs = d.fill(kept.attrs)
		return r.describeNode(kept)
	})
}

// describeNode blames any fault on the line where the node began.
func (r *xmlNetwork) describeNode(node xmlNode) error {
	n, err := describe(node.id, node.attrs)
	if node.drawn {
		n = n.At(node.at)
	}
	if err == nil {
		n.Attrs = slices.Clone(n.Attrs)
		_, err = r.builder.AddNode(n)
	}
	if err != nil {
		r.faultLine = node.line
	}
	return err
}

// addLink adds a link, with the defaults of the attributes that it lacks.
func (r *xmlNetwork) addLink(source, target int32, as attrs) error {
	d := &r.keys.edgeDefaults
	if len(d.values) == 0 {
		return r.builder.AddLink(source, target, as...)
	}
	if len(r.postponed.steps) == topology.MaxNodes+topology.MaxLinks {
		return topology.ErrTooManyLinks
	}
	return r.postponed.add(d.missingFrom(as), func() error { return r.builder.AddLink(source, target, d.fill(as)...) })
}

// ends returns the nodes of an <edge>.
func (r *xmlNetwork) ends(edge *xml.StartElement) (source, target int32, err error) {
	if source, err = r.end(attribute(edge, "source"), "source"); err == nil {
		target, err = r.end(attribute(edge, "target"), "target")
	}
	return source, target, err
}

func (r *xmlNetwork) end(id, side string) (int32, error) {
	if i, known := r.builder.Index(id); known { // as most are, so spare the count of lines
		return i, nil
	}
	if id == "" {
		return 0, fmt.Errorf("an <edge> has no %s", side)
	}
	return r.forwardRefs.linkEnd(r.builder, id, r.line())
}
