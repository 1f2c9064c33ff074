package requests

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/ui/widgets"
)

// longestEditable is the most text that an entry holds without freezing.
const longestEditable = 16 << 10

// mostRows is how far a field grows for a text of many lines, such as a browser's headers.
const mostRows = 6

// textField is a field for a part of a request. What is too long to edit, or is
// not text, is kept aside and given back whole until something else is typed.
type textField struct {
	*widgets.Field
	placeholder string
	rows        int // the fewest that it shows; 0 for a single line
	aside       string
}

func newTextField(placeholder string, check func(string) error) *textField {
	f := &textField{placeholder: placeholder}
	f.Field = widgets.NewField("", func(typed string) error { return check(cmp.Or(typed, f.aside)) })
	return f
}

func (f *textField) multiLine(rows int) *textField {
	f.Entry.MultiLine, f.Entry.TextStyle.Monospace, f.Entry.Wrapping = true, true, fyne.TextWrapWord
	f.rows = rows
	f.Entry.SetMinRowsVisible(rows)
	return f
}

func (f *textField) set(text string) {
	f.aside, f.Entry.PlaceHolder = "", f.placeholder
	if len(text) > longestEditable || !utf8.ValidString(text) {
		f.aside, text = text, ""
		f.Entry.PlaceHolder = "Too long to edit here, or not text; it is sent as it was."
	}
	if f.rows > 0 {
		f.Entry.SetMinRowsVisible(max(f.rows, min(strings.Count(text, "\n")+1, mostRows)))
	}
	f.SetText(text)
}

// plain returns the text to send.
func (f *textField) plain() string { return cmp.Or(f.Text(), f.aside) }
