// Package recording is the dialog in which a user makes a scenario or a lesson of what they
// have done, with no TOML. Start at [New].
package recording

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/recorder"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Dialog edits one draft, which it keeps while it is closed.
type Dialog struct {
	OnSaved func(path string)

	desk     *desk.Desk
	recorded *recorder.Recorder
	preview  previewer
	draft    draft
	current  *step
	saved    string // what had been typed when the draft was last saved

	box      *dialog.CustomDialog
	list     *widgets.List
	up, down *widgets.Button
	editor   *fyne.Container
	message  *widget.Label
}

// New returns the dialog, not yet shown. play opens a file as a lesson, and calls closed when that ends.
func New(d *desk.Desk, recorded *recorder.Recorder, play func(path string, closed func())) *Dialog {
	return &Dialog{OnSaved: func(string) {}, desk: d, recorded: recorded, preview: previewer{play: play}}
}

// Close deletes what a preview left.
func (d *Dialog) Close() { d.preview.discard() }

// Unsaved reports whether the user has typed anything since the draft was last saved.
func (d *Dialog) Unsaved() bool { return d.draft.typed() != d.saved }

// Show opens the draft, with the actions done since it was last open at its end.
func (d *Dialog) Show() {
	entries, forgotten := d.recorded.Entries()
	d.draft.takeIn(entries)
	d.draft.forget(forgotten)
	if len(d.draft.steps) == 0 {
		d.desk.Tell("There is nothing to save yet",
			"Run each step of your lesson in its tab, and then come back here. "+
				"For a task, run it once as the student finds it, and once solved.")
		return
	}
	title := boundEntry(&d.draft.title, "What the scenario shows")
	d.editor = container.NewStack()
	d.message = &widget.Label{Wrapping: fyne.TextWrapWord, Importance: widget.DangerImportance}
	d.message.Hide()
	body := widgets.Columns([]float32{19, 0}, d.newStepList(forgotten), d.editor)
	content := widgets.Between(widget.NewForm(widget.NewFormItem("Title", title)), body, d.message)
	d.box = dialog.NewCustomWithoutButtons("Save what you have done as a scenario", content, d.desk.Window)
	d.box.SetButtons([]fyne.CanvasObject{
		widgets.PlainButton("Close", d.box.Hide),
		widgets.PlainButton("Preview", d.startPreview),
		widgets.PlainButton("Save…", d.askWhereToSave).AsPrimary(),
	})
	if !slices.Contains(d.draft.steps, d.current) {
		d.current = d.draft.steps[0]
	}
	size := d.desk.Window.Canvas().Size()
	d.box.Resize(fyne.NewSize(size.Width*0.98, size.Height*0.98))
	widgets.ShowDialog(d.desk.Window, d.box)
	d.edit(d.current)
	if d.draft.title != "" { // a key too many from a preview would type over it
		fyne.Do(func() { d.desk.Window.Canvas().Focus(d.list) })
	}
}

func (d *Dialog) newStepList(forgotten int) fyne.CanvasObject {
	d.list = widgets.NewList(func() int { return len(d.draft.steps) },
		func() fyne.CanvasObject { return newStepRow() },
		func(i widget.ListItemID, row fyne.CanvasObject) { d.fill(row.(*stepRow), d.draft.steps[i]) })
	d.list.OnSelected = func(i widget.ListItemID) {
		if d.draft.steps[i] != d.current {
			d.tell("")
			d.edit(d.draft.steps[i])
		}
	}
	d.up = widgets.PlainButton("Up", func() { d.move(-1) })
	d.down = widgets.PlainButton("Down", func() { d.move(1) })
	d.up.Icon, d.down.Icon = theme.MoveUpIcon(), theme.MoveDownIcon()
	hint := "Untick a step to drop it. If you close this, the draft is kept."
	if forgotten > 0 {
		hint += " Older actions that are no longer kept: " + view.Figure(forgotten)
	}
	foot := container.NewVBox(container.NewGridWithColumns(2, d.up, d.down), widgets.Aside(hint))
	return container.NewStack(widgets.NewTint(), widgets.Between(nil, d.list, container.NewPadded(foot)))
}

// edit shows a step beside the list.
func (d *Dialog) edit(s *step) {
	d.current = s
	d.editor.Objects = []fyne.CanvasObject{newEditor(&d.draft, s, d.list.Refresh, d.chooseFocus)}
	d.editor.Refresh()
	at := slices.Index(d.draft.steps, s)
	d.list.Select(at)
	d.list.Refresh()
	widgets.SetEnabled(d.up, at > 0)
	widgets.SetEnabled(d.down, at < len(d.draft.steps)-1)
}

func (d *Dialog) move(by int) {
	if err := d.draft.swap(slices.Index(d.draft.steps, d.current) + min(by, 0)); err != nil {
		d.tell(err.Error())
		return
	}
	d.tell("")
	d.edit(d.current)
}

// tell puts a line under the steps, or with "" takes it away.
func (d *Dialog) tell(text string) {
	d.message.Hidden = text == ""
	if text != "" {
		d.message.Text = widgets.Excerpt(view.Capital(strings.TrimSuffix(text, "."))+".", 400)
	}
	d.box.Refresh()
}

// stepRow shows one action: whether it is kept, its part in the scenario, and its command.
type stepRow struct {
	widget.BaseWidget
	keep       *widgets.Check
	name, line *widget.Label
}

func newStepRow() *stepRow {
	r := &stepRow{keep: widgets.NewCheck("", nil), name: widgets.Heading(""), line: widgets.Aside("")}
	r.line.Wrapping, r.line.Truncation = fyne.TextWrapOff, fyne.TextTruncateEllipsis
	r.ExtendBaseWidget(r)
	return r
}

// CreateRenderer implements [fyne.Widget].
func (r *stepRow) CreateRenderer() fyne.WidgetRenderer {
	text := container.New(layout.NewCustomPaddedVBoxLayout(-2*theme.InnerPadding()), r.name, r.line)
	return widget.NewSimpleRenderer(container.NewBorder(nil, nil, r.keep, nil, text))
}

func (d *Dialog) fill(row *stepRow, s *step) {
	part, inUse := d.draft.partOf(s), !s.dropped && d.draft.solvedBy(s) == nil
	row.name.Importance, row.name.TextStyle.Bold = widget.MediumImportance, inUse
	if s.note != "" {
		row.name.Importance = widget.DangerImportance
	}
	row.name.SetText(part)
	row.line.SetText(commandOf(s.Entry))
	row.keep.OnChanged = nil // it still belongs to the row's last step
	row.keep.SetChecked(inUse)
	widgets.SetEnabled(row.keep, s.Refusal == nil && d.draft.solvedBy(s) == nil)
	row.keep.OnChanged = func(keep bool) {
		s.dropped = !keep
		d.edit(d.current)
	}
}

// partOf says what a step is in the scenario, such as "2. Question".
func (d *draft) partOf(s *step) string {
	kept := d.kept()
	switch t := d.solvedBy(s); {
	case s.Refusal != nil:
		return "Left out"
	case t != nil:
		return fmt.Sprintf("Solution of step %d", slices.Index(kept, t)+1)
	case s.dropped:
		return "Dropped"
	}
	return fmt.Sprintf("%d. %s", slices.Index(kept, s)+1, kindNames()[s.kind])
}

func commandOf(entry recorder.Entry) string {
	return widgets.Excerpt(shell.Join(entry.Brief.Args()), 200)
}
