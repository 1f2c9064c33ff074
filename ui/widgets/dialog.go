package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"
)

// ShowDialog shows a dialog that Escape dismisses. Fyne hands a key to the
// focused control alone, so while one has the focus it takes [DismissDialog].
func ShowDialog(window fyne.Window, box dialog.Dialog) {
	canvas := window.Canvas()
	var beneath func(*fyne.KeyEvent)
	if canvas.Overlays().Top() != nil {
		beneath = canvas.OnTypedKey()
	}
	box.Show()
	overlay := canvas.Overlays().Top()
	canvas.SetOnTypedKey(func(key *fyne.KeyEvent) {
		if key.Name == fyne.KeyEscape && canvas.Overlays().Top() == overlay {
			box.Dismiss()
		} else if beneath != nil {
			beneath(key)
		}
	})
}

// DismissDialog cancels the dialog in front, whatever has the focus.
func DismissDialog(window fyne.Window) {
	if typed := window.Canvas().OnTypedKey(); typed != nil {
		typed(&fyne.KeyEvent{Name: fyne.KeyEscape})
	}
}

// FocusEntry gives a new dialog's entry the focus. If Space pressed the button
// that opened the dialog, Fyne goes on to type that space; it is taken back.
func FocusEntry(window fyne.Window, entry *widget.Entry) {
	before, changed := entry.Text, entry.OnChanged
	entry.OnChanged = func(text string) {
		entry.OnChanged = changed
		if text == " " || text == " "+before {
			entry.SetText(before)
		} else if changed != nil {
			changed(text)
		}
	}
	window.Canvas().Focus(entry)
}
