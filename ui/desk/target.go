package desk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/widgets"
)

const lastFolderKey = "desk.folder"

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

// PathOf returns the path that the user means by what they have typed, such as ~/marks.
func (d *Desk) PathOf(typed string) string { return inFolder(d.lastFolder(), typed) }

// ChooseTarget asks where to save a file, and asks again before one would be
// replaced; the caller may then overwrite. It stands in for Fyne's save dialog,
// which empties the chosen file before anything is written.
//
// It never proposes a tracked folder, where the next Record would sign the file.
func (d *Desk) ChooseTarget(title, suggested string, chosen func(path string)) {
	folder := d.lastFolder()
	if d.InLesson() || !d.Env.Workspace.DB().Exists() { // there is no ledger to wait for
		d.askForTarget(title, folder, suggested, chosen)
		return
	}
	d.Work("Reading the ledger", func(ctx context.Context, env *action.Env) error {
		folder = untrackedFolder(ctx, env, folder)
		return ctx.Err()
	}, func(err error) {
		if err == nil {
			d.askForTarget(title, folder, suggested, chosen)
		}
	})
}

// Export asks for a file as [Desk.ChooseTarget] does, and fills it in the background.
func (d *Desk) Export(title, suggested string, write func(context.Context, io.Writer) error) {
	d.ChooseTarget(title, suggested, func(path string) {
		d.Work("Exporting", func(ctx context.Context, env *action.Env) error {
			options := files.SaveOptions{Overwrite: true}
			return files.Save(env.Files, path, options, func(w io.Writer) error { return write(ctx, w) })
		}, func(err error) {
			if err == nil {
				d.Status("Saved " + path)
			}
		})
	})
}

// FileName makes a name for a file of words that a user has typed, or of other if there are none.
func FileName(words, other, extension string) string {
	parts := strings.FieldsFunc(words, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`/\:*?"<>|.~`, r) })
	return fmt.Sprintf("%.60s%s", cmp.Or(strings.Join(parts, "-"), other), extension)
}

// untrackedFolder returns last, or else the folder above the tracked one, or else
// the home folder. It is empty if the user must choose, as when all are tracked.
func untrackedFolder(ctx context.Context, env *action.Env, last string) string {
	home, _ := os.UserHomeDir()
	for folder, tries := last, 3; folder != "" && tries > 0; tries-- {
		path, err := env.Files.Resolve(folder)
		if err != nil {
			return ""
		}
		tracked, err := env.TrackedFolders(ctx, path)
		if err != nil {
			return "" // a damaged ledger must not keep the user from saving
		}
		// Where only single files were recorded, the folders beneath are free.
		tracked = slices.DeleteFunc(tracked, func(f provenance.TrackedFolder) bool {
			return !f.Whole && f.Path != path
		})
		switch {
		case files.Within(env.Workspace.Dir(), path):
			folder = home
		case len(tracked) == 0:
			return folder
		case files.Within(filepath.Dir(tracked[0].Path), filepath.Dir(home)): // as / and /home, seldom writable
			folder = home
		default:
			folder = filepath.Dir(tracked[0].Path)
		}
	}
	return ""
}

func (d *Desk) askForTarget(title, proposed, suggested string, chosen func(path string)) {
	folder, name := widgets.NewEntry(proposed), widgets.NewEntry(suggested)
	name.Validator = func(s string) error {
		if strings.TrimSpace(s) == "" {
			return errors.New("give the file a name")
		}
		return nil
	}
	folder.PlaceHolder = "Choose a folder"
	browse := widgets.PlainButton("", func() { d.ChooseFolder(folder.SetText) })
	browse.Icon = theme.FolderOpenIcon()
	widgets.ShowForm(d.Window, title, "Save", dialogWidth(), func() {
		if strings.TrimSpace(folder.Text) == "" && !filepath.IsAbs(inFolder("", name.Text)) {
			d.ChooseFolder(func(picked string) { d.askForTarget(title, picked, name.Text, chosen) })
			return
		}
		path := inFolder(inFolder(cmp.Or(proposed, d.lastFolder()), folder.Text), name.Text)
		if filepath.Ext(path) == "" {
			path += filepath.Ext(suggested)
		}
		d.Prefs.SetString(lastFolderKey, filepath.Dir(path))
		d.confirmReplace(path, chosen, func() {
			d.askForTarget(title, filepath.Dir(path), filepath.Base(path), chosen)
		})
	}, widget.NewFormItem("Name", name),
		widget.NewFormItem("Folder", container.NewBorder(nil, nil, nil, browse, folder)))
}

func (d *Desk) confirmReplace(path string, chosen func(path string), declined func()) {
	if _, err := d.Env.Files.Lstat(path); err != nil {
		chosen(path)
		return
	}
	d.Ask(path+" exists already.", "Replace", func(yes bool) {
		if yes {
			chosen(path)
		} else {
			declined()
		}
	})
}
