package network

import (
	"cmp"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// toolbar has the file and drawing tools on the left, and the election's on the right.
type toolbar struct {
	content fyne.CanvasObject
	corner  fyne.CanvasObject // the buttons that float over the canvas

	tools                    []*widgets.Button   // by tool
	bars                     []fyne.CanvasObject // under each tool, shown while it is in use
	undo, redo, arrange      *widgets.Button
	run, pause, step, finish *widgets.Button
	speeds                   *widget.Select
}

func newToolbar(t *Tab) *toolbar {
	button := func(text string, icon fyne.Resource, hint string, do func()) *widgets.Button {
		b := widgets.NewButton(t.desk.Status, text, icon, hint, do)
		b.Importance = widget.LowImportance
		return b
	}
	b := &toolbar{
		undo:    button("", theme.ContentUndoIcon(), lang.L("Undo the last edit (Ctrl+Z)"), t.Undo),
		redo:    button("", theme.ContentRedoIcon(), lang.L("Redo the edit (Ctrl+Y)"), t.Redo),
		arrange: widgets.NewButton(t.desk.Status, "", theme.GridIcon(), lang.L("Arrange: lay the network out automatically."), t.arrange),
		run:     button(lang.L("Run"), theme.MediaPlayIcon(), lang.L("Hold an election, and watch its messages (Ctrl+Enter)"), t.run).AsPrimary(),
		pause:   button(lang.L("Pause"), theme.MediaPauseIcon(), lang.L("Pause, play or replay the election (Space)"), t.pause),
		step:    button(lang.L("Step"), theme.NavigateNextIcon(), lang.L("Play one tick."), t.step),
		finish:  button("", theme.MediaSkipNextIcon(), lang.L("Skip to the result."), t.finish),
		speeds:  widget.NewSelect([]string{"¼×", "½×", "1×", "2×", "4×", "8×"}, nil),
	}
	b.speeds.PlaceHolder = "1× " // it sets the width
	b.speeds.SetSelectedIndex(normalSpeed)
	row := container.NewHBox(
		button(lang.L("New"), theme.FileIcon(), lang.L("Start an empty drawing (Ctrl+N)"), t.New),
		button(lang.L("Open"), theme.FolderOpenIcon(), lang.L("Open a GraphML or node-link JSON file (Ctrl+O)"), t.Browse),
		button(lang.L("Save"), theme.DocumentSaveIcon(), lang.L("Save the network (Ctrl+S)"), func() { t.Save(func() {}) }),
		widget.NewSeparator(),
	)
	for with, look := range toolLooks() {
		use, bar := button(look.name, look.icon, look.hint, func() { t.use(tool(with)) }), newUnderline()
		b.tools, b.bars = append(b.tools, use), append(b.bars, bar)
		row.Add(container.NewStack(use, container.NewBorder(nil, bar, nil, nil)))
	}
	row.Objects = append(row.Objects, widget.NewSeparator(), b.undo, b.redo, layout.NewSpacer(),
		t.settings.rules, b.run, container.NewGridWithColumns(2, b.pause, b.step), b.finish, b.speeds)
	b.content, b.corner = row, newCorner(t, b.arrange)
	return b
}

type toolLook struct {
	name, hint string
	icon       fyne.Resource
}

func toolLooks() []toolLook {
	return []toolLook{
		moveTool: {lang.L("Move"), lang.L("Click to select. Drag a node to move it, or the background to pan."),
			glyph("move", "M6 2v17l4.5-4 3 7 2.8-1.2-3-6.8H19z")},
		nodeTool: {lang.L("Add node"), lang.L("Click to place a node. Drag from a node to link it."), theme.ContentAddIcon()},
		linkTool: {lang.L("Link"), lang.L("Drag from one node to another, or to an empty place for a new node."),
			glyph("link", "M2 18a4 4 0 1 0 8 0a4 4 0 1 0-8 0zM14 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0zM7.2 15.2l1.6 1.6 8-8-1.6-1.6z")},
		deleteTool: {lang.L("Delete"), lang.L("Click a node or a link to delete it. The Delete key deletes what is selected."), theme.DeleteIcon()},
	}
}

// glyph makes an icon in the theme's colour from an SVG path on a grid of 24.
func glyph(name, path string) fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24"><path d="` + path + `"/></svg>`
	return theme.NewThemedResource(fyne.NewStaticResource("network-"+name+".svg", []byte(svg)))
}

// normalSpeed is the place of 1× among the speeds, each twice the one before.
const normalSpeed = 2

func (b *toolbar) speed() float64 { return math.Exp2(float64(b.speeds.SelectedIndex() - normalSpeed)) }

// unless returns the reason if the condition fails, and else nothing.
func unless(condition bool, reason string) string {
	if condition {
		return ""
	}
	return reason
}

func (b *toolbar) show(t *Tab) {
	m := t.model
	for with, use := range b.tools {
		use.Importance = widget.LowImportance
		setVisible(b.bars[with], tool(with) == t.tool)
		if tool(with) == t.tool {
			use.Importance = widget.MediumImportance
		}
		use.Refresh()
	}
	b.undo.DisableBecause(unless(len(m.doc.done) > 0, lang.L("There is nothing to undo.")))
	b.redo.DisableBecause(unless(len(m.doc.undone) > 0, lang.L("There is nothing to redo.")))
	empty := unless(m.graph().Len() > 0, lang.L("The network has no nodes yet."))
	b.arrange.DisableBecause(empty)
	b.run.DisableBecause(cmp.Or(empty, t.settings.problem(), t.inspector.problem()))

	notRun := unless(m.playback != nil, lang.L("Press Run first."))
	over := m.playback != nil && m.playback.done()
	switch {
	case over:
		b.pause.Text, b.pause.Icon = lang.L("Replay"), theme.MediaReplayIcon()
	case m.playback != nil && !t.playing:
		b.pause.Text, b.pause.Icon = lang.L("Play"), theme.MediaPlayIcon()
	default:
		b.pause.Text, b.pause.Icon = lang.L("Pause"), theme.MediaPauseIcon()
	}
	b.pause.DisableBecause(notRun)
	b.pause.Refresh()
	stuck := cmp.Or(notRun, unless(!over, lang.L("The election is over. Replay plays it from the start.")))
	b.step.DisableBecause(stuck)
	b.finish.DisableBecause(stuck)
}

func setVisible(o fyne.CanvasObject, visible bool) {
	if visible {
		o.Show()
	} else {
		o.Hide()
	}
}

// underline is a bar in the theme's primary colour.
type underline struct {
	widget.BaseWidget
	bar canvas.Rectangle
}

func newUnderline() *underline {
	u := &underline{}
	u.bar.SetMinSize(fyne.NewSize(0, 2))
	u.ExtendBaseWidget(u)
	u.Refresh()
	return u
}

func (u *underline) Refresh() {
	u.bar.FillColor = theme.Color(theme.ColorNamePrimary)
	u.BaseWidget.Refresh()
}

func (u *underline) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(&u.bar) }
