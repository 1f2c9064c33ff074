package format

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// dotReader walks the tree of a DOT file. Any statement may add to a node, so
// nodes are described only at the end.
type dotReader struct {
	builder   *topology.Builder
	nodes     []dotNode
	attrs     []*ast.Attr
	links     int
	postponed postponed
	spellings spellings
}

type dotNode struct {
	id       string // as written
	defaults layers
	attrs    []*ast.Attr
}

func readDOT(file io.Reader, b *topology.Builder) (int, error) {
	text, line, err := wholeText(file)
	if err != nil {
		return line, err
	}
	graph, line, err := parseDOT(text, b)
	if err != nil {
		return line, err
	}
	r := dotReader{builder: b, spellings: spellings{}}
	if err := r.statements(graph.Stmts, &subgraph{}); err != nil {
		return 0, err
	}
	if err := r.postponed.run(); err != nil {
		return 0, err
	}
	if graph.Directed {
		b.Cleanup.Directed += r.links
	}
	as := dotAttrs(r.attrs)
	if name := dotText(graph.ID, false); name != "" && as.find("name") < 0 {
		as = append(as, topology.Attr{Name: "name", Value: name})
	}
	b.AddAttrs(as...)
	for _, node := range r.nodes {
		n, err := node.describe()
		if err == nil {
			_, err = b.AddNode(n)
		}
		if err != nil {
			return node.lineOfBadRating(text), err
		}
	}
	return 0, nil
}

func (r *dotReader) statements(list []ast.Stmt, within *subgraph) error {
	for _, statement := range list {
		var err error
		switch s := statement.(type) {
		case *ast.NodeStmt:
			err = r.chain(&ast.Edge{Vertex: s.Node}, s.Attrs, within)
		case *ast.EdgeStmt:
			err = r.chain(&ast.Edge{Vertex: s.From, To: s.To}, s.Attrs, within)
		case *ast.Subgraph:
			_, err = r.vertex(s, within)
		case *ast.Attr:
			r.set(ast.GraphKind, within, s)
		case *ast.AttrStmt:
			r.set(s.Kind, within, s.Attrs...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *dotReader) set(kind ast.Kind, within *subgraph, as ...*ast.Attr) {
	r.noteStyles(as)
	switch {
	case kind == ast.NodeKind:
		within.nodeDefaults.set(as)
	case kind == ast.EdgeKind:
		within.edgeDefaults.set(as)
	case within.parent == nil:
		r.attrs = append(r.attrs, as...)
	default:
		r.builder.Cleanup.PassedOver |= feature.Clusters
	}
}

// noteStyles records the ways of drawing that do not survive being read: HTML,
// a pin on a position, and the escapes that align lines or stand for a name.
func (r *dotReader) noteStyles(as []*ast.Attr) {
	for _, a := range as {
		styled := a.Val[0] == '<' || strings.HasSuffix(a.Val, `!"`) && dotText(a.Key, false) == "pos"
		for i := 0; i < len(a.Val)-1; i++ {
			if a.Val[i] == '\\' {
				i++
				styled = styled || strings.ContainsRune("lrGETHL", rune(a.Val[i]))
			}
		}
		if styled {
			r.builder.Cleanup.PassedOver |= feature.Styles
		}
	}
}

// chain reads groups of nodes, and links each node to all of the next group.
// With only one group, the attributes are those of its nodes.
func (r *dotReader) chain(first *ast.Edge, given []*ast.Attr, within *subgraph) error {
	var groups [][]int32
	for step, listed := first, false; step != nil; step = step.To {
		if node, ok := step.Vertex.(*ast.Node); ok && node.ID == dotComma && step != first {
			listed = true
			continue
		}
		members, err := r.vertex(step.Vertex, within)
		if err != nil {
			return err
		}
		if last := len(groups) - 1; listed {
			groups[last], listed = append(groups[last], members...), false
		} else {
			groups = append(groups, slices.Clip(members))
		}
	}
	r.noteStyles(given)
	if len(groups) > 1 {
		return r.link(groups, within.defaults(ast.EdgeKind), given)
	}
	if err := r.postponed.count((len(groups[0]) - 1) * len(given)); err != nil {
		return err
	}
	for _, i := range groups[0] {
		r.nodes[i].attrs = append(r.nodes[i].attrs, given...)
	}
	return nil
}

func (r *dotReader) link(groups [][]int32, defaults layers, given []*ast.Attr) error {
	for i, next := range groups[1:] {
		if r.links += len(groups[i]) * len(next); r.links > topology.MaxLinks {
			return topology.ErrTooManyLinks
		}
	}
	if defaults == nil && r.postponed.steps == nil { // once one link waits, all do, to keep their order
		return r.addLinks(groups, dotAttrs(given))
	}
	return r.postponed.add(defaults.count(), func() error { return r.addLinks(groups, dotAttrs(defaults.under(given))) })
}

func (r *dotReader) addLinks(groups [][]int32, as attrs) error {
	for i, next := range groups[1:] {
		for _, from := range groups[i] {
			for _, to := range next {
				if err := r.builder.AddLink(from, to, as...); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// vertex returns the nodes that one end of a link stands for. A port is part of its node.
func (r *dotReader) vertex(v ast.Vertex, within *subgraph) ([]int32, error) {
	if braces, ok := v.(*ast.Subgraph); ok {
		if braces.ID != "" {
			r.builder.Cleanup.PassedOver |= feature.Clusters
		}
		inner := within.open(dotText(braces.ID, false))
		err := r.statements(braces.Stmts, inner)
		return inner.members, err
	}
	node := v.(*ast.Node)
	if node.Port != nil {
		r.builder.Cleanup.PassedOver |= feature.Ports
	}
	id := dotText(node.ID, false)
	i, err := r.builder.Ensure(id)
	if err == nil && int(i) == len(r.nodes) {
		// Graphviz draws two nodes, so its user has seen them, and a note of the first pair is enough.
		if other, found := r.spellings.otherSpelling(r.builder, id); found && r.builder.Cleanup.Spellings[0] == "" {
			r.builder.Cleanup.Spellings = [2]string{other, id}
		}
		r.nodes = append(r.nodes, dotNode{id: node.ID, defaults: within.defaults(ast.NodeKind)})
		err = r.postponed.count(r.nodes[i].defaults.count())
	}
	for s := within; s.parent != nil && !s.has[i]; s = s.parent {
		s.has[i], s.members = true, append(s.members, i)
	}
	return []int32{i}, err
}

// latest keeps the last value given for each name, in the place of the first.
func latest(as []*ast.Attr) []*ast.Attr {
	var kept []*ast.Attr
	places := map[string]int{}
	for _, a := range as {
		name := dotText(a.Key, false)
		if i, ok := places[name]; ok {
			kept[i] = a
		} else {
			places[name], kept = len(kept), append(kept, a)
		}
	}
	return kept
}

func dotAttrs(written []*ast.Attr) attrs {
	var as attrs
	for _, a := range latest(written) {
		switch name := dotText(a.Key, false); {
		case a.Val[0] == '"':
			as = append(as, topology.Attr{Name: name, Value: dotText(a.Val, isDOTLabel(name))})
		case a.Val[0] == '<' && isDOTLabel(name):
			as = append(as, topology.Attr{Name: name, Value: withoutTags(a.Val)}, topology.Attr{Name: name + "_html", Value: a.Val})
		default:
			as = append(as, bareAttr(name, a.Val))
		}
	}
	return as
}

func (d dotNode) describe() (topology.Node, error) {
	id, written := dotText(d.id, false), latest(d.defaults.under(d.attrs))
	// \N in a label is the node's id, and is what a node without a label shows.
	label := slices.IndexFunc(written, func(a *ast.Attr) bool { return dotText(a.Key, false) == "label" })
	switch {
	case label >= 0 && written[label].Val == `"\N"`:
		written = slices.Delete(written, label, label+1)
	case label >= 0 && strings.Contains(written[label].Val, `\N`):
		val := strings.NewReplacer(`\\`, `\\`, `\N`, quoteInDOT(id)).Replace(written[label].Val)
		written[label] = &ast.Attr{Key: "label", Val: val}
	}
	as := dotAttrs(written)
	at, placed := takePos(&as)
	n, err := describe(id, as)
	if placed {
		n = n.At(at)
	}
	if shown := dotText(d.id, true); n.Label == "" && strings.Count(shown, "\n") > strings.Count(id, "\n") {
		n.Label = shown
	}
	return n, err
}

// takePos reads Graphviz's "x,y", whose y grows upwards and which ! may pin.
func takePos(as *attrs) (topology.Point, bool) {
	if i := as.find("pos"); i >= 0 {
		hint := attrs{{Name: "pos", Value: strings.TrimSuffix((*as)[i].Value, "!")}}
		if at, placed := hint.takePosition(); placed {
			as.take("pos")
			return at, true
		}
	}
	return topology.Point{}, false
}

// lineOfBadRating searches the text, since the tree has no lines.
func (d dotNode) lineOfBadRating(text string) int {
	for _, a := range latest(d.defaults.under(d.attrs)) {
		name := strings.ToLower(dotText(a.Key, false))
		if v, ok := parseReal(dotText(a.Val, false)); name != "trust" && name != "resources" || ok && v >= 0 && v <= 1 {
			continue
		}
		if assignment, err := regexp.Compile(regexp.QuoteMeta(a.Key) + `\s*=\s*` + regexp.QuoteMeta(a.Val)); err == nil {
			if at := assignment.FindStringIndex(text); at != nil {
				return 1 + strings.Count(text[:at[0]], "\n")
			}
		}
	}
	return 0
}
