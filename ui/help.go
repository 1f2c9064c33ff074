package ui

import (
	"strings"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

func showAbout(d *desk.Desk) {
	text := "A workbench for four mechanisms of trust in a network. MIT licence.\n" +
		"Your workspace: " + view.Printable(d.Env.Workspace.Dir())
	d.Tell("Trustbench "+assets.Version, text)
}

// showKeys lists the keys that no menu names, and then the menus' own.
func showKeys(window fyne.Window, menus *fyne.MainMenu) {
	type key struct{ name, does string }
	rows := []key{
		{"Tab, Shift+Tab", "Go to the next or the previous control"},
		{"Space, Enter", "Press a button, or choose a row"},
		{"Arrows", "Move in a list, turn a row of pages, or pan a graph"},
		{"Enter", "Click what is under the sight in the middle of a graph"},
		{"Enter, Escape", "Confirm or cancel a dialog"},
		{"S", "Sort a table by the column that the arrows are on"},
		{"Alt", "Open the menu bar"},
		{"+, -, 0", "Zoom a graph in or out, or fit it"},
		{"Space, Right, PageDown", "In a lesson, go on"},
		{"Left, PageUp", "In a lesson, go back"},
		{"1 to 9", "In a lesson, choose an answer"},
		{"P, E, Escape", "In a lesson: pause, explore, return to the stage"},
		{"Enter, H, S", "In a task: try, show the hint, play the solution"},
	}
	for _, menu := range menus.Items {
		for _, item := range menu.Items {
			if shortcut, ok := item.Shortcut.(fyne.KeyboardShortcut); ok {
				rows = append(rows,
					key{widgets.KeyName(shortcut), menu.Label + " > " + strings.TrimSuffix(item.Label, "…")})
			}
		}
	}
	table := widgets.NewTable()
	columns := []view.Column{view.Words("Key"), view.Words("What it does")}
	table.Set(view.NewTable("", columns, rows, func(k key) []view.Cell {
		return []view.Cell{view.Text(k.name), view.Text(k.does)}
	}))
	box := widgets.NewDialog(window, "Keyboard shortcuts", "Close", table)
	size := window.Canvas().Size()
	box.Resize(fyne.NewSize(size.Width*0.55, size.Height*0.9))
	widgets.ShowDialog(window, box)
	window.Canvas().Focus(table)
}
