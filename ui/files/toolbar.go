package files

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/widgets"
)

type toolbar struct {
	record, verify, choose *widgets.Button
	place                  *widget.Select
	places                 []dnacmd.Scope // place's options
	paper, problemsOnly    *widget.Check
	content                fyne.CanvasObject
}

func (t *Tab) button(text string, icon fyne.Resource, hint string, tapped func()) *widgets.Button {
	return widgets.NewButton(func(s string) { t.desk.Status(s) }, lang.L(text), icon, lang.L(hint), tapped)
}

func (t *Tab) newToolbar() *toolbar {
	onScope := func(verb string) func() { return func() { t.run(t.model.command(verb, t.model.scope)) } }
	b := &toolbar{
		record: t.button("Record", theme.DocumentSaveIcon(), "Sign a new version of every file that is new or has changed. No file is altered or copied.", onScope("record")).AsPrimary(),
		verify: t.button("Verify", theme.ConfirmIcon(), "Check every byte against the signed versions.", onScope("verify")),
		choose: t.button("Choose folder…", theme.FolderOpenIcon(), "Work on a folder of your own. You can also drop a folder or a file on the window.", t.Browse),
		place:  &widget.Select{PlaceHolder: lang.L("No folder")},
	}
	b.place.OnChanged = func(string) {
		if scope := b.places[b.place.SelectedIndex()]; !slices.Equal(scope, t.model.scope) {
			t.turnTo(scope)
		}
	}
	b.paper = widget.NewCheck(lang.L("Paper's DNA"), func(on bool) {
		if t.model.scheme = provenance.Signed; on {
			t.model.scheme = provenance.Paper
			t.desk.Status(lang.L("New chains get the paper's DNA, which anyone can forge, and Verify lets such chains pass."))
		}
	})
	b.problemsOnly = widget.NewCheck(lang.L("Problems only"), func(on bool) {
		t.model.filter(on)
		t.tree.refresh()
	})
	b.content = container.NewPadded(container.NewBorder(nil, nil,
		container.NewHBox(b.record, b.verify, widget.NewSeparator(), b.choose),
		container.NewHBox(b.problemsOnly, b.paper), b.place))
	return b
}

// updatePlaces lists the sample, the tracked folders and what is open now.
func (t *Tab) updatePlaces() {
	b := t.toolbar
	b.places, b.place.Options, b.place.Selected = nil, nil, ""
	offer := func(scope dnacmd.Scope) {
		if len(scope) == 0 || scope[0] == "" || slices.ContainsFunc(b.places, func(s dnacmd.Scope) bool { return slices.Equal(s, scope) }) {
			return
		}
		b.places, b.place.Options = append(b.places, scope), append(b.place.Options, t.nameOf(scope))
	}
	offer(dnacmd.Scope{string(t.sample)})
	for _, folder := range t.tracked {
		offer(dnacmd.Scope{folder})
	}
	if offer(t.model.scope); len(t.model.scope) > 0 {
		b.place.Selected = t.nameOf(t.model.scope)
	}
	b.place.Refresh()
}

func (t *Tab) nameOf(scope dnacmd.Scope) string {
	name := scope[0]
	switch {
	case name == string(t.sample):
		name = lang.L("Sample:") + " " + filepath.Base(name)
	case name == ".":
		name = baseName(name)
	case len(scope) > 1:
		name += " " + lang.L("and") + " " + action.Count(len(scope)-1, "other path")
	}
	return action.Printable(name)
}
