package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Field is a one-line entry that marks a wrong value, and says beneath itself
// what is wrong with it.
type Field struct {
	widget.BaseWidget
	Entry     *Entry
	OnChanged func() // the user typed; the value may be wrong

	check   func(string) error
	problem *widget.Label
	setting bool
}

// NewField returns a field that holds text, and judges each value with check.
func NewField(text string, check func(string) error) *Field {
	f := &Field{Entry: NewEntry(""), check: check, problem: &widget.Label{
		Importance: widget.DangerImportance, SizeName: theme.SizeNameCaptionText, Wrapping: fyne.TextWrapWord,
	}}
	f.ExtendBaseWidget(f)
	f.Entry.OnChanged = func(string) {
		f.Mark()
		if f.OnChanged != nil && !f.setting {
			f.OnChanged()
		}
	}
	f.SetText(text)
	return f
}

// Text returns the value as typed.
func (f *Field) Text() string { return f.Entry.Text }

// SetText sets the value without calling OnChanged.
func (f *Field) SetText(text string) {
	f.setting = true
	f.Entry.SetText(text)
	f.Mark()
	f.setting = false
}

// Err returns what is wrong with the value, if anything.
func (f *Field) Err() error { return f.check(f.Entry.Text) }

func (f *Field) entry() *Entry { return f.Entry }

// Mark judges the value again, for a check that depends on other controls.
func (f *Field) Mark() {
	if err := f.Err(); err != nil {
		f.problem.SetText(err.Error())
		f.problem.Show()
	} else {
		f.problem.Hide()
	}
	f.Refresh()
}

// CreateRenderer implements [fyne.Widget].
func (f *Field) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewVBox(f.Entry, f.problem))
}
