package editor

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// palette has the drawing tools, and the buttons that change the view.
type palette struct {
	column, corner      fyne.CanvasObject
	tools               []*widgets.Button // by tool
	undo, redo, arrange *widgets.Button
}

// Palette returns the column of drawing tools, for the canvas's left edge.
func (e *Editor) Palette() fyne.CanvasObject { return e.palette.column }

// Corner returns the buttons that float over the canvas, to be stacked on it.
func (e *Editor) Corner() fyne.CanvasObject { return e.palette.corner }

func newPalette(e *Editor) *palette {
	button := func(text string, icon fyne.Resource, hint string, do func()) *widgets.Button {
		b := widgets.NewButton(e.desk.Status, text, icon, hint, do)
		b.Importance = widget.LowImportance
		return b
	}
	p := &palette{
		undo:    button("", theme.ContentUndoIcon(), "Undo the last edit (Ctrl+Z)", e.Undo),
		redo:    button("", theme.ContentRedoIcon(), "Redo the edit (Ctrl+Y)", e.Redo),
		arrange: button("", theme.GridIcon(), "Arrange: lay the network out automatically.", e.commands.arrange),
	}
	column := container.New(layout.NewCustomPaddedVBoxLayout(0))
	for with, words := range []struct{ name, hint string }{
		moveTool:   {"Move", "Click to select. Drag a node to move it, or the background to pan."},
		boxTool:    {"Select", "Drag a box around nodes. Shift and a click or a drag adds to the selection."},
		nodeTool:   {"Node", "Click to place a node. Drag from a node to link it."},
		linkTool:   {"Link", "Click two nodes, or drag from one to another. Drag to an empty place for a new node."},
		roomTool:   {"Room", "Click to stamp a room: six nodes that are all linked."},
		deleteTool: {"Delete", "Click a node or a link to delete it. The Delete key deletes what is selected."},
	} {
		p.tools = append(p.tools, button(words.name, nil, words.hint, func() { e.tools.use(tool(with)) }))
		column.Add(p.tools[with])
	}
	more := button("More", nil, "Save, export, join positions or ratings, find, duplicate, radio mode.", nil)
	more.OnTapped = func() { e.commands.showMenu(more) }
	column.Objects = append(column.Objects, widget.NewSeparator(), container.NewGridWithRows(1, p.undo, p.redo), more)
	card := container.NewStack(widgets.NewTint(), container.NewPadded(column))
	p.column = container.NewVScroll(container.NewPadded(container.NewPadded(container.NewVBox(card))))

	p.corner = container.NewPadded(container.NewHBox(layout.NewSpacer(), container.NewVBox(
		button("", theme.ZoomInIcon(), "Zoom in (+, or the wheel)", func() { e.canvas.Zoom(math.Sqrt2) }),
		button("", theme.ZoomOutIcon(), "Zoom out (-, or the wheel)", func() { e.canvas.Zoom(1 / math.Sqrt2) }),
		button("", theme.ZoomFitIcon(), "Fit the network into view (0)", e.canvas.Fit),
		p.arrange,
	)))
	return p
}

func (p *palette) show(e *Editor) {
	for with, use := range p.tools {
		use.Importance = widget.LowImportance
		if tool(with) == e.tool {
			use.Importance = widget.MediumImportance
		}
		use.Refresh()
	}
	needs := func(button *widgets.Button, count int, whyNot string) {
		if count > 0 {
			whyNot = ""
		}
		button.DisableBecause(whyNot)
	}
	needs(p.undo, len(e.doc.done), "There is nothing to undo.")
	needs(p.redo, len(e.doc.undone), "There is nothing to redo.")
	needs(p.arrange, e.Graph().Len(), "The network has no nodes yet.")
	if inRadioMode(e.Graph()) && e.Layout() == nil {
		p.arrange.DisableBecause("In radio mode positions decide the links, so arranging would change the network.")
	}
}
