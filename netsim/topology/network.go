package topology

import (
	"fmt"
	"slices"

	"github.com/dominikbraun/graph"
)

// Network is a network being edited. Nodes are named by id, since removals
// change their numbers. An edit that fails changes nothing, and its error wraps
// the graph library's, such as [graph.ErrEdgeAlreadyExists].
//
// A Network is not safe for concurrent use: hand other goroutines a [Network.Freeze].
type Network struct {
	graph   graph.Graph[string, Node]
	store   *store
	attrs   []Attr
	surface Surface
}

// NewNetwork returns an empty network.
func NewNetwork() *Network { return new(Graph).Edit() }

// Edit returns an editable copy of g.
func (g *Graph) Edit() *Network {
	s := newStore(g)
	id := func(n Node) string { return n.ID }
	return &Network{graph: graph.NewWithStore(id, s), store: s, attrs: g.attrs, surface: g.surface}
}

// Freeze returns the network as it is now, with its nodes in the order they were added.
func (n *Network) Freeze() *Graph {
	g := n.store.freeze()
	g.attrs, g.surface = n.attrs, n.surface
	return g
}

// SetAttrs replaces the attributes of the network as a whole.
func (n *Network) SetAttrs(attrs []Attr) { n.attrs = attrs }

// neighbours returns the ids of the nodes linked to id.
func (n *Network) neighbours(id string) []string {
	sl, err := n.store.slot(id)
	if err != nil {
		return nil
	}
	ids := make([]string, len(sl.neighbours))
	for k, j := range sl.neighbours {
		ids[k] = n.store.slots[j].node.ID
	}
	return ids
}

// AddNode adds a node whose id is not yet taken.
func (n *Network) AddNode(node Node) error {
	if err := node.Check(); err != nil {
		return err
	}
	if err := n.graph.AddVertex(node.on(n.surface)); err != nil {
		return fmt.Errorf("cannot add node %q: %w", node.ID, err)
	}
	return nil
}

// UpdateNode replaces the node that has node's id, and keeps its links.
func (n *Network) UpdateNode(node Node) error {
	sl, err := n.store.slot(node.ID)
	if err != nil {
		return fmt.Errorf("cannot change node %q: %w", node.ID, err)
	}
	if err := node.Check(); err != nil {
		return err
	}
	sl.node = node.on(n.surface) // the graph library has no call that changes a vertex
	return nil
}

// RemoveNode removes a node and its links.
func (n *Network) RemoveNode(id string) error {
	// From the end, so that a hub's list of neighbours is never shifted.
	for _, neighbour := range slices.Backward(n.neighbours(id)) {
		if err := n.RemoveLink(id, neighbour); err != nil {
			return err
		}
	}
	if err := n.graph.RemoveVertex(id); err != nil {
		return fmt.Errorf("cannot remove node %q: %w", id, err)
	}
	return nil
}

// AddLink links two different nodes that are not yet linked.
func (n *Network) AddLink(a, b string, attrs ...Attr) error {
	if a == b {
		return fmt.Errorf("cannot link %q to itself", a)
	}
	if err := n.graph.AddEdge(a, b, graph.EdgeData(attrs)); err != nil {
		return fmt.Errorf("cannot link %q and %q: %w", a, b, err)
	}
	return nil
}

// RemoveLink removes the link between a and b.
func (n *Network) RemoveLink(a, b string) error {
	if err := n.graph.RemoveEdge(a, b); err != nil {
		return fmt.Errorf("cannot unlink %q and %q: %w", a, b, err)
	}
	return nil
}
