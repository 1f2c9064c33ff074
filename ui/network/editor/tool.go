package editor

import (
	"fyne.io/fyne/v2"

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

func (e *Editor) use(with tool) {
	e.tool = with
	e.changed()
}

func (e *Editor) tapped(at widgets.Spot) {
	g := e.Graph()
	switch {
	case e.view.Tapped != nil && e.view.Tapped(at):
		return
	case at.Node != draw.None:
		e.Select(int32(at.Node))
	case e.tool == nodeTool:
		added := addNode(g, topology.Point(at.At))
		e.selected = Selection{nodes: []string{added.after.nodes[0].ID}}
		e.do(added)
	case at.Link != draw.None:
		l := e.canvas.Scene().Links[at.Link]
		e.selected = Selection{link: [2]string{g.Node(l.From).ID, g.Node(l.To).ID}}
		e.changed()
	default:
		e.Select()
	}
	if e.tool == deleteTool {
		e.deleteSelected()
	}
}

func (e *Editor) deleteSelected() {
	node, isNode := e.selected.Node(e.Graph())
	a, b, isLink := e.selected.Link(e.Graph())
	e.selected = Selection{}
	switch {
	case isNode:
		e.do(removeNode(e.Graph(), node))
	case isLink:
		e.do(removeLink(e.Graph(), a, b))
	}
}

func (e *Editor) typedKey(key *fyne.KeyEvent) {
	switch {
	case key.Name == fyne.KeyDelete || key.Name == fyne.KeyBackspace:
		e.deleteSelected()
	case key.Name == fyne.KeyEscape:
		e.tool = moveTool
		e.Select()
	case e.view.TypedKey != nil:
		e.view.TypedKey(key)
	}
}

func (e *Editor) startDrag(start widgets.Spot) widgets.Drag {
	if start.Node == draw.None || e.tool == deleteTool {
		return nil
	}
	g, from, with := e.Graph(), int32(start.Node), e.tool
	e.Select(from)
	return func(at widgets.Spot, done bool) {
		scene, to := e.canvas.Scene(), int32(at.Node)
		scene.Guides = nil
		switch {
		case e.Graph() != g: // a key changed the network in mid-drag
		case !done && with == moveTool:
			scene.Nodes[from].At = at.At
		case !done:
			scene.Guides = []draw.Guide{{From: scene.Nodes[from].At, To: at.At}}
		case with == moveTool:
			e.do(changeNode("move", g.Node(from), g.Node(from).At(topology.Point(at.At))))
		case to == draw.None:
			e.do(addLinkedNode(g, from, topology.Point(at.At)))
		case from != to && !g.Linked(from, to):
			e.do(addLink(g, from, to))
		}
		e.canvas.Refresh()
	}
}
