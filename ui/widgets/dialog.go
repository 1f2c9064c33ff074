package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// NewDialog returns a dialog for [ShowDialog], with a button that only closes it,
// and then the verbs. A verb closes it too, before it acts.
func NewDialog(
	window fyne.Window, title, dismiss string, content fyne.CanvasObject, verbs ...*Button,
) *dialog.CustomDialog {
	box := dialog.NewCustomWithoutButtons(title, content, window)
	cancel := PlainButton(dismiss, box.Hide)
	if len(verbs) == 0 {
		cancel.AsPrimary()
	}
	buttons := []fyne.CanvasObject{cancel}
	for _, verb := range verbs {
		act := verb.OnTapped
		verb.OnTapped = func() {
			box.Hide()
			act()
		}
		buttons = append(buttons, verb)
	}
	box.SetButtons(buttons)
	return box
}

// ShowForm asks for some values, and calls confirmed if the user accepts them.
// The verb is disabled while an entry's Validator objects.
func ShowForm(window fyne.Window, title, verb string, width float32, confirmed func(), items ...*widget.FormItem) {
	for _, item := range items {
		if entry, ok := item.Widget.(*Entry); ok && entry.Validator != nil {
			entry.AlwaysShowValidationError = true // or Fyne keeps quiet while it has the focus
		}
	}
	form, confirm := widget.NewForm(items...), PlainButton(verb, confirmed).AsPrimary()
	review := func(err error) { SetEnabled(confirm, err == nil) }
	review(form.Validate())
	form.SetOnValidationChanged(review)
	box := NewDialog(window, title, "Cancel", form, confirm)
	box.Resize(fyne.NewSize(width, 0))
	ShowDialog(window, box)
}

// ShowDialog shows a dialog with the focus in its first entry. Escape dismisses
// it, and Return presses its blue button. When it closes the focus is where it was.
func ShowDialog(window fyne.Window, box dialog.Dialog) {
	canvas := window.Canvas()
	beneath := canvas.OnTypedKey()
	box.Show()
	overlay, content := canvas.Overlays().Top(), front(canvas)
	canvas.SetOnTypedKey(func(key *fyne.KeyEvent) {
		switch {
		case canvas.Overlays().Top() != overlay:
			if canvas.Overlays().Top() == nil {
				canvas.SetOnTypedKey(beneath)
			}
			if beneath != nil {
				beneath(key)
			}
		case key.Name == fyne.KeyEscape:
			box.Dismiss()
		case isReturn(key):
			pressPrimary(content)
		}
	})
	if keyboard, ok := canvas.(desktop.Canvas); ok {
		keyboard.SetOnKeyUp(shutMenuBehindDialog)
	}
	for _, o := range visibleIn(content) {
		if entry, ok := o.(Typable); ok && enabled(o) {
			FocusEntry(window, entry)
			return
		}
	}
}

// DismissDialog cancels the dialog in front, whatever has the focus.
func DismissDialog() { passOn(&fyne.KeyEvent{Name: fyne.KeyEscape}) }

// Typable is any entry: Fyne's, or one that extends it.
type Typable interface {
	fyne.Focusable
	fyne.Shortcutable
	SelectedText() string
	AcceptsTab() bool
}

// FocusEntry gives an entry of a new dialog the focus, with a single line selected
// for typing over. It waits for the key that opened the dialog to be done with,
// or else Fyne would go on to type the Space that pressed a button.
func FocusEntry(window fyne.Window, entry Typable) {
	overlay := window.Canvas().Overlays().Top()
	fyne.Do(func() {
		if window.Canvas().Overlays().Top() != overlay {
			return
		}
		window.Canvas().Focus(entry)
		if !entry.AcceptsTab() {
			entry.TypedShortcut(&fyne.ShortcutSelectAll{})
		}
	})
}

func enabled(o fyne.CanvasObject) bool {
	control, ok := o.(fyne.Disableable)
	return !ok || !control.Disabled()
}

func pressPrimary(content fyne.CanvasObject) {
	for _, o := range visibleIn(content) {
		button, ok := o.(*widget.Button)
		if ours, isOurs := o.(*Button); isOurs {
			button, ok = &ours.Button, true
		}
		if ok && button.Importance == widget.HighImportance && !button.Disabled() {
			button.OnTapped()
			return
		}
	}
}
