package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/ui/widgets"
)

func (s *Shell) helpMenu() *fyne.Menu {
	return fyne.NewMenu(lang.L("Help"),
		keyed(item(lang.L("Keyboard shortcuts"), s.listKeys), control, fyne.KeyK),
		item(lang.L("About Trustbench"), s.about))
}

func (s *Shell) about() {
	text := lang.L("A workbench for four mechanisms of trust in a network. MIT licence.") + "\n" +
		lang.L("Your workspace:") + " " + action.Printable(s.own.desk.Env.Workspace.Dir())
	s.own.desk.Tell("Trustbench "+assets.Version, text)
}

// listKeys shows the keys that no menu names, and then the menus' own.
func (s *Shell) listKeys() {
	rows := [][]string{
		{"Tab, Shift+Tab", lang.L("Go to the next or the previous control")},
		{"Space, Enter", lang.L("Press a button, or choose a row")},
		{lang.L("Arrows"), lang.L("Move in a list, turn a row of pages, or pan a graph")},
		{"Enter", lang.L("Click what is under the sight in the middle of a graph")},
		{"Enter, Escape", lang.L("Confirm or cancel a dialog")},
		{"Alt", lang.L("Open the menu bar")},
		{"+, -, 0", lang.L("Zoom a graph in or out, or fit it")},
	}
	for _, menu := range s.menus().Items {
		for _, item := range menu.Items {
			if shortcut, ok := item.Shortcut.(fyne.KeyboardShortcut); ok {
				rows = append(rows, []string{widgets.KeyName(shortcut), menu.Label + " > " + strings.TrimSuffix(item.Label, "…")})
			}
		}
	}
	table := widgets.NewTable()
	table.Set(action.NewTable("", []action.Column{{Name: lang.L("Key")}, {Name: lang.L("What it does")}}, rows, func(row []string) []string { return row }))
	box := widgets.NewDialog(s.window, lang.L("Keyboard shortcuts"), lang.L("Close"), table)
	size := s.window.Canvas().Size()
	box.Resize(fyne.NewSize(size.Width*0.55, size.Height*0.9))
	widgets.ShowDialog(s.window, box)
	s.window.Canvas().Focus(table)
}
