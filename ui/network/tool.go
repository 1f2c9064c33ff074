package network

import (
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
)

// tool decides what a click or a drag on the canvas does.
type tool int

const (
	moveTool tool = iota
	nodeTool
	linkTool
	deleteTool
)

// click uses a tool on a spot.
func (m *model) click(with tool, at widgets.Spot) error {
	if with == nodeTool && at.Node == draw.None {
		e := addNode(m.graph(), topology.Point(at.At))
		m.selected = selection{node: e.after.nodes[0].ID}
		return m.do(e)
	}
	m.choose(at.Node, at.Link)
	if with == deleteTool {
		return m.deleteSelected()
	}
	return nil
}

// drag shows what dragging a node to a spot would do. Only the scene changes.
func (m *model) drag(with tool, node int, to widgets.Spot) {
	if with == moveTool {
		m.scene.Nodes[node].At = to.At
		return
	}
	if to.Node != draw.None {
		to.At = m.scene.Nodes[to.Node].At
	}
	m.scene.Guides = []draw.Guide{{From: m.scene.Nodes[node].At, To: to.At}}
}

// drop ends a drag. It moves the node, or links it to the node at the spot,
// which it first adds if there is none.
func (m *model) drop(with tool, node int, at widgets.Spot) error {
	g, from, to := m.graph(), int32(node), int32(at.Node)
	m.scene.Guides = nil
	switch {
	case with == moveTool:
		return m.do(changeNode("move", g.Node(from), g.Node(from).At(topology.Point(at.At))))
	case at.Node == draw.None:
		return m.do(addLinkedNode(g, from, topology.Point(at.At)))
	case from != to && !g.Linked(from, to):
		return m.do(addLink(g, from, to))
	}
	return nil
}
