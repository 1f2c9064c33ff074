package ui

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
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
	s.menus.build().Items[3].Items[0].Action() // Ctrl+L
	if n := len(canvas.Overlays().List()); n != 2 {
		t.Errorf("%d dialogs are open", n)
	}
	for range 3 {
		s.key(fyne.KeyEscape)
	}
	if s.menus.inDialog() || !slices.Equal(declined, []string{"in front", "behind"}) {
		t.Errorf("declined %q; a dialog is left: %v", declined, s.menus.inDialog())
	}
}

// key gives a key to the focused control, or else to the window, as the driver does.
func (s testShell) key(name fyne.KeyName) {
	canvas, key := s.window.Canvas(), &fyne.KeyEvent{Name: name}
	if focused := canvas.Focused(); focused != nil {
		focused.TypedKey(key)
	} else {
		canvas.OnTypedKey()(key)
	}
}

func TestEscapeClosesADialogFromEachOfItsControlsAndGivesTheFocusBack(t *testing.T) {
	s := startShell(t)
	canvas := s.window.Canvas()
	s.own.current().tab.Primary()
	s.settle()
	canvas.FocusNext()
	before := canvas.Focused()
	for name, open := range map[string]func(){
		"export":    s.export.reportResult,
		"lessons":   s.lessons.choose,
		"recording": s.menus.recording.Show,
		"marking":   s.menus.marking.Mark,
		"keys":      s.menus.helpMenu().Items[0].Action,
		"about":     s.menus.helpMenu().Items[1].Action,
		"find":      s.own.current().tab.(desk.Extender).EditItems()[0].Action,
		"file":      s.own.current().tab.Browse,
		"details":   func() { widgets.ShowView(s.window, s.own.current().tab.Outcome().Result.View()) },
	} {
		for tabs := range 6 {
			if open(); !s.menus.inDialog() {
				t.Fatalf("%s did not open", name)
			}
			for range tabs {
				canvas.FocusNext()
			}
			focused := canvas.Focused()
			if s.key(fyne.KeyEscape); s.menus.inDialog() || canvas.Focused() != before {
				t.Fatalf("%s: Escape on a %T left the focus on a %T", name, focused, canvas.Focused())
			}
		}
	}
}

func TestAReturnTooManyReplacesNoFile(t *testing.T) {
	s, path := startShell(t), filepath.Join(t.TempDir(), "kept.csv")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, tabs := range []int{0, 1} {
		replaced := false
		s.own.desk.ChooseTarget("Export", path, func(string) { replaced = true })
		s.key(fyne.KeyReturn)
		for range tabs {
			s.window.Canvas().FocusNext()
		}
		if s.key(fyne.KeyReturn); replaced != (tabs == 1) || s.menus.inDialog() == replaced {
			t.Errorf("after %d tabs, replaced is %v; asked for another name: %v", tabs, replaced, s.menus.inDialog())
		}
		s.key(fyne.KeyEscape)
	}
}

func TestADialogThatGrowsOnceShownStaysInTheWindow(t *testing.T) {
	s := startShell(t)
	s.own.desk.ChooseFile(nil, func(string) {})
	canvas := s.window.Canvas()
	overlay := test.WidgetRenderer(canvas.Overlays().Top().(fyne.Widget))
	overlay.Layout(canvas.Size()) // as the driver does before a frame
	box := overlay.Objects()[1]
	if far := box.Position().Add(box.Size()); far.X > canvas.Size().Width || far.Y > canvas.Size().Height {
		t.Errorf("it reaches to %v", far)
	}
}

func TestReturnConfirmsAFormOnceItIsRight(t *testing.T) {
	s := startShell(t)
	var chosen string
	s.own.desk.ChooseTarget("Export", "table.csv", func(path string) { chosen = filepath.Base(path) })
	for _, typed := range []string{" ", "rows"} {
		name := s.window.Canvas().Focused().(*widgets.Entry)
		name.TypedShortcut(&fyne.ShortcutSelectAll{})
		test.Type(name, typed)
		s.key(fyne.KeyReturn)
	}
	if chosen != "rows.csv" || s.menus.inDialog() {
		t.Errorf("chose %q", chosen)
	}
}

func TestAMessageOfAnyLengthEndsAboveItsButtonsAndInTheWindow(t *testing.T) {
	s := startShell(t)
	place := fyne.CurrentApp().Driver().AbsolutePositionForObject
	for _, words := range []int{3, 40, 3000} {
		text := strings.Repeat("word ", words)
		s.own.desk.Tell("Note", text)
		var label *widget.Label
		var pane *container.Scroll
		var buttonTop float32
		for _, o := range test.LaidOutObjects(s.window.Canvas().Overlays().Top()) {
			switch o := o.(type) {
			case *container.Scroll:
				pane, label = o, o.Content.(*widget.Label)
			case *widgets.Button:
				buttonTop = place(o).Y
			}
		}
		scrolls := label.MinSize().Height > pane.Size().Height+1
		if end := place(pane).Y + pane.Size().Height; scrolls != (words == 3000) || end > buttonTop || buttonTop > 690 {
			t.Errorf("%d words end at %v, with the button at %v; they scroll: %v", words, end, buttonTop, scrolls)
		}
		s.key(fyne.KeyEscape)
	}
}

func TestAMenuSpellsItsKeysAndStillAnswersToThem(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("the system draws the menu bar")
	}
	s := startShell(t)
	open, want := s.window.MainMenu().Items[0].Items[1], s.menus.build().Items[0].Items[1].Shortcut
	if _, drawn := open.Shortcut.(fyne.KeyboardShortcut); drawn || !strings.HasSuffix(open.Label, "(Ctrl+O)") ||
		open.Shortcut.ShortcutName() != want.ShortcutName() {
		t.Errorf("the item is %q, for %s", open.Label, open.Shortcut.ShortcutName())
	}
}
