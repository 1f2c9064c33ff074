package editor

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/ui/widgets"
)

func controlAnd(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

// EditItems implements [desk.Extender].
func (e *Editor) EditItems() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		{Label: "Find a node…", Action: e.search, Shortcut: controlAnd(fyne.KeyF)},
		{Label: "Select all", Action: e.selectAll, Shortcut: &fyne.ShortcutSelectAll{}},
		{Label: "Duplicate the selection", Action: e.duplicateSelected, Shortcut: controlAnd(fyne.KeyD)},
	}
}

// menu has what is too rare for a button of its own.
func (e *Editor) menu() *fyne.Menu {
	samples := fyne.NewMenu("")
	for _, name := range assets.Samples() {
		samples.Items = append(samples.Items, fyne.NewMenuItem(name, func() { e.Open(netcmd.SamplePrefix + name) }))
	}
	radio := []*fyne.MenuItem{fyne.NewMenuItem("Radio mode: link by range…", e.askRange)}
	if reach := radioRange(e.Graph()); reach > 0 {
		radio[0].Label, radio[0].Checked = fmt.Sprintf("Radio mode: range %g…", reach), true
		radio = append(radio, fyne.NewMenuItem("Leave radio mode, keeping the links", func() { e.useRange(0) }))
	}
	if g := e.Graph(); g.Placed() < g.Len() {
		keep := func() { e.place(e.doc.do, keepSketch(e.Graph())) }
		radio = append(radio, fyne.NewMenuItem("Keep the made-up positions", keep))
	}
	return fyne.NewMenu("", slices.Concat([]*fyne.MenuItem{
		fyne.NewMenuItem("Generate a network…", e.askGenerator),
		{Label: "Open a sample", ChildMenu: samples},
		fyne.NewMenuItem("Join ratings from a CSV file…", func() { e.desk.ChooseFile([]string{".csv", ".tsv", ".txt"}, e.joinRatings) }),
		{Label: "Export", ChildMenu: e.exportMenu()},
		fyne.NewMenuItemSeparator(),
	}, e.EditItems(), []*fyne.MenuItem{
		fyne.NewMenuItem("Delete the selection", e.deleteSelected),
		fyne.NewMenuItemSeparator(),
	}, radio)...)
}

type exportFormat struct{ name, extension string }

func exportFormats() []exportFormat {
	return []exportFormat{
		{"GraphML", nativeExtension}, {"GEXF", ".gexf"}, {"DOT", ".dot"}, {"CSV of links", ".csv"},
		{"Node-link JSON", ".json"}, {"PNG picture", ".png"}, {"SVG picture", ".svg"},
	}
}

func (e *Editor) exportMenu() *fyne.Menu {
	menu := fyne.NewMenu("")
	for _, f := range exportFormats() {
		menu.Items = append(menu.Items, fyne.NewMenuItem(f.name+"…", func() { e.export(f.extension) }))
	}
	return menu
}

func (e *Editor) showMenu(under fyne.CanvasObject) {
	e.canvas.Focus() // for the keys to reach it once the menu closes
	widget.ShowPopUpMenuAtRelativePosition(widgets.SpellKeys(e.menu()), e.desk.Window.Canvas(), fyne.NewPos(0, under.Size().Height), under)
}
