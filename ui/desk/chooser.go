package desk

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/ui/widgets"
)

// chooser asks for a file or a folder. It stands in for Fyne's dialog, which
// takes no typed path and whose controls swallow Escape.
type chooser struct {
	desk      *Desk
	lists     func(name string) bool // which files are shown; nil when a folder is wanted
	chosen    func(path string)
	chosenAll func(paths []string) // nil unless several files may be chosen

	folder  string
	items   []folderItem // of the folder
	shown   []folderItem // those that match what is typed
	reading Latest

	box         *dialog.CustomDialog
	where, note *widget.Label
	typed       *widgets.Entry
	list        *widgets.List
	up, all     *widgets.Button
}

type folderItem struct {
	name     string
	isFolder bool
}

// ChooseFile asks for a file to read. If extensions (".json") are given, only such files are listed.
func (d *Desk) ChooseFile(extensions []string, chosen func(path string)) {
	lists := func(name string) bool {
		return len(extensions) == 0 || slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
	}
	(&chooser{desk: d, lists: lists, chosen: chosen}).show("Open a file", "Open")
}

// ChooseFiles asks for a file of any name, or for all those whose names hold what is typed.
func (d *Desk) ChooseFiles(chosen func(paths []string)) {
	c := &chooser{desk: d, lists: func(string) bool { return true }, chosenAll: chosen}
	c.chosen = func(path string) { chosen([]string{path}) }
	c.show("Open a file, or several", "Open")
}

// ChooseFolder asks for a folder.
func (d *Desk) ChooseFolder(chosen func(path string)) {
	(&chooser{desk: d, chosen: chosen}).show("Choose a folder", "Choose this folder")
}

func (c *chooser) show(title, verb string) {
	d := c.desk
	if d.InLesson() {
		d.Fail(errors.New("a lesson works only on its own files; close it to use yours"))
		return
	}
	c.box = dialog.NewCustomWithoutButtons(title, c.build(), d.Window)
	buttons := []fyne.CanvasObject{widgets.PlainButton("Cancel", c.box.Hide)}
	c.all = widgets.PlainButton("Open all that match", c.takeAll)
	if c.chosenAll != nil {
		buttons = append(buttons, c.all)
	}
	c.box.SetButtons(append(buttons, widgets.PlainButton(verb, c.confirm).AsPrimary()))
	c.box.SetOnClosed(c.reading.Abandon)
	c.box.Resize(fyne.NewSize(dialogWidth(), d.Window.Canvas().Size().Height*0.85))
	widgets.ShowDialog(d.Window, c.box)
	c.enter(d.lastFolder())
}

func (c *chooser) build() fyne.CanvasObject {
	c.where, c.note = &widget.Label{Wrapping: fyne.TextWrapBreak}, &widget.Label{Truncation: fyne.TextTruncateEllipsis}
	c.typed = widgets.NewEntry("")
	c.typed.PlaceHolder, c.typed.OnChanged = "Type a path, or part of a name", func(string) { c.narrow() }
	c.list = widgets.NewList(func() int { return len(c.shown) },
		func() fyne.CanvasObject {
			return container.NewBorder(nil, nil, widget.NewIcon(nil), nil,
				&widget.Label{Truncation: fyne.TextTruncateEllipsis})
		},
		func(i widget.ListItemID, row fyne.CanvasObject) {
			parts, icon := row.(*fyne.Container).Objects, theme.FileIcon()
			if c.shown[i].isFolder {
				icon = theme.FolderIcon()
			}
			parts[0].(*widget.Label).SetText(view.Printable(c.shown[i].name))
			parts[1].(*widget.Icon).SetResource(icon)
		})
	c.list.OnSelected = func(i widget.ListItemID) {
		c.list.Unselect(i)
		c.take(c.shown[i])
	}
	c.up = widgets.PlainButton("Up", func() { c.enter(filepath.Dir(c.folder)) })
	c.up.Icon = theme.MoveUpIcon()
	head := container.NewVBox(container.NewBorder(nil, nil, container.NewCenter(c.up), nil, c.where), c.typed)
	return widgets.Between(head, c.list, c.note)
}

// enter shows a folder. It is read in the background, since it may be huge or far away.
func (c *chooser) enter(folder string) {
	c.folder, c.items = folder, nil
	c.where.SetText(view.Printable(folder))
	c.typed.SetText("")
	c.narrow()
	c.note.SetText("")
	parent, top := filepath.Dir(folder), c.desk.TopFolder
	widgets.SetEnabled(c.up, parent != folder && (top == "" || files.Within(top, parent)))
	var items []folderItem
	var failure error // shown here, and not in a second dialog
	wanted := c.reading.Begin()
	c.reading.Job = c.desk.Work("Reading the folder", func(_ context.Context, env *action.Env) error {
		items, failure = readFolder(env.Files, folder, c.lists)
		return nil
	}, func(error) {
		if !wanted() {
			return
		}
		c.items = items
		c.narrow()
		if failure != nil {
			c.note.SetText(view.Printable(view.Explain(failure, view.Window)))
		}
	})
}

// readFolder returns the subfolders, and then the files that lists accepts.
func readFolder(sys files.System, folder string, lists func(name string) bool) ([]folderItem, error) {
	file, err := files.Open(sys, folder)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	entries, err := file.ReadDir(-1)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int {
		return cmp.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name()))
	})
	var folders, plain []folderItem
	for _, entry := range entries {
		isFolder := entry.IsDir()
		if entry.Type()&fs.ModeSymlink != 0 {
			target, err := sys.Stat(filepath.Join(folder, entry.Name()))
			isFolder = err == nil && target.IsDir()
		}
		if isFolder {
			folders = append(folders, folderItem{entry.Name(), true})
		} else if lists != nil && lists(entry.Name()) {
			plain = append(plain, folderItem{entry.Name(), false})
		}
	}
	return append(folders, plain...), err
}

// narrow lists the names that hold what is typed. Hidden ones wait for a typed dot.
func (c *chooser) narrow() {
	part := strings.ToLower(strings.TrimSpace(c.typed.Text))
	c.shown = slices.DeleteFunc(slices.Clone(c.items), func(item folderItem) bool {
		return !strings.Contains(strings.ToLower(item.name), part) ||
			item.name[0] == '.' && !strings.HasPrefix(part, ".")
	})
	c.list.Refresh()
	c.list.Highlight(0)
	widgets.SetEnabled(c.all, part != "" && len(c.shownFiles()) > 1)
	c.note.SetText("")
	if len(c.shown) == 0 && part == "" && c.lists != nil {
		c.note.SetText("This folder has no file of the kind that is wanted.")
	}
}

// confirm takes the path that is typed, or else the one name that matches it.
func (c *chooser) confirm() {
	path := inFolder(c.folder, c.typed.Text)
	switch info, err := c.desk.Env.Files.Stat(path); {
	case err != nil && len(c.shown) == 1:
		c.take(c.shown[0])
	case err != nil:
		c.note.SetText("Nothing has that name: " + view.Printable(path))
	case c.lists == nil && info.IsDir():
		c.finish(path, path)
	case c.lists == nil:
		c.note.SetText("That is a file. Choose a folder.")
	case !info.IsDir():
		c.finish(path, filepath.Dir(path))
	case path == c.folder:
		c.note.SetText("Choose a file from the list, or type its name.")
	default:
		c.enter(path)
	}
}

func (c *chooser) take(item folderItem) {
	if path := filepath.Join(c.folder, item.name); item.isFolder {
		c.enter(path)
	} else {
		c.finish(path, c.folder)
	}
}

func (c *chooser) shownFiles() (paths []string) {
	for _, item := range c.shown {
		if !item.isFolder {
			paths = append(paths, filepath.Join(c.folder, item.name))
		}
	}
	return paths
}

func (c *chooser) takeAll() {
	c.close(c.folder)
	c.chosenAll(c.shownFiles())
}

func (c *chooser) finish(path, folder string) {
	c.close(folder)
	c.chosen(path)
}

// close ends the dialog, and notes the folder in which the next one starts.
func (c *chooser) close(folder string) {
	c.desk.Prefs.SetString(lastFolderKey, folder)
	c.box.Hide()
}

// inFolder returns the path that a user means by text: it may be relative to
// folder, start with ~, or have the quotes that Windows copies with a path.
func inFolder(folder, text string) string {
	path := strings.Trim(strings.TrimSpace(text), `"`)
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(path)+"/", "~/") {
		return filepath.Join(home, path[1:])
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}
