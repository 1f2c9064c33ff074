package files

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/widgets"
)

type toolbar struct {
	record, verify, audit *widgets.Button
	commands              []*widgets.Button // all that start one, menus included
	place                 *widgets.Select
	places                []dnacmd.Scope // place's options
	paper, problemsOnly   *widgets.Check
	content               fyne.CanvasObject
}

func (t *Tab) button(text string, icon fyne.Resource, hint string, tapped func()) *widgets.Button {
	return widgets.NewButton(func(s string) { t.desk.Status(s) }, text, icon, hint, tapped)
}

// menuButton opens a menu that is made afresh at each click.
func (t *Tab) menuButton(text, hint string, items func() []*fyne.MenuItem) *widgets.Button {
	b := t.button(text, theme.MenuDropDownIcon(), hint, nil)
	b.IconPlacement, b.OnTapped = widget.ButtonIconTrailingText, func() {
		widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", items()...), t.desk.Window.Canvas(), fyne.NewPos(0, b.Size().Height), b)
	}
	return b
}

func (t *Tab) newToolbar() *toolbar {
	record := func() { t.run(t.model.command("record", t.model.toRecord())) }
	verify := func() { t.run(t.model.command("verify", t.model.scope)) }
	b := &toolbar{
		record: t.button("Record", theme.DocumentSaveIcon(), "Sign all that is new or has changed, or only the ticked rows. No file is altered or copied.", record).AsPrimary(),
		verify: t.button("Verify", theme.ConfirmIcon(), "Check every byte against the signed versions.", verify),
		audit:  t.button("Audit", theme.ListIcon(), "Score the selected file or folder, and list what to mend.", t.audit),
		place:  widgets.NewSelect(nil, nil),
	}
	b.commands = []*widgets.Button{
		b.record, b.verify, b.audit,
		t.menuButton("Check", "Verify against a sidecar, a receipt, or a partner's list or bag; test lineage.", t.checkMenu),
		t.menuButton("Derive", "Record a file with chosen parents, or extract a fragment.", t.deriveMenu),
		t.menuButton("Export", "Write a sidecar, a checksum list, PROV or a receipt.", t.exportMenu),
		t.button("Import…", nil, "Take in a partner's file with its sidecar, and go on with its chain.", t.askToImport),
		t.menuButton("Keys", "Trust a signer, share your key, back up and restore.", t.keysMenu),
	}
	b.place.PlaceHolder = "No folder"
	b.place.OnChanged = func(string) {
		if scope := b.places[b.place.SelectedIndex()]; !slices.Equal(scope, t.model.scope) {
			t.turnTo(scope)
		}
	}
	// It is not remembered, lest a real folder get a forgeable chain unawares.
	b.paper = widgets.NewCheck("Paper's DNA", func(on bool) {
		if t.model.scheme = provenance.Signed; on {
			t.model.scheme = provenance.Paper
			t.desk.Status("New chains get the paper's DNA, which anyone can forge, and Verify lets such chains pass.")
		}
	})
	b.problemsOnly = widgets.NewCheck("Problems only", func(on bool) {
		t.model.filter(on)
		t.tree.refresh()
	})
	left := container.NewHBox()
	for _, button := range b.commands {
		left.Add(button)
	}
	left.Add(widget.NewSeparator())
	left.Add(t.menuButton("Open", "Work on a folder or a file of your own. You can also drop them on the window.", t.openMenu))
	right := container.NewHBox(b.problemsOnly, b.paper)
	// Tab goes by the order of the objects, and NewBorder would put the middle first.
	b.content = container.NewPadded(container.New(layout.NewBorderLayout(nil, nil, left, right), left, b.place, right))
	return b
}

func item(label string, do func()) *fyne.MenuItem { return fyne.NewMenuItem(label, do) }

func (t *Tab) openMenu() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		item("A folder…", t.Browse),
		item("A file…", func() { t.chooseFile(t.Open) }),
		item("Another file, beside what is open…", func() { t.chooseFile(t.openBeside) }),
		fyne.NewMenuItemSeparator(),
		item("Re-attach a moved folder…", t.askToAttach),
	}
}

func (t *Tab) checkMenu() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		item("Verify against a sidecar…", t.askForSidecar),
		item("Verify against a receipt…", t.askForReceipt),
		item("Verify against a partner's list…", t.askForList),
		item("Verify a BagIt bag…", t.askForBag),
		item("Verify only what is due…", t.askWhatIsDue),
		fyne.NewMenuItemSeparator(),
		item("Test the lineage of two objects…", t.askForLineage),
	}
}

func (t *Tab) deriveMenu() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		item("Record with parents, or as a merge…", t.askForParents),
		item("Extract a fragment…", t.askToExtract),
	}
}

func (t *Tab) exportMenu() []*fyne.MenuItem {
	export := func(label string, format dnacmd.Format, suffix string) *fyne.MenuItem {
		return item(label, func() { t.askToExport(format, suffix) })
	}
	return []*fyne.MenuItem{
		export("Sidecar of the selection, to send with it…", dnacmd.FormatSidecar, provenance.SidecarSuffix),
		export("Checksum list, for sha256sum…", dnacmd.FormatSums, ".sha256"),
		export("PROV-JSON…", dnacmd.FormatProv, ".prov.json"),
		export("Receipt, to keep elsewhere…", dnacmd.FormatReceipt, ".receipt"),
	}
}

func (t *Tab) keysMenu() []*fyne.MenuItem {
	items := []*fyne.MenuItem{item("Trust a signer…", t.askToTrust), item("Share my key…", t.askToShareKey)}
	if t.desk.InLesson() {
		return items
	}
	return append(items, fyne.NewMenuItemSeparator(), item("Back up the workspace…", t.askToBackUp), item("Restore from a backup…", t.askToRestore))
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
	offer(dnacmd.Scope{t.samples.first()})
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
	case name == ".":
		name = baseName(name)
	case t.samples.holds(name) && !t.desk.InLesson():
		name = "Sample:" + " " + filepath.Base(name)
	case filepath.IsAbs(name):
		// The end of a long path is cut off, so the name comes first.
		name = filepath.Base(name) + "  (" + filepath.Dir(name) + ")"
	}
	if len(scope) > 1 {
		name += " " + "and" + " " + view.Count(len(scope)-1, "other path")
	}
	return view.Printable(name)
}
