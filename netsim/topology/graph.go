// Package topology holds a network: a simple, undirected graph whose nodes
// have ratings and positions.
//
// A network has two forms. A [Graph] is frozen, and is what metrics, elections
// and drawings read. A [Network] is the form to edit.
//
// Start at [NewNetwork], add nodes and links, and call [Network.Freeze]. Package format reads a Graph from a file,
// and package generate makes one from a seed. Both use a [Builder], which is quicker but can only add.
package topology

import (
	"cmp"
	"iter"
	"slices"
)

// Graph is a frozen network, stored as an adjacency array. Its nodes are
// numbered from 0 in the order they were added. It is safe for concurrent use,
// and the slices it returns must not be changed. The zero Graph is empty.
type Graph struct {
	adjacency
	ids       []string
	nodes     []Node // nil if they are no more than their ids, as in an edge list
	index     index
	linkAttrs linkAttrs
	attrs     []Attr
	surface   Surface
	cleanup   Cleanup
	radius    Length
}

// link is an unordered pair of nodes, held with the lesser first.
type link struct{ a, b int32 }

func linkOf(a, b int32) link { return link{min(a, b), max(a, b)} }

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.ids) }

// Node returns node i.
func (g *Graph) Node(i int32) Node {
	if g.nodes == nil {
		return NewNode(g.ids[i])
	}
	return g.nodes[i]
}

// Placed counts the nodes that have a position.
func (g *Graph) Placed() (count int) {
	for i := range g.nodes {
		if g.nodes[i].Placed {
			count++
		}
	}
	return count
}

// copyNodes returns all the nodes, in a slice that the caller may change.
func (g *Graph) copyNodes() []Node {
	nodes := make([]Node, g.Len())
	for i := range nodes {
		nodes[i] = g.Node(int32(i))
	}
	return nodes
}

// Index returns the number of the node with the given id.
func (g *Graph) Index(id string) (int32, bool) { return g.index.find(id) }

// Linked reports whether a and b are neighbours.
func (g *Graph) Linked(a, b int32) bool {
	_, found := g.find(a, b)
	return found
}

// AllLinks yields the ends of each link once, the lesser first, in ascending order.
func (g *Graph) AllLinks() iter.Seq2[int32, int32] {
	return func(yield func(a, b int32) bool) {
		for a := range int32(g.Len()) {
			for _, b := range g.Neighbours(a) {
				if a < b && !yield(a, b) {
					return
				}
			}
		}
	}
}

// Attrs returns the attributes of the network as a whole.
func (g *Graph) Attrs() []Attr { return g.attrs }

// Cleanup returns what was dropped or merged when g was built.
func (g *Graph) Cleanup() Cleanup { return g.cleanup }

// WithPositions returns a copy of g in which node i is placed at positions[i], on the [Plane].
func (g *Graph) WithPositions(positions []Point) *Graph {
	placed := *g
	placed.nodes, placed.surface = g.copyNodes(), Plane
	for i, n := range placed.nodes {
		placed.nodes[i] = n.At(positions[i])
	}
	return &placed
}

// WithSketch returns a copy of g in which each node that has no position is drawn at positions[i].
func (g *Graph) WithSketch(positions []Point) *Graph {
	drawn := *g
	drawn.nodes = g.copyNodes()
	for i := range drawn.nodes {
		if n := &drawn.nodes[i]; !n.Placed {
			n.Pos, n.Sketched = positions[i], true
		}
	}
	return &drawn
}

// WithLinks returns a copy of g in which the given pairs of nodes are linked too.
// Its only error is [ErrTooManyLinks].
func (g *Graph) WithLinks(pairs iter.Seq2[int32, int32]) (*Graph, error) {
	links := make([]link, 0, g.Links())
	for a, b := range g.AllLinks() {
		links = append(links, link{a, b})
	}
	for a, b := range pairs {
		if a == b || g.Linked(a, b) {
			continue
		}
		if len(links) == MaxLinks {
			return nil, ErrTooManyLinks
		}
		links = append(doubled(links), link{a, b})
	}
	linked := *g
	linked.adjacency = newAdjacency(g.Len(), links)
	linked.linkAttrs = newLinkAttrs(linked.adjacency, g.linkAttrs.given)
	return &linked, nil
}

// Components returns the nodes of each connected component in ascending order.
// The largest comes first; among equals, the one with the least id, where n2 comes before n10.
func (g *Graph) Components() [][]int32 {
	type component struct {
		nodes   []int32
		leastID string
	}
	var found []component
	first, sizes := g.firstOfComponents()
	// Each component takes its slice from what those before it have left of this one.
	room, place := make([]int32, g.Len()), make([]int32, g.Len())
	for i, id := range g.ids {
		if size := sizes[i]; size > 0 {
			place[i], found, room = int32(len(found)), append(found, component{room[:0:size], id}), room[size:]
		}
		c := &found[place[first[i]]]
		if c.nodes = append(c.nodes, int32(i)); compareIDs(id, c.leastID) < 0 {
			c.leastID = id
		}
	}
	slices.SortFunc(found, func(a, b component) int {
		return cmp.Or(len(b.nodes)-len(a.nodes), compareIDs(a.leastID, b.leastID))
	})
	components := make([][]int32, len(found))
	for i, c := range found {
		components[i] = c.nodes
	}
	return components
}

// firstOfComponents returns, for each node, the first node of its component, and for each such first node, the
// component's size. It merges sets link by link, which reads the links in order where a search would jump about.
func (g *Graph) firstOfComponents() (first, sizes []int32) {
	first, sizes = make([]int32, g.Len()), make([]int32, g.Len())
	root := func(i int32) int32 {
		for first[i] != i {
			first[i], i = first[first[i]], first[first[i]]
		}
		return i
	}
	for a := range int32(g.Len()) {
		first[a] = a
		own := a
		for _, b := range g.Neighbours(a) {
			if b > a {
				break
			}
			other := root(b)
			first[max(own, other)], own = min(own, other), min(own, other)
		}
	}
	for i := range first { // an earlier node already points at its root
		first[i] = first[first[i]]
		sizes[first[i]]++
	}
	return first, sizes
}
