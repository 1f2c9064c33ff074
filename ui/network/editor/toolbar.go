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

// toolbar has the file and drawing tools.
type toolbar struct {
	row, corner fyne.CanvasObject

	tools               []*widgets.Button // by tool
	bars                []*widgets.Tint   // under each tool, shown while it is in use
	undo, redo, arrange *widgets.Button
}

// Toolbar returns the row of file and drawing tools.
func (e *Editor) Toolbar() fyne.CanvasObject { return e.toolbar.row }

// Corner returns the buttons that float over the canvas, to be stacked on it.
func (e *Editor) Corner() fyne.CanvasObject { return e.toolbar.corner }

func newToolbar(e *Editor) *toolbar {
	button := func(text string, icon fyne.Resource, hint string, do func()) *widgets.Button {
		b := widgets.NewButton(e.desk.Status, text, icon, hint, do)
		b.Importance = widget.LowImportance
		return b
	}
	b := &toolbar{
		undo:    button("", theme.ContentUndoIcon(), "Undo the last edit (Ctrl+Z)", e.Undo),
		redo:    button("", theme.ContentRedoIcon(), "Redo the edit (Ctrl+Y)", e.Redo),
		arrange: widgets.NewButton(e.desk.Status, "", theme.GridIcon(), "Arrange: lay the network out automatically.", e.arrange),
	}
	row := container.NewHBox(
		button("", theme.FileIcon(), "Start an empty drawing (Ctrl+N)", e.New),
		button("", theme.FolderOpenIcon(), "Open a network from a file (Ctrl+O)", e.Browse),
		button("", theme.DocumentSaveIcon(), "Save the network (Ctrl+S)", func() { e.Save(func() {}) }),
		widget.NewSeparator(),
	)
	for with, look := range toolLooks() {
		use, bar := button(look.name, look.icon, look.hint, func() { e.use(tool(with)) }), widgets.NewUnderline()
		b.tools, b.bars = append(b.tools, use), append(b.bars, bar)
		row.Add(container.NewStack(use, container.NewBorder(nil, bar, nil, nil)))
	}
	more := button("More", theme.MenuDropDownIcon(), "Generate, open a sample, join ratings, export, duplicate, radio mode.", nil)
	more.IconPlacement, more.OnTapped = widget.ButtonIconTrailingText, func() { e.showMenu(more) }
	row.Objects = append(row.Objects, widget.NewSeparator(), b.undo, b.redo,
		button("", theme.SearchIcon(), "Find a node by its name (Ctrl+F)", e.search), more)
	b.row, b.corner = row, newCorner(e, b.arrange)
	return b
}

// newCorner stacks the buttons that change the view in the canvas's upper right.
func newCorner(e *Editor, arrange *widgets.Button) fyne.CanvasObject {
	column := container.NewVBox(
		widgets.NewButton(e.desk.Status, "", theme.ZoomInIcon(), "Zoom in (+, or the wheel)", func() { e.canvas.Zoom(math.Sqrt2) }),
		widgets.NewButton(e.desk.Status, "", theme.ZoomOutIcon(), "Zoom out (-, or the wheel)", func() { e.canvas.Zoom(1 / math.Sqrt2) }),
		widgets.NewButton(e.desk.Status, "", theme.ZoomFitIcon(), "Fit the whole network (0)", e.canvas.Fit),
		arrange,
	)
	return container.NewPadded(container.NewHBox(layout.NewSpacer(), column))
}

func (b *toolbar) show(e *Editor) {
	for with, use := range b.tools {
		use.Importance, b.bars[with].Hidden = widget.LowImportance, tool(with) != e.tool
		if tool(with) == e.tool {
			use.Importance = widget.MediumImportance
		}
		use.Refresh()
		b.bars[with].Refresh()
	}
	needs := func(button *widgets.Button, count int, whyNot string) {
		if count > 0 {
			whyNot = ""
		}
		button.DisableBecause(whyNot)
	}
	needs(b.undo, len(e.doc.done), "There is nothing to undo.")
	needs(b.redo, len(e.doc.undone), "There is nothing to redo.")
	needs(b.arrange, e.Graph().Len(), "The network has no nodes yet.")
	if radioRange(e.Graph()) > 0 {
		b.arrange.DisableBecause("In radio mode positions decide the links, so arranging would change the network.")
	}
}

type toolLook struct {
	name, hint string
	icon       fyne.Resource
}

func toolLooks() []toolLook {
	return []toolLook{
		moveTool: {"Move", "Click to select. Drag a node to move it, or the background to pan.",
			glyph("move", "M6 2v17l4.5-4 3 7 2.8-1.2-3-6.8H19z")},
		boxTool: {"", "Select: drag a box around nodes. Shift and a click or a drag adds to the selection.",
			glyph("box", "M3 3h5v2H5v3H3zM10 3h4v2h-4zM16 3h5v5h-2V5h-3zM3 10h2v4H3zM19 10h2v4h-2zM3 16h2v3h3v2H3zM10 19h4v2h-4zM19 16h2v5h-5v-2h3z")},
		nodeTool: {"Node", "Click to place a node. Drag from a node to link it.", theme.ContentAddIcon()},
		linkTool: {"Link", "Click two nodes, or drag from one to another. Drag to an empty place for a new node.",
			glyph("link", "M2 18a4 4 0 1 0 8 0a4 4 0 1 0-8 0zM14 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0zM7.2 15.2l1.6 1.6 8-8-1.6-1.6z")},
		roomTool: {"Room", "Click to stamp a room: six nodes that are all linked.",
			glyph("room", "M9 4a3 3 0 1 0 6 0a3 3 0 1 0-6 0zM1 11a3 3 0 1 0 6 0a3 3 0 1 0-6 0zM17 11a3 3 0 1 0 6 0a3 3 0 1 0-6 0zM4 20a3 3 0 1 0 6 0a3 3 0 1 0-6 0zM14 20a3 3 0 1 0 6 0a3 3 0 1 0-6 0z")},
		deleteTool: {"", "Delete: click a node or a link to delete it. The Delete key deletes what is selected.", theme.DeleteIcon()},
	}
}

// glyph makes an icon in the theme's colour from an SVG path on a grid of 24.
func glyph(name, path string) fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24"><path d="` + path + `"/></svg>`
	return theme.NewThemedResource(fyne.NewStaticResource("network-"+name+".svg", []byte(svg)))
}
