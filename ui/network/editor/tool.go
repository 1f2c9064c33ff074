package editor

import (
	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/ui/widgets"
)

// tool decides what a click or a drag on the canvas does.
type tool int

const (
	moveTool tool = iota
	boxTool
	nodeTool
	linkTool
	roomTool
	deleteTool
)

func (e *Editor) use(with tool) {
	if e.tool = with; with == linkTool {
		e.selected = Selection{} // or the first click would link to it
	}
	e.changed()
	e.focus()
}

func (e *Editor) tapped(at widgets.Spot) {
	g := e.Graph()
	switch {
	case e.view.Aiming():
		e.view.Tapped(at)
		return
	case at.Node != draw.None && at.Shift:
		e.toggle(int32(at.Node))
		return
	case at.Node != draw.None:
		if from, ok := e.selected.Node(g); ok && e.tool == linkTool && !e.linksFollowRange() {
			e.link(from, int32(at.Node))
			e.Select() // so that the next click begins another link
			return
		}
		e.Select(int32(at.Node))
	case e.tool == nodeTool:
		e.add(addNode(g, at.At))
	case e.tool == roomTool:
		e.add(addRoom(g, at.At, e.gap()))
	case at.Shift:
		return // a miss should not cost the selection so far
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

func (e *Editor) link(from, to int32) {
	if g := e.Graph(); from != to && !g.Linked(from, to) {
		e.do(addLink(g, from, to))
	}
}

// gap is how far apart to put new nodes: as the others are, but near enough to
// be seen together and, in radio mode, for a room to hear itself.
func (e *Editor) gap() float64 {
	const widest = 48
	gap := widest / e.canvas.View().Zoom
	for _, limit := range []float64{e.canvas.Scene().Spacing, 0.45 * radioRange(e.Graph())} {
		if limit > 0 {
			gap = min(gap, limit)
		}
	}
	return gap
}

func (e *Editor) typedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyDelete, fyne.KeyBackspace:
		e.deleteSelected()
		return
	case fyne.KeyEscape:
		e.tool = moveTool
		e.endPreview()
		e.Select()
	}
	e.view.TypedKey(key)
}

// nudge moves the selected nodes a little, if there are any. With a tool or a
// harm that takes aim, it leaves the arrows to move the view under the sight.
func (e *Editor) nudge(step draw.Point) bool {
	const stride = 6 // on the screen
	g := e.Graph()
	nodes := e.selected.Nodes(g)
	if len(nodes) == 0 || e.view.Aiming() || e.tool != moveTool && e.tool != boxTool {
		return false
	}
	e.place(e.doc.amend, moveNodes("nudge", g, nodes, step.Mul(stride/e.canvas.View().Zoom)))
	return true
}
