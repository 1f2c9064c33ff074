package files

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A picker lets the user choose paths, and guesses the likely ones.
type picker struct {
	desk        *desk.Desk
	model       *model
	lastSidecar string // or folder of them, that a command read or wrote
}

// A browser asks the user for a path.
type browser = func(chosen func(path string))

// field adds a path to a form. One within the open folder is shown and typed relative to it.
func (p *picker) field(f *form.Form, label string, value *string, browse browser) *form.Field {
	return p.add(f, label, value, form.Required(), browse)
}

// optionalField adds a path that may be left empty.
func (p *picker) optionalField(f *form.Form, label string, value *string, browse browser) *form.Field {
	return p.add(f, label, value, form.Optional(form.Required()).Like("Optional"), browse)
}

func (p *picker) add(f *form.Form, label string, value *string, text form.Kind[string], browse browser) *form.Field {
	kind := form.Kind[string]{
		Example: text.Example,
		Format:  func(path string) string { return relativeTo(p.model.root(), path) },
		Parse: func(typed string) (string, error) {
			typed, err := text.Parse(typed)
			return pathFrom(p.model.root(), typed), err
		},
	}
	var field *form.Field
	field = form.Path(f, label, value, kind, func(chosen func(string)) {
		browse(func(path string) {
			chosen(kind.Format(path))
			field.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd}) // so that a long path shows its name
			p.desk.Window.Canvas().Focus(field.Entry)               // from where Return submits the form
		})
	})
	return field
}

// relativeTo shortens a path that lies beneath root. [pathFrom] undoes it.
func relativeTo(root, path string) string {
	if short, err := filepath.Rel(root, path); err == nil && short != "." && filepath.IsLocal(short) {
		return short
	}
	return path
}

func pathFrom(root, typed string) string {
	if typed == "" || filepath.IsAbs(typed) || typed == root {
		return typed
	}
	return filepath.Join(root, typed)
}

func (p *picker) exists(path string) bool {
	_, err := p.desk.Env.Files.Lstat(path)
	return err == nil
}

func (p *picker) isFolder(path string) bool {
	info, err := p.desk.Env.Files.Lstat(path)
	return err == nil && info.IsDir()
}

// sidecarSuffix ends the name of a file's sidecar, or of a folder's folder of them.
func (p *picker) sidecarSuffix(path string) string {
	if p.isFolder(path) {
		return ".sidecars"
	}
	return provenance.SidecarSuffix
}

// likelySidecar looks for one of path's name: beside it, and in or beside the last one
// that was used. Failing that it returns the last, if that is of the right kind.
func (p *picker) likelySidecar(path string) string {
	last, own := p.lastSidecar, path+p.sidecarSuffix(path)
	places := []string{
		own, filepath.Join(last, relativeTo(p.model.root(), own)),
		filepath.Join(filepath.Dir(last), filepath.Base(own)),
	}
	if i := slices.IndexFunc(places, p.exists); i >= 0 {
		return places[i]
	}
	if p.isFolder(last) != p.isFolder(path) {
		return ""
	}
	return last
}

// file asks for any file, which in a lesson is one of the lesson's own.
func (p *picker) file(chosen func(path string)) {
	if p.desk.InLesson() {
		p.inLesson("The lesson's files", false, chosen)
		return
	}
	p.desk.ChooseFile(nil, chosen)
}

// folder is [picker.file] for a folder.
func (p *picker) folder(chosen func(path string)) {
	if p.desk.InLesson() {
		p.inLesson("The lesson's folders", true, chosen)
		return
	}
	p.desk.ChooseFolder(chosen)
}

func (p *picker) inLesson(title string, folders bool, chosen func(path string)) {
	paths, err := lessonPaths(p.desk.Env.Files, folders)
	if err != nil {
		p.desk.Fail(err)
		return
	}
	p.among(title, ".", paths, chosen)
}

// lessonPaths lists either the files or the folders of a lesson's sandbox.
func lessonPaths(sys files.System, folders bool) (paths []string, err error) {
	root, err := sys.OpenRoot(".")
	if err != nil {
		return nil, err
	}
	defer root.Close()
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() == folders {
			paths = append(paths, filepath.FromSlash(name))
		}
		return err
	})
	return paths, err
}

// recorded asks for one of the objects in the tree that have a version.
func (p *picker) recorded(chosen func(path string)) {
	var paths []string
	if p.model.tree != nil {
		p.model.tree.root.walk(func(o *object) bool {
			if o.version != nil {
				paths = append(paths, o.path)
			}
			return true
		})
	}
	p.among("Recorded files and folders", p.model.root(), paths, chosen)
}

// among shows paths beneath root in a list that typing narrows.
func (p *picker) among(title, root string, paths []string, chosen func(path string)) {
	matching := paths
	list := widgets.NewList(
		func() int { return len(matching) },
		func() fyne.CanvasObject { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} },
		func(i int, item fyne.CanvasObject) {
			name := relativeTo(root, matching[i])
			if name == root {
				name = baseName(root)
			}
			item.(*widget.Label).SetText(view.Printable(name))
		},
	)
	search := widgets.NewEntry("")
	box := widgets.NewDialog(p.desk.Window, title, "Cancel", container.NewBorder(search, nil, nil, nil, list))
	list.OnSelected = func(i int) {
		box.Hide()
		chosen(matching[i])
	}
	search.PlaceHolder = "Type part of a name"
	search.OnSubmitted = func(string) { list.Select(0) }
	search.OnChanged = func(part string) {
		part = strings.ToLower(part)
		matching = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
			return !strings.Contains(strings.ToLower(strings.TrimPrefix(path, root)), part)
		})
		list.Highlight(0)
		list.Refresh()
	}
	box.Resize(fyne.NewSize(36*theme.TextSize(), 0.7*p.desk.Window.Canvas().Size().Height))
	widgets.ShowDialog(p.desk.Window, box)
}
