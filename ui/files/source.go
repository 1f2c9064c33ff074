package files

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A source is the toolbar's list of folders, and the menu beside it that opens others.
type source struct {
	x       *explorer
	list    *widgets.Select
	scopes  []dnacmd.Scope // the list's options
	movedTo string         // as it was last given, for another try
	content fyne.CanvasObject
}

func newSource(x *explorer) *source {
	const buttonWidth = 2.4
	s := &source{x: x, list: widgets.NewSelect(nil, nil)}
	s.list.PlaceHolder = "No folder"
	s.list.OnChanged = func(string) {
		if scope := s.scopes[s.list.SelectedIndex()]; !slices.Equal(scope, x.model.scope) {
			x.openScope(scope)
		}
	}
	open := widgets.NewButton(func(text string) { x.desk.Status(text) }, "", theme.FolderOpenIcon(),
		"Open a folder or a file of your own, or re-attach one that has moved. You can also drop them on the window.",
		nil)
	open.OnTapped = func() {
		widget.ShowPopUpMenuAtRelativePosition(s.menu(), x.desk.Window.Canvas(), fyne.NewPos(0, open.Size().Height),
			open)
	}
	s.content = widgets.Columns([]float32{0, buttonWidth}, s.list, open)
	x.watch(s.update)
	return s
}

func (s *source) menu() *fyne.Menu {
	attach := fyne.NewMenuItem("Re-attach a moved folder…", s.askToAttach)
	attach.Disabled = s.x.runner.busy
	return fyne.NewMenu("",
		fyne.NewMenuItem("Open a folder…", s.x.Browse),
		fyne.NewMenuItem("Open a file…", func() { s.x.paths.file(s.x.Open) }),
		fyne.NewMenuItem("Add a file to what is open…", func() { s.x.paths.file(s.x.openBeside) }),
		fyne.NewMenuItemSeparator(), attach)
}

func (s *source) askToAttach() {
	x, f, attach := s.x, form.New(nil, ""), command.New[dnacmd.Attach]()
	attach.Old = x.model.root()
	if s.movedTo != attach.Old {
		attach.New = s.movedTo
	}
	x.paths.field(f, "It was at", &attach.Old, func(chosen func(string)) {
		x.paths.among("Tracked folders", "", x.tracked, chosen)
	})
	x.paths.field(f, "It is now at", &attach.New, x.paths.folder)
	form.Switch(f, "Even if it differs", &attach.Force)
	f.Ask(x.desk.Window, "Re-attach a moved folder", "Lets the history of a tracked folder follow it to its new place.",
		"Attach", func() {
			s.movedTo = attach.New
			run(x.runner, attach)
		})
}

// update lists the sample, the tracked folders and what is open now.
func (s *source) update() {
	scopes := []dnacmd.Scope{{s.x.samples.first()}}
	offer := func(scope dnacmd.Scope) {
		if !slices.ContainsFunc(scopes, func(other dnacmd.Scope) bool { return slices.Equal(other, scope) }) {
			scopes = append(scopes, scope)
		}
	}
	for _, folder := range s.x.tracked {
		offer(dnacmd.Scope{folder})
	}
	offer(s.x.model.scope)
	var names []string
	for _, scope := range scopes {
		names = append(names, s.nameOf(scope))
	}
	s.scopes = scopes
	if open := s.nameOf(s.x.model.scope); open != s.list.Selected || !slices.Equal(names, s.list.Options) {
		s.list.Options, s.list.Selected = names, open
		s.list.Refresh()
	}
}

func (s *source) nameOf(scope dnacmd.Scope) string {
	name := scope[0]
	switch {
	case name == ".":
		name = baseName(name)
	case s.x.samples.holds(name) && !s.x.desk.InLesson():
		name = "Sample: " + filepath.Base(name)
	case filepath.IsAbs(name):
		// The end of a long path is cut off, so the name comes first.
		name = filepath.Base(name) + "  (" + filepath.Dir(name) + ")"
	}
	if len(scope) > 1 {
		name += " and " + view.Count(len(scope)-1, "other path")
	}
	return view.Printable(name)
}
