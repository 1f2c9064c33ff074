package editor

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Selection is some nodes, or else one link. It names them by id, since edits
// change numbers. The zero Selection is empty.
type Selection struct {
	nodes []string
	link  [2]string
}

// Empty reports whether nothing is selected.
func (s Selection) Empty() bool { return len(s.nodes) == 0 && s.link[0] == "" }

// Nodes returns the numbers in g of the selected nodes.
func (s Selection) Nodes(g *topology.Graph) []int32 {
	var nodes []int32
	for _, id := range s.nodes {
		if i, ok := g.Index(id); ok {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

// Node returns the selected node, if there is just one.
func (s Selection) Node(g *topology.Graph) (int32, bool) {
	if len(s.nodes) != 1 {
		return 0, false
	}
	return g.Index(s.nodes[0])
}

// Link returns the ends of the selected link, if there is one.
func (s Selection) Link(g *topology.Graph) (a, b int32, ok bool) {
	a, hasA := g.Index(s.link[0])
	b, hasB := g.Index(s.link[1])
	return a, b, hasA && hasB && g.Linked(a, b)
}

// Decorate marks the selection on a scene of g.
func (s Selection) Decorate(g *topology.Graph, scene *draw.Scene) {
	// A halo keeps a node at full size, which for a crowd is slow and hides the
	// network. A crowd is tinted, and a sample of it has halos.
	const mostHalos = 1000
	nodes := s.Nodes(g)
	every := len(nodes)/mostHalos + 1
	for k, i := range nodes {
		if every > 1 {
			scene.Nodes[i].Colour = draw.Sky
		}
		if k%every == 0 {
			scene.Nodes[i].Marks |= draw.Selected
		}
	}
	if a, b, ok := s.Link(g); ok {
		for i := range scene.Links {
			if l := &scene.Links[i]; l.From == min(a, b) && l.To == max(a, b) {
				l.Colour, l.Bold = draw.Sky, true
			}
		}
	}
}

// Selection returns what is selected.
func (e *Editor) Selection() Selection { return e.selected }

// Select selects these nodes and nothing else.
func (e *Editor) Select(nodes ...int32) {
	e.selected = Selection{}
	for _, i := range nodes {
		e.selected.nodes = append(e.selected.nodes, e.Graph().Node(i).ID)
	}
	e.changed()
}

// Reveal selects a node and brings it into sight.
func (e *Editor) Reveal(node int32) {
	e.Select(node)
	e.canvas.Reveal(int(node))
}

// RevealLink selects the link between two nodes, named by id, and brings the second into sight.
func (e *Editor) RevealLink(a, b string) {
	e.selected = Selection{link: [2]string{a, b}}
	e.changed()
	if node, ok := e.Graph().Index(b); ok {
		e.canvas.Reveal(int(node))
	}
}

// selectMany selects nodes, which may repeat, and says how many they are.
func (c *commands) selectMany(nodes []int32) {
	slices.Sort(nodes)
	nodes = slices.Compact(nodes)
	c.editor.Select(nodes...)
	c.editor.focus() // for the keys that the status line names
	c.desk.Status(fmt.Sprintf("Selected %s. Drag or use the arrows to move, Ctrl+D to duplicate, Delete to delete.",
		view.Count(len(nodes), "node")))
}

func (c *commands) selectAll() {
	nodes := make([]int32, c.editor.Graph().Len())
	for i := range nodes {
		nodes[i] = int32(i)
	}
	c.selectMany(nodes)
}

// toggle adds a node to the selection, or takes it out.
func (t *tools) toggle(node int32) {
	e := t.editor
	nodes := e.selected.Nodes(e.Graph())
	if k := slices.Index(nodes, node); k >= 0 {
		e.commands.selectMany(slices.Delete(nodes, k, k+1))
	} else {
		e.commands.selectMany(append(nodes, node))
	}
}
