package requests

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/ui/form"
)

const (
	longestEditable = 16 << 10 // an entry that holds more freezes
	mostRows        = 6        // that a field grows to for a text of many lines, such as a browser's headers
)

// A textField is a part of a request. What is too long to edit, or is not text,
// is kept aside and given back whole until something else is typed.
type textField struct {
	*form.Field
	example      string
	rows         int // the fewest that it shows; 0 for a single line
	typed, aside string
}

func newTextField(f *form.Form, label, example string, rows int, check func(string) error) *textField {
	t := &textField{example: example, rows: rows}
	t.Field = form.Entry(f, label, &t.typed, form.Text()).Unlabelled().Check(func() error { return check(t.text()) })
	t.Entry.TextStyle.Monospace = true
	if rows > 0 {
		t.Entry.MultiLine, t.Entry.Wrapping = true, fyne.TextWrapWord
	}
	return t
}

func (t *textField) set(text string) {
	t.typed, t.aside, t.Entry.PlaceHolder = text, "", t.example
	if len(text) > longestEditable || !utf8.ValidString(text) {
		t.typed, t.aside, t.Entry.PlaceHolder = "", text, "Too long to edit here, or not text; it is sent as it was."
	}
	if t.rows > 0 {
		t.Entry.SetMinRowsVisible(max(t.rows, min(strings.Count(t.typed, "\n")+1, mostRows)))
	}
	t.Show()
}

// text returns what is to be sent.
func (t *textField) text() string { return cmp.Or(t.typed, t.aside) }
