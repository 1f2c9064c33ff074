package editor

import (
	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/ui/desk"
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

// places reports whether the tool adds nodes, which can be done only on the map.
func (t tool) places() bool { return t == nodeTool || t == roomTool }

// tools turns clicks, drags and keys on the canvas into edits, as the tool in use decides.
type tools struct {
	editor  *Editor
	desk    *desk.Desk
	preview *preview // nil unless a drag is going on
}

func (t *tools) use(with tool) {
	e := t.editor
	if with.places() {
		e.views.showMap()
	}
	e.tool = with
	if with == linkTool {
		e.selected = Selection{} // or the first click would link to it
	}
	e.changed()
	e.focus()
}

func (t *tools) tapped(at widgets.Spot) {
	e := t.editor
	g := e.Graph()
	switch {
	case e.view.Aiming():
		e.view.Tapped(at)
		return
	case at.Node != draw.None && at.Shift:
		t.toggle(int32(at.Node))
		return
	case at.Node != draw.None:
		if from, ok := e.selected.Node(g); ok && e.tool == linkTool && !t.linksFollowRange() {
			t.link(from, int32(at.Node))
			e.Select() // so that the next click begins another link
			return
		}
		e.Select(int32(at.Node))
	case e.tool == nodeTool:
		t.add(addNode(g, e.projection().ToPosition(at.At)))
	case e.tool == roomTool:
		t.add(addRoom(g, e.projection(), at.At, t.gap()))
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
		e.commands.deleteSelected()
	}
}

func (t *tools) link(from, to int32) {
	if g := t.editor.Graph(); from != to && !g.Linked(from, to) {
		t.editor.do(addLink(g, from, to))
	}
}

// gap is how far apart to put new nodes: as the others are, but near enough to
// be seen together and, in radio mode, for a room to hear itself.
func (t *tools) gap() float64 {
	e := t.editor
	const widest = 48
	gap := widest / e.canvas.View().Zoom
	reach := radioRange(e.Graph())
	if reach.Metres {
		reach.Value /= e.unit().Value
	}
	for _, limit := range []float64{e.canvas.Scene().Spacing, 0.45 * reach.Value} {
		if limit > 0 {
			gap = min(gap, limit)
		}
	}
	return gap
}

func (t *tools) typedKey(key *fyne.KeyEvent) {
	e := t.editor
	switch key.Name {
	case fyne.KeyDelete, fyne.KeyBackspace:
		e.commands.deleteSelected()
		return
	case fyne.KeyEscape:
		e.tool = moveTool
		t.endPreview()
		e.Select()
	}
	e.view.TypedKey(key)
}

// nudge moves the selected nodes a little, if there are any. With a tool or a
// harm that takes aim, it leaves the arrows to move the view under the sight.
func (t *tools) nudge(step draw.Point) bool {
	e := t.editor
	const stride = 6 // on the screen
	nodes := e.selected.Nodes(e.Graph())
	if len(nodes) == 0 || e.view.Aiming() || e.tool != moveTool && e.tool != boxTool {
		return false
	}
	t.move("nudge", e.doc.amend, nodes, step.Mul(stride/e.canvas.View().Zoom))
	return true
}

// move shifts nodes across the scene. In the Layout view that is no edit, since it changes no position.
func (t *tools) move(name string, do func(edit) error, nodes []int32, by draw.Point) {
	e := t.editor
	if e.Layout() == nil {
		t.place(do, moveNodes(name, e.Graph(), e.projection(), nodes, by))
		return
	}
	e.doc.layout = e.doc.layout.moved(e.Graph(), nodes, by)
	e.changed()
}

// place makes an edit that adds or moves nodes, which in radio mode changes links too.
func (t *tools) place(do func(edit) error, change edit) {
	change, err := inRange(t.editor.Graph(), change)
	if err == nil {
		err = do(change)
	}
	t.editor.edited(err)
}

// add makes an edit that adds nodes, and selects them.
func (t *tools) add(change edit) {
	t.editor.selected = Selection{nodes: change.after.ids()}
	t.place(t.editor.doc.do, change)
}
