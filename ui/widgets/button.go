package widgets

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Button explains itself in the status line when the pointer is over it or it
// has the focus, and says why when it is disabled.
type Button struct {
	widget.Button
	menuShutter
	Hint string

	status    func(string)
	whyNot    string
	explained bool // the status line has this button's words
	ring      ring
}

// NewButton returns a button that speaks through status. icon may be nil, and
// text empty.
func NewButton(status func(string), text string, icon fyne.Resource, hint string, tapped func()) *Button {
	b := &Button{Hint: hint, status: status}
	b.Text, b.Icon, b.OnTapped = text, icon, tapped
	b.ExtendBaseWidget(b)
	return b
}

// PlainButton returns a button whose text says it all, as in a dialog.
func PlainButton(text string, tapped func()) *Button {
	return NewButton(func(string) {}, text, nil, "", tapped)
}

// AsPrimary makes it the one primary button of its tab or dialog.
func (b *Button) AsPrimary() *Button {
	b.Importance = widget.HighImportance
	return b
}

// DisableBecause disables the button for a reason, or enables it if there is none.
func (b *Button) DisableBecause(reason string) {
	b.whyNot = reason
	SetEnabled(b, reason == "")
}

// Press does what a click does, but leaves the focus where it is: Fyne's own
// button drops it, and Tab would start again from the top.
func (b *Button) Press() {
	if b.Disabled() {
		b.explain()
		return
	}
	b.retract() // now, so that what the press has to say stays
	if b.OnTapped != nil {
		b.OnTapped()
	}
}

// Tapped implements [fyne.Tappable].
func (b *Button) Tapped(*fyne.PointEvent) { b.Press() }

// MouseIn implements [desktop.Hoverable].
func (b *Button) MouseIn(event *desktop.MouseEvent) {
	b.explain()
	b.Button.MouseIn(event)
}

// MouseOut implements [desktop.Hoverable].
func (b *Button) MouseOut() {
	b.retract()
	b.Button.MouseOut()
}

// FocusGained implements [fyne.Focusable].
func (b *Button) FocusGained() {
	b.explain()
	b.ring.show(true)
	b.Button.FocusGained()
	revealFocus()
}

// FocusLost implements [fyne.Focusable].
func (b *Button) FocusLost() {
	b.retract()
	b.ring.show(false)
	b.Button.FocusLost()
}

// TypedKey implements [fyne.Focusable]: Space and Return press the button.
func (b *Button) TypedKey(key *fyne.KeyEvent) {
	if b.Visible() && (key.Name == fyne.KeySpace || isReturn(key)) {
		b.Press()
	} else {
		passOn(key)
	}
}

// CreateRenderer implements [fyne.Widget].
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	return b.ring.around(restyle(b.Button.CreateRenderer(), func(parts []fyne.CanvasObject) {
		outline(parts[0], b.Importance == widget.MediumImportance ||
			b.Importance != widget.LowImportance && b.Disabled())
	}))
}

func (b *Button) explain() {
	if text := cmp.Or(b.whyNot, b.Hint); text != "" {
		b.status(text)
		b.explained = true
	}
}

func (b *Button) retract() {
	if b.explained {
		b.status("")
		b.explained = false
	}
}
