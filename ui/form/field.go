package form

import (
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// labelWidth is in units of the text's size.
const labelWidth = 7.5

// A Field is one value of a form, and the control that enters it.
type Field struct {
	// Row holds the label and the control, and under them any hint or fault.
	Row *fyne.Container
	// Control is the control alone, for a place with no room for a row, such as a toolbar.
	Control fyne.CanvasObject
	// Entry is the control's text box, if it has one.
	Entry *widgets.Entry

	form  *Form
	label string
	binding
	check      func() error
	unparsed   error // why the control's text is no value
	err        error
	hint       string
	note       *widget.Label // the fault, or else the hint
	showing    bool          // the control is being set by the program
	remembered bool
}

// A binding joins a control to a value, by way of the text that stands for it.
type binding struct {
	read    func() string           // the value, as text
	write   func(text string) error // sets the value
	display func(text string)       // sets the control
}

func (f *Form) add(label string, control fyne.CanvasObject, b binding) *Field {
	field := &Field{form: f, label: label, Control: control, binding: b, note: widgets.Aside("")}
	line := control
	if _, labelsItself := control.(*widgets.Check); !labelsItself {
		line = widgets.Columns([]float32{labelWidth, 0},
			&widget.Label{Text: label, Wrapping: fyne.TextWrapWord}, control)
	}
	field.Row = container.New(layout.NewCustomPaddedVBoxLayout(0), line, field.note)
	f.fields = append(f.fields, field)
	field.Show()
	return field
}

// Hint puts a few words under the field, such as what a term means.
func (f *Field) Hint(text string) *Field {
	f.hint = text
	f.review()
	return f
}

// Unlabelled gives the control the whole of its row, where its place says what it is.
func (f *Field) Unlabelled() *Field {
	f.Row.Objects[0] = f.Control
	return f
}

// Stacked puts the label above the control, which leaves a long value such as a path the whole width.
func (f *Field) Stacked() *Field {
	f.Row.Objects[0] = container.New(layout.NewCustomPaddedVBoxLayout(0), widget.NewLabel(f.label), f.Control)
	return f
}

// Check adds a test of the value, which may look at the form's other values.
func (f *Field) Check(check func() error) *Field {
	f.check = check
	f.review()
	return f
}

// Remembered has the value outlive the program, and takes up the one that was kept.
// It is not for a credential.
func (f *Field) Remembered() *Field {
	f.remembered = true
	if kept := f.form.prefs.StringWithFallback(f.key(), f.read()); kept != f.read() && f.write(kept) == nil {
		f.Show()
	}
	return f
}

func (f *Field) key() string { return f.form.name + "." + f.label }

// Show is [Form.Show] for one field.
func (f *Field) Show() {
	text := f.read()
	f.showQuietly(text)
	f.unparsed = f.write(text) // the program's own value may be one that the user must replace, such as none
	f.review()
}

func (f *Field) showQuietly(text string) {
	f.showing = true
	f.display(text)
	f.showing = false
}

// Type does what a user does who types or picks a text.
func (f *Field) Type(text string) {
	f.showQuietly(text)
	f.edited(text)
}

// Err returns what is wrong with the field, if anything.
func (f *Field) Err() error { return f.err }

func (f *Field) edited(text string) {
	if f.showing {
		return
	}
	f.unparsed = f.write(text)
	wrong := slices.DeleteFunc(slices.Clone(f.form.fields), func(other *Field) bool { return other.err == nil })
	f.form.Recheck()
	for _, field := range append(wrong, f) { // this edit may have put another field right
		field.remember()
	}
	if f.form.OnChanged != nil {
		f.form.OnChanged()
	}
}

func (f *Field) remember() {
	if f.remembered && f.err == nil {
		f.form.prefs.SetString(f.key(), f.read())
	}
}

func (f *Field) review() {
	f.err = f.unparsed
	if f.err == nil && f.check != nil {
		f.err = f.check()
	}
	text, importance := f.hint, widget.LowImportance
	if f.err != nil && !errors.Is(f.err, errEmpty) { // an empty field speaks for itself
		text, importance = widgets.Excerpt(f.err.Error(), 240), widget.DangerImportance
	}
	if text != f.note.Text || f.note.Hidden != (text == "") {
		f.note.Text, f.note.Importance, f.note.Hidden = text, importance, text == ""
		f.Row.Refresh()
	}
}
