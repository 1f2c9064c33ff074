package ui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

func TestEscapeDeclinesDialogsFromTheFrontAndShortcutsWaitForThem(t *testing.T) {
	s := startShell(t)
	canvas := s.window.Canvas()
	var declined []string
	for _, question := range []string{"behind", "in front"} {
		s.own.desk.Ask(question, "Yes", func(yes bool) {
			if !yes {
				declined = append(declined, question)
			}
		})
	}
	s.menus().Items[3].Items[0].Action() // Ctrl+L
	if n := len(canvas.Overlays().List()); n != 2 {
		t.Errorf("%d dialogs are open", n)
	}
	for range 3 {
		canvas.OnTypedKey()(&fyne.KeyEvent{Name: fyne.KeyEscape})
	}
	if s.inDialog() || !slices.Equal(declined, []string{"in front", "behind"}) {
		t.Errorf("declined %q; a dialog is left: %v", declined, s.inDialog())
	}
}

func TestTheSpaceThatOpenedADialogLeavesItsNameAlone(t *testing.T) {
	s := startShell(t)
	s.own.desk.ChooseTarget("Export", "table.csv", func(path string) { t.Errorf("saved as %q", path) })
	name := s.window.Canvas().Focused().(*widget.Entry)
	if name.TypedRune(' '); name.Text != "table.csv" {
		t.Errorf("the name is %q", name.Text)
	}
	name.SetText(" ")
	name.OnSubmitted(name.Text)
}
