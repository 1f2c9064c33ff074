package ui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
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
