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
	"github.com/trustbench/trustbench/ui/widgets"
)

// chooseFile asks for any file, which in a lesson is one of the lesson's own.
func (t *Tab) chooseFile(chosen func(path string)) {
	if t.desk.InLesson() {
		t.chooseInLesson("The lesson's files", false, chosen)
		return
	}
	t.desk.ChooseFile(nil, chosen)
}

// chooseFolder is [Tab.chooseFile] for a folder.
func (t *Tab) chooseFolder(chosen func(path string)) {
	if t.desk.InLesson() {
		t.chooseInLesson("The lesson's folders", true, chosen)
		return
	}
	t.desk.ChooseFolder(chosen)
}

func (t *Tab) chooseInLesson(title string, folders bool, chosen func(path string)) {
	paths, err := lessonPaths(t.desk.Env.Files, folders)
	if err != nil {
		t.desk.Fail(err)
		return
	}
	t.chooseAmong(title, ".", paths, chosen)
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

// chooseRecorded asks for one of the objects in the tree that have a version.
func (t *Tab) chooseRecorded(chosen func(path string)) {
	var paths []string
	if t.model.tree != nil {
		t.model.tree.root.walk(func(o *object) bool {
			if o.version != nil {
				paths = append(paths, o.path)
			}
			return true
		})
	}
	t.chooseAmong("Recorded files and folders", t.model.root(), paths, chosen)
}

// chooseAmong shows paths beneath root in a list that typing narrows.
func (t *Tab) chooseAmong(title, root string, paths []string, chosen func(path string)) {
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
	box := widgets.NewDialog(t.desk.Window, title, "Cancel", container.NewBorder(search, nil, nil, nil, list))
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
	box.Resize(fyne.NewSize(36*theme.TextSize(), 0.7*t.desk.Window.Canvas().Size().Height))
	widgets.ShowDialog(t.desk.Window, box)
}
