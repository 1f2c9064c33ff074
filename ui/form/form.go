// Package form binds controls to the fields of a struct, which is usually an action
// from command.New and so holds the defaults. Start at [New]:
//
//	sim := command.New[queuecmd.Sim]()
//	f := form.New(prefs, "queue.sim")
//	workers := form.Slider(f, "Workers", &sim.Workers, form.Whole(1, 1000), 1, 2, 4, 8).Remembered()
//
// The struct always holds the last good values. A wrong one is marked at its field.
package form

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/ui/widgets"
)

// A Form is some fields that are judged together. It has no layout of its own:
// each field's row goes wherever it belongs.
type Form struct {
	OnChanged func() // the user has changed a field; the value may be wrong
	OnSubmit  func() // the user has pressed Return in one

	prefs  fyne.Preferences
	name   string
	fields []*Field
}

// New returns an empty form, whose remembered fields are kept under its name.
// prefs may be nil if there are none.
func New(prefs fyne.Preferences, name string) *Form { return &Form{prefs: prefs, name: name} }

// Show puts the struct's values into the controls, after the program has changed them. It tells nobody.
func (f *Form) Show() {
	for _, field := range f.fields {
		field.Show()
	}
	f.Recheck()
}

// Commit takes the values that are shown for the user's own, as after a button has set them all.
func (f *Form) Commit() {
	for _, field := range f.fields {
		field.remember()
	}
	if f.OnChanged != nil {
		f.OnChanged()
	}
}

// Problem names the first field that is wrong and says why, for a button that cannot
// be pressed. It is empty if all is well. A field whose row is hidden does not count.
func (f *Form) Problem() string {
	for _, field := range f.fields {
		if field.err != nil && field.Row.Visible() {
			return fmt.Sprintf("%s: %v.", field.label, field.err)
		}
	}
	return ""
}

// Field returns the first field with a label, or nil.
func (f *Form) Field(label string) *Field {
	if i := slices.IndexFunc(f.fields, func(field *Field) bool { return field.label == label }); i >= 0 {
		return f.fields[i]
	}
	return nil
}

// Remove forgets fields, as when a row of a list is deleted.
func (f *Form) Remove(fields ...*Field) {
	f.fields = slices.DeleteFunc(f.fields, func(field *Field) bool { return slices.Contains(fields, field) })
}

// Rows returns the row of every field, in the order in which they were made.
func (f *Form) Rows() []fyne.CanvasObject {
	rows := make([]fyne.CanvasObject, len(f.fields))
	for i, field := range f.fields {
		rows[i] = field.Row
	}
	return rows
}

// Recheck judges every field again, since a check may depend on other values.
func (f *Form) Recheck() {
	for _, field := range f.fields {
		field.review()
	}
}

// Ask shows the form in a dialog, under a few words about it. The verb is disabled while a field is wrong.
func (f *Form) Ask(window fyne.Window, title, about, verb string, submit func()) {
	content := container.NewVBox(f.Rows()...)
	if about != "" {
		content.Objects = slices.Insert(content.Objects, 0, fyne.CanvasObject(widgets.Paragraph(about)))
	}
	confirm, changed := widgets.PlainButton(verb, submit).AsPrimary(), f.OnChanged
	f.OnChanged = func() {
		if changed != nil {
			changed()
		}
		confirm.DisableBecause(f.Problem())
	}
	confirm.DisableBecause(f.Problem())
	box := widgets.NewDialog(window, title, "Cancel", content, confirm)
	f.OnSubmit = confirm.Press
	width := 44 * theme.TextSize()
	content.Resize(fyne.NewSize(width-4*theme.InnerPadding(), 0)) // so that its text is wrapped before it is measured
	box.Resize(fyne.NewSize(width, 0))
	widgets.ShowDialog(window, box)
	empty := func(field *Field) bool { return field.Entry != nil && field.Entry.Text == "" }
	if i := slices.IndexFunc(f.fields, empty); i > 0 {
		widgets.FocusEntry(window, f.fields[i].Entry) // where there is something left to type
	}
}
