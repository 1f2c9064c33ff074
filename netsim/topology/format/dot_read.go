package format

import (
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/traditionalchinese"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// dotReader parses DOT, a function for each rule of its grammar. Any statement may add to
// a node, so nodes are described only at the end.
type dotReader struct {
	dotScanner
	builder   *topology.Builder
	directed  bool
	depth     int
	nodes     []dotNode
	attrs     []dotAttr
	links     int
	postponed postponed
	spellings spellings

	// The chains that are being read, the outermost first.
	chained []int32 // their nodes
	groups  []int   // where in chained each group of nodes begins
}

func readDOT(file io.Reader, b *topology.Builder) (int, error) {
	text, line, err := wholeText(file, dotCharset)
	if err != nil {
		return line, err
	}
	r := dotReader{dotScanner: dotScanner{source: text}, builder: b, spellings: spellings{}}
	if err := r.graph(); err != nil {
		return r.lineAt(r.start), err
	}
	if err := r.postponed.run(); err != nil {
		return 0, err
	}
	if r.directed {
		b.Cleanup.Directed += r.links
	}
	if r.commented {
		b.Cleanup.PassedOver |= feature.Comments
	}
	return r.describeNodes()
}

// dotCharset returns the encoding that a graph's charset attribute declares, or nil for UTF-8.
func dotCharset(text string) encoding.Encoding {
	s := dotScanner{source: text}
	for s.next(); s.token != dotEnd && s.token != dotFault; {
		name := s.text
		if s.next(); dotText(name, false) != "charset" || !s.accept('=') {
			continue
		}
		switch strings.ToLower(dotText(s.text, false)) {
		case "latin1", "latin-1", "l1", "iso-8859-1", "iso_8859-1", "iso8859-1", "iso-ir-100":
			return charmap.ISO8859_1
		case "big5", "big-5":
			return traditionalchinese.Big5
		}
	}
	return nil
}

// graph reads [strict] (graph | digraph) [ID] { statements }.
func (r *dotReader) graph() error {
	r.next()
	r.accept(dotStrict)
	if r.directed = r.accept(dotDigraph); !r.directed && !r.accept(dotGraph) {
		return r.unexpected()
	}
	name := r.optionalName()
	if err := r.braces(&subgraph{}); err != nil {
		return err
	}
	r.accept(';')
	if r.token == dotStrict || r.token == dotGraph || r.token == dotDigraph {
		return errors.New("a second graph: a file may hold only one network")
	}
	as := dotAttrs(r.attrs)
	if name != "" && as.find("name") < 0 {
		as = append(as, topology.Attr{Name: "name", Value: name})
	}
	as.take("charset") // the text is UTF-8 from here on, and is written so
	r.builder.AddAttrs(as...)
	_, err := r.expect(dotEnd)
	return err
}

func (r *dotReader) optionalName() string {
	if name := r.text; r.accept(dotID) {
		return dotText(name, false)
	}
	return ""
}

func (r *dotReader) braces(within *subgraph) error {
	if r.depth++; r.depth > maxDepth {
		return errTooDeep
	}
	_, err := r.expect('{')
	for err == nil && !r.accept('}') {
		if !r.accept(';') {
			err = r.statement(within)
		}
	}
	r.depth--
	return err
}

func (r *dotReader) statement(within *subgraph) error {
	switch subject, text := r.token, r.text; subject {
	case dotGraph, dotNodeKeyword, dotEdgeKeyword:
		if r.next(); r.token != '[' {
			return r.unexpected()
		}
		as, err := r.attrLists()
		r.set(subject, within, as...)
		return err
	case dotID:
		if r.next(); r.token != '=' {
			return r.chain(text, within)
		}
		a, err := r.assignment(text)
		if err == nil {
			r.set(dotGraph, within, a)
		}
		return err
	}
	return r.chain("", within)
}

// attrLists reads any number of [name=value, ...].
func (r *dotReader) attrLists() (as []dotAttr, err error) {
	for r.accept('[') {
		for !r.accept(']') {
			name, err := r.expect(dotID)
			if err != nil {
				return nil, err
			}
			a, err := r.assignment(name)
			if err != nil {
				return nil, err
			}
			as = append(as, a)
			_ = r.accept(',') || r.accept(';')
		}
	}
	return as, nil
}

// assignment reads the =value after a name.
func (r *dotReader) assignment(name string) (a dotAttr, err error) {
	if _, err := r.expect('='); err != nil {
		return a, err
	}
	a.name, a.place = dotText(name, false), r.start
	if a.value, err = r.expect(dotID); err == nil && a.isStyled() {
		r.builder.Cleanup.PassedOver |= feature.Styles
	}
	return a, err
}

// set gives attributes to a graph, or defaults to its nodes or links.
func (r *dotReader) set(subject dotToken, within *subgraph, as ...dotAttr) {
	switch {
	case subject == dotNodeKeyword:
		within.nodeDefaults.set(as)
	case subject == dotEdgeKeyword:
		within.edgeDefaults.set(as)
	case within.parent == nil:
		r.attrs = append(r.attrs, as...)
	default:
		r.builder.Cleanup.PassedOver |= feature.Clusters
	}
}

// chain reads groups of nodes, as in a, b -- c -- {d e}, and links each node to all of the next group.
// With only one group, the attributes are those of its nodes. first is the first id, if that has been passed.
func (r *dotReader) chain(first string, within *subgraph) error {
	outerNodes, outerGroups := len(r.chained), len(r.groups)
	r.groups = append(r.groups, len(r.chained))
	err := r.vertex(first, within)
	for steps := 0; err == nil && (r.token == dotLink || r.token == ','); steps++ {
		switch {
		case r.text == "->" && !r.directed:
			return errors.New("-> belongs in a digraph; the links of a graph are written --")
		case steps == topology.MaxNodes || len(r.chained) > topology.MaxLinks:
			return errors.New("one statement is over the limit of 1,000,000 links in a row")
		case r.token == dotLink:
			r.groups = append(r.groups, len(r.chained))
		}
		r.next()
		err = r.vertex("", within)
	}
	if err != nil {
		return err
	}
	given, err := r.attrLists()
	if err != nil {
		return err
	}
	r.groups = append(r.groups, len(r.chained))
	if read := (&dotChain{r.chained, r.groups[outerGroups:]}); read.groups() > 1 {
		err = r.link(read, within.defaults(dotEdgeKeyword), given)
	} else {
		err = r.describeLater(read.group(0), given)
	}
	r.chained, r.groups = r.chained[:outerNodes], r.groups[:outerGroups]
	return err
}

// vertex adds to the chain the nodes that one end of a link stands for. A port is part of its node.
// id is the node's, if that has been passed.
func (r *dotReader) vertex(id string, within *subgraph) (err error) {
	if id == "" {
		if r.token == '{' || r.accept(dotSubgraph) {
			return r.subgraph(within)
		}
		if id, err = r.expect(dotID); err != nil {
			return err
		}
	}
	for err == nil && r.accept(':') {
		r.builder.Cleanup.PassedOver |= feature.Ports
		_, err = r.expect(dotID)
	}
	if err != nil {
		return err
	}
	return r.node(id, within)
}

func (r *dotReader) subgraph(within *subgraph) error {
	name := r.optionalName()
	if name != "" {
		r.builder.Cleanup.PassedOver |= feature.Clusters
	}
	inner := within.open(name)
	err := r.braces(inner)
	r.chained = append(r.chained, inner.members...)
	return err
}

func (r *dotReader) node(written string, within *subgraph) error {
	id := dotText(written, false)
	i, err := r.builder.Ensure(id)
	if err == nil && int(i) == len(r.nodes) {
		// Graphviz draws two nodes, so its user has seen them, and a note of the first pair is enough.
		if other, found := r.spellings.otherSpelling(r.builder, id); found && r.builder.Cleanup.Spellings[0] == "" {
			r.builder.Cleanup.Spellings = [2]string{other, id}
		}
		if len(r.nodes) == cap(r.nodes) { // append would grow it by a quarter, and so copy it five times over
			r.nodes = slices.Grow(r.nodes, len(r.nodes))
		}
		r.nodes = append(r.nodes, dotNode{id: written, defaults: within.defaults(dotNodeKeyword)})
		err = r.postponed.count(r.nodes[i].defaults.count())
	}
	for s := within; s.parent != nil && !s.has[i]; s = s.parent {
		s.has[i], s.members = true, append(s.members, i)
	}
	r.chained = append(r.chained, i)
	return err
}

func (r *dotReader) describeLater(nodes []int32, given []dotAttr) error {
	if err := r.postponed.count((len(nodes) - 1) * len(given)); err != nil {
		return err
	}
	for _, i := range nodes {
		if node := &r.nodes[i]; node.attrs == nil && len(nodes) == 1 {
			node.attrs = given
		} else {
			node.attrs = append(node.attrs, given...)
		}
	}
	return nil
}

func (r *dotReader) describeNodes() (line int, err error) {
	for _, node := range r.nodes {
		n, err := node.describe()
		if err == nil {
			_, err = r.builder.AddNode(n)
		}
		if err != nil {
			if a, found := node.badRating(); found {
				line = r.lineAt(a.place)
			}
			return line, err
		}
	}
	return 0, nil
}

func (r *dotReader) link(c *dotChain, defaults layers, given []dotAttr) error {
	if r.links += c.links(); r.links > topology.MaxLinks {
		return topology.ErrTooManyLinks
	}
	if defaults == nil && r.postponed.steps == nil { // once one link waits, all do, to keep their order
		return c.addTo(r.builder, dotAttrs(given))
	}
	kept := c.clone()
	return r.postponed.add(defaults.count(), func() error {
		return kept.addTo(r.builder, dotAttrs(defaults.under(given)))
	})
}
