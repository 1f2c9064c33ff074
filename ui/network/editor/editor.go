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
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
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
	// Opened is given what net info found in a file, once that is on show.
	Opened func(info command.Outcome)
	// Changed is told that the graph, the selection, the tool or the title may
	// have changed. It must leave a scene of [Editor.Graph] on the canvas,
	// in the [Editor.Layout] if there is one.
	Changed func()
	// Figure returns what is on show, to be exported. Nothing may change it afterwards.
	Figure func() picture.Figure
	// Needed is told that the user has turned to the canvas, which must then be in sight.
	Needed func()
	// Aiming reports whether the view wants the next click, which then goes to Tapped.
	Aiming func() bool
	Tapped func(widgets.Spot)
	// TypedKey is told of Escape, and of the keys that the editor does not use.
	TypedKey func(*fyne.KeyEvent)
}

// Editor edits a network on a canvas. It holds the document and the selection, and makes
// the edits that its tools and commands ask for.
type Editor struct {
	Opener *Opener
	Saver  *Saver

	desk     *desk.Desk
	canvas   *widgets.Canvas
	view     View
	tools    *tools
	commands *commands
	palette  *palette
	sources  *sourceList
	views    *views

	doc      *document
	selected Selection
	tool     tool
}

// New returns an editor that takes the canvas's clicks, drags and keys. Call
// [Editor.Start] once the view is ready.
func New(d *desk.Desk, canvas *widgets.Canvas, view View) *Editor {
	e := &Editor{desk: d, canvas: canvas, view: view, doc: newDocument(new(topology.Graph), "")}
	e.Opener, e.Saver = &Opener{editor: e, desk: d}, &Saver{editor: e, desk: d}
	e.tools, e.commands = &tools{editor: e, desk: d}, &commands{editor: e, desk: d}
	e.palette, e.sources, e.views = newPalette(e), newSourceList(e), newViews(e)
	canvas.OnTapped, canvas.OnDragStarted = e.tools.tapped, e.tools.startDrag
	canvas.OnTypedKey, canvas.OnArrow = e.tools.typedKey, e.tools.nudge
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
	e.Opener.adoptNow(sample, netcmd.SamplePrefix+firstSample)
	if e.desk.InLesson() {
		return
	}
	e.Saver.startDrafts(nil)
	if e.Opener.abandoned = drafts.Abandoned(e.desk, nativeExtension); e.Opener.abandoned != nil {
		e.Opener.recoverDraft(e.Opener.abandoned)
	} else if last != "" {
		e.Opener.reopen(last)
	}
}

// Close stops whatever the editor has running.
func (e *Editor) Close() {
	e.Opener.opening.Abandon()
	e.views.laying.Abandon()
	e.Saver.drafts.Close()
	e.Opener.abandoned.Release()
	e.Saver.drafts, e.Opener.abandoned = nil, nil
}

// Graph returns the network as it is now. Every node is placed or sketched.
func (e *Editor) Graph() *topology.Graph { return e.doc.graph }

// Source names the file or sample that the network came from, if any.
func (e *Editor) Source() string { return e.doc.source }

// Title names the network, and its range in radio mode.
func (e *Editor) Title() string {
	if reach := radioRange(e.Graph()); reach.Value > 0 {
		return fmt.Sprintf("%s, linked at a range of %s", e.doc.title(), reach.Rounded())
	}
	return e.doc.title()
}

// Name is the title of a figure of the network.
func (e *Editor) Name() string { return e.doc.name() }

// Hint says how to begin on an empty canvas.
func (e *Editor) Hint() string {
	if e.tool == nodeTool {
		return "Click to place a node. Drag from a node to link it."
	}
	return "Choose Node, then click here to place the first node."
}

// Rate sets the label and ratings of the selected node. Changes to one of them in a
// row, such as the keystrokes of a label, are undone together.
func (e *Editor) Rate(label string, trust, resources float64) {
	i, ok := e.selected.Node(e.Graph())
	if !ok {
		return
	}
	was := e.Graph().Node(i)
	now := was
	now.Label, now.Trust, now.Resources = label, trust, resources
	var rated edit
	switch {
	case label != was.Label:
		rated.name = "change label"
	case trust != was.Trust:
		rated.name = "change trust"
	case resources != was.Resources:
		rated.name = "change resources"
	default:
		e.changed()
		return
	}
	rated.change(was, now)
	e.edited(e.doc.amend(rated))
}

// projection turns places of the map into positions, and back.
func (e *Editor) projection() draw.Projection { return e.canvas.Scene().Projection }

// unit is how long a unit of the map is, in the middle of the view.
func (e *Editor) unit() topology.Length { return e.projection().Unit(e.canvas.View().Centre) }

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
	e.Saver.followDraft()
	e.palette.show(e)
	e.sources.show(e)
	e.views.show()
	e.view.Changed()
}

// Undo implements [desk.Editor].
func (e *Editor) Undo() {
	e.travel(e.doc.undo, "Undone: %s.", "There is nothing to undo.")
}

// Redo implements [desk.Editor].
func (e *Editor) Redo() {
	e.travel(e.doc.redo, "Redone: %s.", "There is nothing to redo.")
}

func (e *Editor) travel(move func() (string, error), report, nothing string) {
	name, err := move()
	e.edited(err)
	if name == "" {
		e.desk.Status(nothing)
		return
	}
	if name == arrangeEdit || name == globeEdit || name == positionsEdit {
		e.canvas.Fit()
	}
	e.desk.Status(fmt.Sprintf(report, name))
}

// stillIs reports whether background work on a graph succeeded and still applies.
func (e *Editor) stillIs(was *topology.Graph, err error) bool {
	if err == nil && e.Graph() != was {
		e.desk.Status("The network changed meanwhile. Try again.")
	}
	return err == nil && e.Graph() == was
}
