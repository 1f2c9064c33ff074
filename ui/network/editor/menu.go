package editor

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
)

func controlAnd(key fyne.KeyName) fyne.Shortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

// EditItems implements [desk.Extender].
func (e *Editor) EditItems() []*fyne.MenuItem {
	return []*fyne.MenuItem{
		{Label: "Find a node…", Action: e.commands.search, Shortcut: controlAnd(fyne.KeyF)},
		{Label: "Select all", Action: e.commands.selectAll, Shortcut: &fyne.ShortcutSelectAll{}},
		{Label: "Duplicate the selection", Action: e.commands.duplicateSelected, Shortcut: controlAnd(fyne.KeyD)},
	}
}

// menu has what is too rare for a button of its own.
func (c *commands) menu() *fyne.Menu {
	e := c.editor
	radio := []*fyne.MenuItem{fyne.NewMenuItem("Radio mode: link by range…", c.askRange)}
	if reach := radioRange(e.Graph()); reach.Value > 0 {
		radio[0].Label, radio[0].Checked = fmt.Sprintf("Radio mode: range %s…", reach.Rounded()), true
		radio = append(radio, fyne.NewMenuItem("Leave radio mode, keeping the links", func() {
			c.useRange(topology.Length{})
		}))
	}
	if g := e.Graph(); g.Placed() < g.Len() {
		keep := func() { e.tools.place(e.doc.do, keepSketch(e.Graph())) }
		radio = append(radio, fyne.NewMenuItem("Keep the made-up positions", keep))
	}
	if couldBeGlobe(e.Graph()) {
		radio = append(radio, fyne.NewMenuItem("Positions are longitude and latitude…", c.askGlobe))
	}
	return fyne.NewMenu("", slices.Concat([]*fyne.MenuItem{
		fyne.NewMenuItem("Save", func() { e.Saver.Save(func() {}) }),
		fyne.NewMenuItem("Join positions or ratings from a table…", func() {
			c.desk.ChooseFile([]string{".csv", ".tsv", ".txt"}, c.joinRatings)
		}),
		{Label: "Export", ChildMenu: c.exportMenu()},
		fyne.NewMenuItemSeparator(),
	}, e.EditItems(), []*fyne.MenuItem{
		fyne.NewMenuItem("Delete the selection", c.deleteSelected),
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

func (c *commands) exportMenu() *fyne.Menu {
	menu := fyne.NewMenu("")
	for _, f := range exportFormats() {
		menu.Items = append(menu.Items, fyne.NewMenuItem(f.name+"…", func() { c.editor.Saver.export(f.extension) }))
	}
	return menu
}

func (c *commands) showMenu(under fyne.CanvasObject) {
	c.editor.canvas.Focus() // for the keys to reach it once the menu closes
	widget.ShowPopUpMenuAtRelativePosition(widgets.SpellKeys(c.menu()), c.desk.Window.Canvas(),
		fyne.NewPos(0, under.Size().Height), under)
}
