// Package editor is the drawing half of the Network tab: the network, its edits
// with undo and redo, the selection, the tools, and opening and saving.
//
// Start at [Editor]. It knows nothing of elections. Its [View] turns the graph
// into the canvas's scene, in which node i is the graph's node i.
package editor

import (
	"fmt"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/desk/drafts"
	"github.com/trustbench/trustbench/ui/widgets"
)

const firstSample = "rooms"

// View is whatever shows the network that is being edited.
type View struct {
	// Opening is called when another network is on its way. prepare does the slow
	// work for it, perhaps in the background. show is called once it has become
	// the editor's, if it does.
	Opening func() (prepare func(*topology.Graph), show func())
	// Changed is told that the graph, the selection, the tool or the title may
	// have changed. It must leave a scene of [Editor.Graph] on the canvas.
	Changed func()
	// Needed is told that the user has turned to the canvas, which must then be in sight.
	Needed func()
	// Aiming reports whether the view wants the next click, which then goes to Tapped.
	Aiming func() bool
	Tapped func(widgets.Spot)
	// TypedKey is told of Escape, and of the keys that the editor does not use.
	TypedKey func(*fyne.KeyEvent)
}

// Editor edits a network on a canvas. It is a [desk.Editor] and a [desk.Opener].
type Editor struct {
	desk    *desk.Desk
	canvas  *widgets.Canvas
	view    View
	toolbar *toolbar

	doc      *document
	selected Selection
	tool     tool
	opening  desk.Latest
	preview  *preview // nil unless a drag is going on

	drafts    *drafts.Keeper  // nil in a lesson
	drafted   *topology.Graph // what it was last given
	abandoned *drafts.Draft   // claimed at the start, and not yet reopened
}

// New returns an editor that takes the canvas's clicks, drags and keys. Call
// [Editor.Start] once the view is ready.
func New(d *desk.Desk, canvas *widgets.Canvas, view View) *Editor {
	e := &Editor{desk: d, canvas: canvas, view: view, doc: newDocument(new(topology.Graph), "")}
	e.toolbar = newToolbar(e)
	canvas.OnTapped, canvas.OnDragStarted, canvas.OnTypedKey = e.tapped, e.startDrag, e.typedKey
	canvas.OnArrow = e.nudge
	return e
}

// Start shows a sample, and then any drawing that was left unsaved, or else the file that was last open.
func (e *Editor) Start() {
	last := e.desk.Prefs.String(lastFileKey)
	sample, err := assets.Sample(firstSample)
	if err != nil {
		e.desk.Fail(err)
		sample = new(topology.Graph)
	}
	e.adoptNow(sample, netcmd.SamplePrefix+firstSample)
	if e.desk.InLesson() {
		return
	}
	e.startDrafts(nil)
	if e.abandoned = drafts.Abandoned(e.desk, nativeExtension); e.abandoned != nil {
		e.recoverDraft(e.abandoned)
	} else if last != "" {
		e.reopen(last)
	}
}

// Close stops whatever the editor has running.
func (e *Editor) Close() {
	e.opening.Abandon()
	e.drafts.Close()
	e.abandoned.Release()
	e.drafts, e.abandoned = nil, nil
}

// Graph returns the network as it is now. Every node is placed or sketched.
func (e *Editor) Graph() *topology.Graph { return e.doc.graph }

// Source names the file or sample that the network came from, if any.
func (e *Editor) Source() string { return e.doc.source }

// Title names the network at the start of a sentence.
func (e *Editor) Title() string {
	if reach := radioRange(e.Graph()); reach > 0 {
		return fmt.Sprintf("%s, linked at a range of %g,", e.doc.title(), reach)
	}
	return e.doc.title()
}

// Hint says how to begin on an empty canvas.
func (e *Editor) Hint() string {
	if e.tool == nodeTool {
		return "Click to place a node. Drag from a node to link it."
	}
	return "Choose Node, then click here to place the first node."
}

// Alter changes the selected node. Changes of one name in a row, such as the
// keystrokes of a label, are undone together.
func (e *Editor) Alter(name string, change func(*topology.Node)) {
	i, ok := e.selected.Node(e.Graph())
	if !ok {
		return
	}
	was := e.Graph().Node(i)
	now := was
	if change(&now); !sameRatings(was, now) {
		altered := edit{name: name}
		altered.change(was, now)
		e.edited(e.doc.amend(altered))
	} else {
		e.changed()
	}
}

// adoptNow shows a network that is too small to need the background.
func (e *Editor) adoptNow(g *topology.Graph, source string) {
	prepare, show := e.view.Opening()
	prepare(g)
	e.adopt(newDocument(g, source), show)
}

func (e *Editor) adopt(doc *document, show func()) {
	e.doc, e.selected, e.tool = doc, Selection{}, moveTool
	if doc.graph.Len() == 0 {
		e.tool = nodeTool
	}
	e.remember()
	show()
	e.changed()
	e.canvas.Fit()
}

// focus brings the canvas into sight, and sends it the keys.
func (e *Editor) focus() {
	e.view.Needed()
	e.canvas.Focus()
}

func (e *Editor) do(change edit) { e.edited(e.doc.do(change)) }

// edited shows the network after an edit.
func (e *Editor) edited(err error) {
	if err != nil {
		e.desk.Fail(err)
	}
	e.changed()
}

func (e *Editor) changed() {
	e.followDraft()
	e.toolbar.show(e)
	e.view.Changed()
}
