package editor

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/trustbench/trustbench/ui/desk/drafts"
)

// anotherWindow starts an editor on the same workspace.
func (s *user) anotherWindow() *user { return newUserAt(s.t, s.d) }

func TestEachWindowsDrawingComesBackOnceThatWindowIsGone(t *testing.T) {
	first := newUser(t)
	sample := contents(first.Graph())
	first.row(2)
	for kept := []string(nil); len(kept) == 0; time.Sleep(time.Millisecond) { // with no Close to flush it
		kept, _ = filepath.Glob(filepath.Join(drafts.Folder(first.d.Desk), "[0-9]*"+nativeExtension))
	}
	second := first.anotherWindow()
	if !slices.Equal(contents(second.Graph()), sample) {
		t.Fatal("a window took the draft of one that is open")
	}
	second.row(3)
	first.Close()
	second.Close()

	a, b := first.anotherWindow(), first.anotherWindow()
	if a.Graph().Len()*b.Graph().Len() != 2*3 || !a.Unsaved() || !b.Unsaved() {
		t.Fatalf("drawings of %d and %d nodes came back", a.Graph().Len(), b.Graph().Len())
	}
	a.Close()
	if again := first.anotherWindow(); !slices.Equal(contents(again.Graph()), contents(a.Graph())) {
		t.Error("a restored drawing was lost at the second crash")
	}
}

func TestNoDraftOutlivesASaveADiscardOrAnUndo(t *testing.T) {
	for name, end := range map[string]func(*user){
		"save":    func(s *user) { s.saveTo(filepath.Join(t.TempDir(), "a.graphml"), func() {}) },
		"discard": func(s *user) { s.d.AskToSave(s, func() {}); s.answer("Discard") },
		"undo":    func(s *user) { s.Undo() },
	} {
		s := newUser(t)
		s.row(1)
		s.Close()
		s = s.anotherWindow()
		s.adoptNow(s.Graph(), "")
		s.drag(s.on(0), blank(5, 5))
		end(s)
		s.d.Settle()
		s.Close()
		if left, _ := os.ReadDir(drafts.Folder(s.d.Desk)); len(left) > 0 {
			t.Errorf("%s leaves %v", name, left)
		}
	}
}

func TestADraftWaitsWhileAnotherFileIsOpenedAtTheStart(t *testing.T) {
	s := newUser(t)
	s.row(2)
	s.Close()
	s.Opener, s.Saver = s.Editor.Opener, s.Editor.Saver
	s.Start()
	s.open(s.file("other.dot", "graph { a -- b -- c }"))
	s.expect(3, 2)
	s.drag(s.on(0), blank(5, 5))
	s.Discard()
	s.Close()
	s.anotherWindow().expect(2, 0)
}

func TestADamagedDraftIsReportedOnce(t *testing.T) {
	s := newUser(t)
	must(t, os.MkdirAll(drafts.Folder(s.d.Desk), 0o700))
	must(t, os.WriteFile(filepath.Join(drafts.Folder(s.d.Desk), "1.graphml"), []byte("<graphml><gra"), 0o600))
	s.anotherWindow().Close()
	s.anotherWindow()
	if len(s.d.Errors) != 1 {
		t.Errorf("errors: %v", s.d.Errors)
	}
}
