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
	Hint string

	status func(string)
	whyNot string
}

// NewButton returns a button that speaks through status. icon may be nil, and
// text empty.
func NewButton(status func(string), text string, icon fyne.Resource, hint string, tapped func()) *Button {
	b := &Button{Hint: hint, status: status}
	b.Text, b.Icon, b.OnTapped = text, icon, tapped
	b.ExtendBaseWidget(b)
	return b
}

// AsPrimary makes it the tab's one primary button.
func (b *Button) AsPrimary() *Button {
	b.Importance = widget.HighImportance
	return b
}

// DisableBecause disables the button for a reason, or enables it if there is none.
func (b *Button) DisableBecause(reason string) {
	b.whyNot = reason
	if reason == "" {
		b.Enable()
	} else {
		b.Disable()
	}
}

// Press does what a click does.
func (b *Button) Press() { b.Tapped(&fyne.PointEvent{}) }

// Tapped implements [fyne.Tappable].
func (b *Button) Tapped(event *fyne.PointEvent) {
	if b.Disabled() {
		b.explain()
	}
	b.Button.Tapped(event)
}

// MouseIn implements [desktop.Hoverable].
func (b *Button) MouseIn(event *desktop.MouseEvent) {
	b.explain()
	b.Button.MouseIn(event)
}

// FocusGained implements [fyne.Focusable].
func (b *Button) FocusGained() {
	b.explain()
	b.Button.FocusGained()
}

func (b *Button) explain() {
	if text := cmp.Or(b.whyNot, b.Hint); text != "" {
		b.status(text)
	}
}
