package desk

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// passphraseFromJob is [action.Env.Passphrase] in the window. Cancel stops the job.
func (d *Desk) passphraseFromJob(ctx context.Context, isNew bool) (string, error) {
	answer := make(chan string, 1)
	d.Do(func() { d.askForPassphrase(isNew, func(passphrase string) { answer <- passphrase }) })
	select {
	case passphrase := <-answer:
		if passphrase == "" {
			return "", context.Canceled
		}
		return passphrase, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// askForPassphrase answers with the empty string if the user cancels.
func (d *Desk) askForPassphrase(isNew bool, answer func(passphrase string)) {
	first, second := widgets.NewEntry(""), widgets.NewEntry("")
	first.Password, second.Password = true, true
	form := widget.NewForm(widget.NewFormItem("Passphrase", first))
	title, verb, about := "Open the backup", "Restore", "Type the passphrase that this backup was made with."
	if isNew {
		title, verb = "Encrypt the backup", "Back up"
		about = "It holds your private keys. Nobody can open it without this passphrase, so keep that somewhere safe."
		form.Append("The same again", second)
	}
	mismatch := &widget.Label{Importance: widget.DangerImportance}
	box := dialog.NewCustomWithoutButtons(title, container.NewVBox(d.paragraph(about), form, mismatch), d.Window)
	var accepted string
	confirm := widgets.PlainButton(verb, func() {
		accepted = first.Text
		box.Hide()
	}).AsPrimary()
	review := func(string) {
		widgets.SetEnabled(confirm, first.Text != "" && (!isNew || second.Text == first.Text))
		mismatch.SetText("")
		if !strings.HasPrefix(first.Text, second.Text) {
			mismatch.SetText("The two differ.")
		}
	}
	first.OnChanged, second.OnChanged = review, review
	review("")
	if isNew {
		first.OnSubmitted = func(string) { d.Window.Canvas().Focus(second) }
	}
	box.SetButtons([]fyne.CanvasObject{widgets.PlainButton("Cancel", box.Hide), confirm})
	box.SetOnClosed(func() { answer(accepted) })
	widgets.ShowDialog(d.Window, box)
}
