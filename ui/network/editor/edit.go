package editor

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
)

// edit is one change to a network: a piece of it as it was, and as it becomes.
// Swapping the two undoes it, so no kind of edit needs undo code of its own.
type edit struct {
	name          string // what the user did, to follow "Undo"
	before, after piece
}

// piece is some nodes and links of a network.
type piece struct {
	nodes []topology.Node
	links []link
	attrs *[]topology.Attr // of the whole network; nil if the edit leaves them alone

	whole *topology.Graph // if set, the piece is this entire network, and the rest is unused
}

type link struct {
	a, b  string
	attrs []topology.Attr
}

func (e edit) reversed() edit {
	e.before, e.after = e.after, e.before
	return e
}

// swap works out an edit of g in advance. What it returns only exchanges two
// networks, so that doing and undoing it take no time.
func (e edit) swap(g *topology.Graph) (edit, error) {
	n := g.Edit()
	if err := e.apply(n); err != nil {
		return edit{}, err
	}
	return edit{name: e.name, before: piece{whole: g}, after: piece{whole: n.Freeze()}}, nil
}

func (e edit) keepsLinks() bool { return len(e.before.links)+len(e.after.links) == 0 }

// apply replaces the piece before with the piece after. A node that is in both
// is changed in place and keeps its links.
func (e edit) apply(n *topology.Network) error {
	if e.after.attrs != nil {
		n.SetAttrs(*e.after.attrs)
	}
	// From the end, so that a hub's list of neighbours is not shifted each time.
	for _, l := range slices.Backward(e.before.links) {
		if err := n.RemoveLink(l.a, l.b); err != nil {
			return err
		}
	}
	gone := make(map[string]bool, len(e.before.nodes))
	for _, node := range e.before.nodes {
		gone[node.ID] = true
	}
	for _, node := range e.after.nodes {
		put := n.AddNode
		if gone[node.ID] {
			put, gone[node.ID] = n.UpdateNode, false
		}
		if err := put(node); err != nil {
			return err
		}
	}
	for _, node := range e.before.nodes {
		if !gone[node.ID] {
			continue
		}
		if err := n.RemoveNode(node.ID); err != nil {
			return err
		}
	}
	for _, l := range e.after.links {
		if err := n.AddLink(l.a, l.b, l.attrs...); err != nil {
			return err
		}
	}
	return nil
}

func (p piece) ids() []string {
	ids := make([]string, len(p.nodes))
	for i, n := range p.nodes {
		ids[i] = n.ID
	}
	return ids
}

func linkOf(g *topology.Graph, a, b int32) link {
	return link{g.Node(a).ID, g.Node(b).ID, g.LinkAttrs(a, b)}
}
