package editor

import (
	"fmt"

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
}

type link struct {
	a, b  string
	attrs []topology.Attr
}

func (e edit) reversed() edit {
	e.before, e.after = e.after, e.before
	return e
}

// apply replaces the piece before with the piece after. A node that is in both
// is changed in place and keeps its links.
func (e edit) apply(n *topology.Network) error {
	for _, l := range e.before.links {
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

// addNode places a node with the first free id of the form n1, n2 and so on.
func addNode(g *topology.Graph, at topology.Point) edit {
	for number := g.Len() + 1; ; number++ {
		id := fmt.Sprint("n", number)
		if _, taken := g.Index(id); !taken {
			return edit{name: "add node", after: piece{nodes: []topology.Node{topology.NewNode(id).At(at)}}}
		}
	}
}

func linkOf(g *topology.Graph, a, b int32) link {
	return link{g.Node(a).ID, g.Node(b).ID, g.LinkAttrs(a, b)}
}

func addLink(g *topology.Graph, a, b int32) edit {
	return edit{name: "add link", after: piece{links: []link{linkOf(g, a, b)}}}
}

// addLinkedNode grows the network from a node, as dragging a link to an empty place does.
func addLinkedNode(g *topology.Graph, from int32, at topology.Point) edit {
	e := addNode(g, at)
	e.after.links = []link{{a: g.Node(from).ID, b: e.after.nodes[0].ID}}
	return e
}

func removeLink(g *topology.Graph, a, b int32) edit {
	return edit{name: "delete link", before: piece{links: []link{linkOf(g, a, b)}}}
}

func removeNode(g *topology.Graph, i int32) edit {
	e := edit{name: "delete node", before: piece{nodes: []topology.Node{g.Node(i)}}}
	for _, j := range g.Neighbours(i) {
		e.before.links = append(e.before.links, linkOf(g, i, j))
	}
	return e
}

// changeNode turns a node into another with the same id.
func changeNode(name string, was, now topology.Node) edit {
	return edit{name: name, before: piece{nodes: []topology.Node{was}}, after: piece{nodes: []topology.Node{now}}}
}

const arrangeEdit = "arrange"

// rearrange moves every node to where it is in another drawing of the same network.
func rearrange(was, now *topology.Graph) edit {
	e := edit{name: arrangeEdit}
	for i := range int32(was.Len()) {
		e.before.nodes = append(e.before.nodes, was.Node(i))
		e.after.nodes = append(e.after.nodes, now.Node(i))
	}
	return e
}
