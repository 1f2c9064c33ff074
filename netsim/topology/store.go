package topology

import (
	"errors"
	"maps"
	"slices"

	"github.com/dominikbraun/graph"
)

// store is a compact [graph.Store]. The library's own keeps four maps per link;
// this one keeps two integers.
//
// A node keeps its slot for as long as it exists, so links refer to slots and
// a removal renumbers nothing. The library stores an undirected link as two
// arcs, one call each.
type store struct {
	slots     []slot
	index     map[string]int32
	arcs      int
	linkAttrs map[link][]Attr
}

// slot holds a node, or has no id once the node is removed.
type slot struct {
	node       Node
	neighbours []int32 // ascending
}

func newStore(g *Graph) *store {
	s := &store{
		slots:     make([]slot, g.Len()),
		index:     make(map[string]int32, g.Len()),
		arcs:      len(g.adjacent),
		linkAttrs: make(map[link][]Attr, len(g.linkAttrs.given)),
	}
	for _, l := range slices.Backward(g.linkAttrs.given) { // the first prevails
		s.linkAttrs[l.link] = l.attrs
	}
	own := adjacency{g.start, slices.Clone(g.adjacent)}
	for i, id := range g.ids {
		s.slots[i], s.index[id] = slot{g.Node(int32(i)), own.Neighbours(int32(i))}, int32(i)
	}
	return s
}

// freeze closes the gaps that removals left. That keeps the order of the
// slots, so every list of neighbours stays sorted.
func (s *store) freeze() *Graph {
	g := &Graph{
		ids:       make([]string, 0, len(s.index)),
		nodes:     make([]Node, 0, len(s.index)),
		adjacency: adjacency{start: make([]int32, 1, len(s.index)+1), adjacent: make([]int32, 0, s.arcs)},
	}
	number := make([]int32, len(s.slots))
	for i := range s.slots {
		if n := &s.slots[i].node; n.ID != "" {
			number[i] = int32(len(g.nodes))
			g.index.add(n.ID, number[i])
			g.ids, g.nodes = append(g.ids, n.ID), append(g.nodes, *n)
			g.adjacent = append(g.adjacent, s.slots[i].neighbours...)
			g.start = append(g.start, int32(len(g.adjacent)))
		}
	}
	if len(g.nodes) < len(s.slots) {
		for k, j := range g.adjacent {
			g.adjacent[k] = number[j]
		}
	}
	given := make([]attributed, 0, len(s.linkAttrs))
	for l, attrs := range s.linkAttrs {
		given = append(given, attributed{link{number[l.a], number[l.b]}, attrs})
	}
	g.linkAttrs = newLinkAttrs(g.adjacency, given)
	return g
}

func (s *store) slot(id string) (*slot, error) {
	i, ok := s.index[id]
	if !ok {
		return nil, graph.ErrVertexNotFound
	}
	return &s.slots[i], nil
}

func (s *store) AddVertex(id string, n Node, _ graph.VertexProperties) error {
	if _, ok := s.index[id]; ok {
		return graph.ErrVertexAlreadyExists
	}
	if len(s.index) == MaxNodes {
		return ErrTooManyNodes
	}
	s.index[id] = int32(len(s.slots))
	s.slots = append(s.slots, slot{node: n})
	return nil
}

func (s *store) Vertex(id string) (Node, graph.VertexProperties, error) {
	sl, err := s.slot(id)
	if err != nil {
		return Node{}, graph.VertexProperties{}, err
	}
	return sl.node, graph.VertexProperties{}, nil
}

func (s *store) RemoveVertex(id string) error {
	sl, err := s.slot(id)
	if err != nil {
		return err
	}
	if len(sl.neighbours) > 0 {
		return graph.ErrVertexHasEdges
	}
	*sl = slot{}
	delete(s.index, id)
	return nil
}

func (s *store) ListVertices() ([]string, error) {
	return slices.SortedFunc(maps.Keys(s.index), compareIDs), nil
}

func (s *store) VertexCount() (int, error) { return len(s.index), nil }

// arc is where a link is, or would be, in the neighbours of one of its ends.
type arc struct {
	from, to int32
	position int
}

// find returns [graph.ErrEdgeNotFound] with the arc's place if only the arc is missing.
func (s *store) find(source, target string) (arc, error) {
	from, hasSource := s.index[source]
	to, hasTarget := s.index[target]
	if !hasSource || !hasTarget {
		return arc{}, graph.ErrVertexNotFound
	}
	position, found := slices.BinarySearch(s.slots[from].neighbours, to)
	if !found {
		return arc{from, to, position}, graph.ErrEdgeNotFound
	}
	return arc{from, to, position}, nil
}

func (s *store) AddEdge(source, target string, edge graph.Edge[string]) error {
	a, err := s.find(source, target)
	switch {
	case err == nil:
		return graph.ErrEdgeAlreadyExists
	case !errors.Is(err, graph.ErrEdgeNotFound):
		return err
	case s.arcs == 2*MaxLinks:
		return ErrTooManyLinks
	}
	from := &s.slots[a.from]
	from.neighbours = slices.Insert(from.neighbours, a.position, a.to)
	s.arcs++
	return s.UpdateEdge(source, target, edge)
}

func (s *store) UpdateEdge(source, target string, edge graph.Edge[string]) error {
	a, err := s.find(source, target)
	if err != nil {
		return err
	}
	if attrs, _ := edge.Properties.Data.([]Attr); len(attrs) > 0 {
		s.linkAttrs[linkOf(a.from, a.to)] = attrs
	} else {
		delete(s.linkAttrs, linkOf(a.from, a.to))
	}
	return nil
}

func (s *store) RemoveEdge(source, target string) error {
	a, err := s.find(source, target)
	if err != nil {
		return err
	}
	from := &s.slots[a.from]
	from.neighbours = slices.Delete(from.neighbours, a.position, a.position+1)
	s.arcs--
	delete(s.linkAttrs, linkOf(a.from, a.to))
	return nil
}

func (s *store) Edge(source, target string) (graph.Edge[string], error) {
	a, err := s.find(source, target)
	if err != nil {
		return graph.Edge[string]{}, err
	}
	return s.edge(a.from, a.to), nil
}

func (s *store) ListEdges() ([]graph.Edge[string], error) {
	edges := make([]graph.Edge[string], 0, s.arcs)
	for from, sl := range s.slots {
		for _, to := range sl.neighbours {
			edges = append(edges, s.edge(int32(from), to))
		}
	}
	return edges, nil
}

func (s *store) edge(from, to int32) graph.Edge[string] {
	return graph.Edge[string]{
		Source:     s.slots[from].node.ID,
		Target:     s.slots[to].node.ID,
		Properties: graph.EdgeProperties{Data: s.linkAttrs[linkOf(from, to)]},
	}
}
