package desk

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// dialogWidth grows with the text, as in presentation mode.
func dialogWidth() float32 { return 44 * theme.TextSize() }

func (d *Desk) showError(err error) {
	d.Tell("That did not work", widgets.Excerpt(view.Explain(err, view.Window), 900))
}

// Tell shows a message of any length.
func (d *Desk) Tell(title, text string) {
	widgets.ShowDialog(d.Window, widgets.NewDialog(d.Window, title, "OK", d.paragraph(text)))
}

// paragraph wraps a message at the width of a dialog. It scrolls if the window is too low for it.
func (d *Desk) paragraph(text string) fyne.CanvasObject {
	label := widgets.Paragraph(text)
	label.ExtendBaseWidget(label) // or Resize would not wrap it
	label.Resize(fyne.NewSize(dialogWidth(), 0))
	pane := container.NewVScroll(label)
	pane.SetMinSize(fyne.NewSize(dialogWidth(), min(label.MinSize().Height, 0.65*d.Window.Canvas().Size().Height)))
	return pane
}

// Ask puts a question, with verb on the button that says yes. The focus starts
// on Cancel, so that a Return too many from the dialog before loses nothing.
func (d *Desk) Ask(question, verb string, answer func(yes bool)) {
	box := dialog.NewCustomWithoutButtons("Are you sure?", d.paragraph(widgets.Excerpt(question, 900)), d.Window)
	yes := false
	cancel := widgets.PlainButton("Cancel", box.Hide)
	confirm := widgets.PlainButton(verb, func() { yes = true; box.Hide() }).AsPrimary()
	box.SetButtons([]fyne.CanvasObject{cancel, confirm})
	box.SetOnClosed(func() { answer(yes) })
	widgets.ShowDialog(d.Window, box)
	d.Window.Canvas().Focus(cancel)
}

func (d *Desk) askFromJob(ctx context.Context, question string) bool {
	answer := make(chan bool, 1)
	d.Do(func() { d.Ask(question, "Go on", func(yes bool) { answer <- yes }) })
	select {
	case yes := <-answer:
		return yes
	case <-ctx.Done():
		return false
	}
}

// AskToSave calls then once nothing of the editor's would be lost: at once, or
// after the user has saved or chosen to discard.
func (d *Desk) AskToSave(editor Document, then func()) {
	if !editor.Unsaved() {
		then()
		return
	}
	warning := "Your changes to " + widgets.Excerpt(editor.DocumentName(), 200) + " will be lost unless you save them."
	widgets.ShowDialog(d.Window, widgets.NewDialog(d.Window, "Save your changes?", "Cancel", d.paragraph(warning),
		widgets.PlainButton("Discard", func() { editor.Discard(); then() }),
		widgets.PlainButton("Save", func() { editor.Save(then) }).AsPrimary()))
}
