package desk

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

const lastFolderKey = "desk.folder"

// dialogWidth grows with the text, as in presentation mode.
func dialogWidth() float32 { return 44 * theme.TextSize() }

func (d *Desk) showError(err error) {
	d.Tell(lang.L("That did not work"), widgets.Excerpt(err.Error(), 900))
}

// Tell shows a message of any length.
func (d *Desk) Tell(title, text string) {
	widgets.ShowDialog(d.Window, widgets.NewDialog(d.Window, title, lang.L("OK"), d.paragraph(text)))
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
	box, yes := dialog.NewCustomWithoutButtons(lang.L("Are you sure?"), d.paragraph(widgets.Excerpt(question, 900)), d.Window), false
	cancel := widgets.PlainButton(lang.L("Cancel"), box.Hide)
	box.SetButtons([]fyne.CanvasObject{cancel, widgets.PlainButton(verb, func() { yes = true; box.Hide() }).AsPrimary()})
	box.SetOnClosed(func() { answer(yes) })
	widgets.ShowDialog(d.Window, box)
	d.Window.Canvas().Focus(cancel)
}

func (d *Desk) askFromJob(ctx context.Context, question string) bool {
	answer := make(chan bool, 1)
	d.Do(func() { d.Ask(question, lang.L("Go on"), func(yes bool) { answer <- yes }) })
	select {
	case yes := <-answer:
		return yes
	case <-ctx.Done():
		return false
	}
}

// AskToSave calls then once nothing of the editor's would be lost: at once, or
// after the user has saved or chosen to discard.
func (d *Desk) AskToSave(editor Editor, then func()) {
	if !editor.Unsaved() {
		then()
		return
	}
	widgets.ShowDialog(d.Window, widgets.NewDialog(d.Window, lang.L("Save your changes?"), lang.L("Cancel"),
		d.paragraph(fmt.Sprintf(lang.L("Your changes to %s will be lost unless you save them."), widgets.Excerpt(editor.DocumentName(), 200))),
		widgets.PlainButton(lang.L("Discard"), func() { editor.Discard(); then() }),
		widgets.PlainButton(lang.L("Save"), func() { editor.Save(then) }).AsPrimary()))
}

// lastFolder is where the user last chose a file, if that still exists, or else the working folder.
func (d *Desk) lastFolder() string {
	if d.InLesson() {
		return "."
	}
	last := d.Prefs.String(lastFolderKey)
	if info, err := d.Env.Files.Stat(last); err != nil || !info.IsDir() {
		last, _ = filepath.Abs(".")
	}
	return last
}

// ChooseTarget asks where to save a file, and asks again before one would be
// replaced; the caller may then overwrite. It stands in for Fyne's save dialog,
// which empties the chosen file before anything is written.
func (d *Desk) ChooseTarget(title, suggested string, chosen func(path string)) {
	folder, name := widgets.NewEntry(d.lastFolder()), widgets.NewEntry(suggested)
	name.Validator = func(s string) error {
		if strings.TrimSpace(s) == "" {
			return errors.New(lang.L("give the file a name"))
		}
		return nil
	}
	browse := widgets.PlainButton("", func() { d.ChooseFolder(folder.SetText) })
	browse.Icon = theme.FolderOpenIcon()
	widgets.ShowForm(d.Window, title, lang.L("Save"), dialogWidth(), func() {
		path := inFolder(inFolder(d.lastFolder(), folder.Text), name.Text)
		if filepath.Ext(path) == "" {
			path += filepath.Ext(suggested)
		}
		d.Prefs.SetString(lastFolderKey, filepath.Dir(path))
		d.confirmReplace(path, chosen, func() { d.ChooseTarget(title, filepath.Base(path), chosen) })
	}, widget.NewFormItem(lang.L("Name"), name), widget.NewFormItem(lang.L("Folder"), container.NewBorder(nil, nil, nil, browse, folder)))
}

func (d *Desk) confirmReplace(path string, chosen func(path string), declined func()) {
	if _, err := d.Env.Files.Lstat(path); err != nil {
		chosen(path)
		return
	}
	d.Ask(path+" "+lang.L("exists already."), lang.L("Replace"), func(yes bool) {
		if yes {
			chosen(path)
		} else {
			declined()
		}
	})
}
