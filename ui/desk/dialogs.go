package desk

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

const (
	lastFolderKey = "desk.folder"
	dialogWidth   = 560
)

func (d *Desk) showError(err error) {
	box := widgets.NewDialog(d.Window, lang.L("That did not work"), lang.L("OK"), paragraph(err.Error()))
	box.SetIcon(theme.ErrorIcon())
	widgets.ShowDialog(d.Window, box)
}

// paragraph wraps a message at the width of a dialog.
func paragraph(text string) fyne.CanvasObject {
	label := widgets.Paragraph(widgets.Excerpt(text, 900))
	label.Resize(fyne.NewSize(dialogWidth, 0))
	return container.NewGridWrap(fyne.NewSize(dialogWidth, label.MinSize().Height), label)
}

// Ask puts a question, with verb on the button that says yes. The focus starts
// on Cancel, so that a Return too many from the dialog before loses nothing.
func (d *Desk) Ask(question, verb string, answer func(yes bool)) {
	box, yes := dialog.NewCustomWithoutButtons(lang.L("Are you sure?"), paragraph(question), d.Window), false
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
		paragraph(lang.L("Changes that you do not save will be lost.")),
		widgets.PlainButton(lang.L("Discard"), func() { editor.Discard(); then() }),
		widgets.PlainButton(lang.L("Save"), func() { editor.Save(then) }).AsPrimary()))
}

// ChooseFile asks for a file to read, with one of the extensions (".json") if any are given.
func (d *Desk) ChooseFile(extensions []string, chosen func(path string)) {
	box := dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if err != nil {
			d.Fail(err)
		} else if file != nil {
			_ = file.Close() // only its name is wanted
			path := filepath.FromSlash(file.URI().Path())
			d.Prefs.SetString(lastFolderKey, filepath.Dir(path))
			chosen(path)
		}
	}, d.Window)
	if len(extensions) > 0 {
		box.SetFilter(storage.NewExtensionFileFilter(extensions))
	}
	d.browse(box)
}

// ChooseFolder asks for a folder.
func (d *Desk) ChooseFolder(chosen func(path string)) {
	d.browse(dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		if err != nil {
			d.Fail(err)
		} else if folder != nil {
			path := filepath.FromSlash(folder.Path())
			d.Prefs.SetString(lastFolderKey, path)
			chosen(path)
		}
	}, d.Window))
}

func (d *Desk) browse(box *dialog.FileDialog) {
	if d.InLesson() {
		d.Fail(errors.New(lang.L("A lesson works only on its own files. Close it to use yours.")))
		return
	}
	if folder, err := storage.ListerForURI(storage.NewFileURI(d.lastFolder())); err == nil {
		box.SetLocation(folder)
	}
	box.SetView(dialog.ListView)
	widgets.ShowDialog(d.Window, box)
	size := d.Window.Canvas().Size()
	box.Resize(fyne.NewSize(size.Width*0.7, size.Height*0.85))
}

func (d *Desk) lastFolder() string {
	if d.InLesson() {
		return "."
	}
	working, _ := filepath.Abs(".")
	return d.Prefs.StringWithFallback(lastFolderKey, working)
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
	widgets.ShowForm(d.Window, title, lang.L("Save"), dialogWidth, func() {
		path := name.Text
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder.Text, path)
		}
		if filepath.Ext(path) == "" {
			path += filepath.Ext(suggested)
		}
		d.Prefs.SetString(lastFolderKey, filepath.Dir(path))
		d.confirmReplace(path, chosen)
	}, widget.NewFormItem(lang.L("Name"), name), widget.NewFormItem(lang.L("Folder"), container.NewBorder(nil, nil, nil, browse, folder)))
}

func (d *Desk) confirmReplace(path string, chosen func(path string)) {
	if _, err := d.Env.Files.Lstat(path); err != nil {
		chosen(path)
		return
	}
	d.Ask(path+" "+lang.L("exists already."), lang.L("Replace"), func(yes bool) {
		if yes {
			chosen(path)
		}
	})
}
