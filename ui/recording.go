package ui

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/recorder"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// recordingForm is where the user chooses a scenario's steps and writes their text.
type recordingForm struct {
	entries []recorder.Entry
	dropped map[int]bool
	title   *widgets.Entry
	list    *widgets.List
}

func newRecordingForm(entries []recorder.Entry) *recordingForm {
	f := &recordingForm{entries: entries, dropped: make(map[int]bool), title: widgets.NewEntry("")}
	f.title.SetPlaceHolder("What the scenario shows")
	f.list = widgets.NewList(func() int { return len(entries) },
		func() fyne.CanvasObject { return newStepRow() },
		func(i widget.ListItemID, row fyne.CanvasObject) { f.fill(row.(*stepRow), i) })
	f.list.OnSelected = f.list.Unselect
	return f
}

// stepRow shows one action: whether to keep it, its command, and its text.
type stepRow struct {
	widget.BaseWidget
	keep *widgets.Check
	line *widget.Label
	say  *widgets.Entry
}

func newStepRow() *stepRow {
	r := &stepRow{keep: widgets.NewCheck("", nil), say: widgets.NewEntry("")}
	r.line = &widget.Label{TextStyle: fyne.TextStyle{Monospace: true}, Truncation: fyne.TextTruncateEllipsis}
	r.ExtendBaseWidget(r)
	return r
}

// CreateRenderer implements [fyne.Widget].
func (r *stepRow) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewPadded(container.NewBorder(nil, nil, r.keep, nil, container.NewVBox(r.line, r.say))))
}

func (f *recordingForm) fill(row *stepRow, i int) {
	entry := &f.entries[i]
	row.keep.OnChanged, row.say.OnChanged = nil, nil // they still belong to the row's last action
	row.line.SetText(commandOf(*entry))
	if entry.Refusal != nil {
		row.keep.SetChecked(false)
		row.say.SetText("Left out: " + view.Printable(view.Explain(entry.Refusal, view.Window)))
		row.keep.Disable()
		row.say.Disable()
		return
	}
	row.keep.Enable()
	row.say.Enable()
	row.keep.SetChecked(!f.dropped[i])
	row.say.SetText(entry.Say)
	row.keep.OnChanged = func(keep bool) { f.dropped[i] = !keep }
	row.say.OnChanged = func(text string) { entry.Say = text }
}

func (f *recordingForm) kept() (entries []recorder.Entry) {
	for i, entry := range f.entries {
		if !f.dropped[i] {
			entries = append(entries, entry)
		}
	}
	return entries
}

func commandOf(entry recorder.Entry) string {
	return view.Printable(fmt.Sprintf("%.160s", shell.Join(entry.Line.Args())))
}

// saveRecording offers the actions done so far as the steps of a scenario.
func saveRecording(d *desk.Desk, recorded *recorder.Recorder) {
	entries, forgotten := recorded.Entries()
	if len(entries) == 0 {
		d.Status("There is nothing to save yet: run something in a tab first.")
		return
	}
	form := newRecordingForm(entries)
	hint := "Untick the steps to drop, and write what each should say. The files that they read are saved too."
	if forgotten > 0 {
		hint += " Older actions that are no longer kept: " + view.Figure(forgotten)
	}
	head := container.NewVBox(widget.NewForm(widget.NewFormItem("Title", form.title)), widgets.Paragraph(hint))
	box := dialog.NewCustomWithoutButtons("Save what you have done as a scenario", widgets.Between(head, form.list, nil), d.Window)
	save := func() {
		d.ChooseTarget("Save the scenario", "scenario.toml", func(path string) {
			box.Hide()
			form.save(d, path, func() { widgets.ShowDialog(d.Window, box) })
		})
	}
	box.SetButtons([]fyne.CanvasObject{
		widgets.PlainButton("Cancel", box.Hide),
		widgets.PlainButton("Save…", save).AsPrimary(),
	})
	size := d.Window.Canvas().Size()
	box.Resize(fyne.NewSize(size.Width*0.85, size.Height*0.9))
	widgets.ShowDialog(d.Window, box)
}

// save plays and saves the form's steps. If nothing is saved, reopen brings the form back.
func (f *recordingForm) save(d *desk.Desk, path string, reopen func()) {
	var saved recorder.Saved
	var failure error // shown here, so that it lies over the form
	entries, title := f.kept(), strings.TrimSpace(f.title.Text)
	d.Work("Playing the scenario", func(ctx context.Context, env *action.Env) error {
		saved, failure = recorder.Save(ctx, env, path, title, entries)
		return ctx.Err()
	}, func(stopped error) {
		if saved.Steps == 0 || failure != nil {
			reopen()
		}
		switch {
		case failure == nil:
			d.Tell("Scenario", savedText(saved, path, entries))
		case stopped == nil:
			d.Fail(failure)
		}
	})
}

func savedText(saved recorder.Saved, path string, entries []recorder.Entry) string {
	headings := map[recorder.Kind]string{
		recorder.LeftOut: "Left out:", recorder.Secrets: "Note:", recorder.Differs: "Does not repeat:",
	}
	var notes strings.Builder
	verdict := "Played in a sandbox, every step gave the same result."
	for _, note := range saved.Notes {
		fmt.Fprintf(&notes, "\n\n%s %s\n%s", headings[note.Kind], commandOf(entries[note.Entry]), view.Printable(note.Why))
		if note.Kind == recorder.Differs {
			verdict = "Played in a sandbox, some steps gave another result. " +
				"They may rest on earlier records, dropped steps or the server's controls."
		}
	}
	if saved.Steps == 0 {
		return "Nothing was saved, because no step is left." + notes.String()
	}
	text := fmt.Sprintf("Saved %s and %s in %s.", view.Count(saved.Steps, "step"), view.Count(saved.Embedded, "file"), view.Printable(path))
	if saved.Folder != "" {
		text += fmt.Sprintf(" Keep the folder %s beside it.", view.Printable(saved.Folder))
	}
	return text + " " + verdict + notes.String()
}
