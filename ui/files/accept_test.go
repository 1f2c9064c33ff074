package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/ui/widgets"
)

func TestASuspectFileShowsItsReasonAndCanBeAccepted(t *testing.T) {
	s, dir := recordedFolder(t)
	write(t, dir, "a.txt", "")
	s.record()
	wantRows(t, &s.model, "data: 1 problem", " a.txt: suspect", " b.txt: unchanged")
	if got := s.browse.state.Text; !strings.HasPrefix(got, "Suspect: it was emptied.") {
		t.Errorf("the inspector says %q", got)
	}
	s.tap(s.browse.accept)
	s.answer("Accept")
	wantRows(t, &s.model, "data: 2 files", " a.txt: recorded", " b.txt: unchanged")
}

func TestAcceptingAFolderAsksAboutItsSuspects(t *testing.T) {
	s, dir := recordedFolder(t)
	write(t, dir, "a.txt", "")
	s.tap(s.browse.Primary)
	for _, c := range []struct{ answer, want string }{{"Cancel", "a.txt is suspect"}, {"Go on", "Recorded a.txt"}} {
		s.reveal(dir)
		s.tap(s.browse.accept)
		test.Tap(dialogPart(s, func(b *widgets.Button) bool { return b.Text == "Accept" }))
		s.d.Until(func() bool { return s.d.Window.Canvas().Overlays().Top() != nil })
		s.answer(c.answer)
		s.wantHeadline(c.want)
	}
}

func TestAConflictCanBeAccepted(t *testing.T) {
	s, dir := recordedFolder(t)
	file, sidecar := filepath.Join(dir, "a.txt"), filepath.Join(t.TempDir(), "a.dna.xml")
	run(s.runner, &dnacmd.Export{Path: file, Format: dnacmd.FormatSidecar, Out: sidecar})
	s.settle()
	write(t, dir, "a.txt", "my edit of it\n")
	s.record()
	write(t, dir, "a.txt", "one\ntwo\n")
	run(s.runner, &dnacmd.Import{Sidecar: sidecar, File: file})
	s.settle()
	wantRows(t, &s.model, "data: 1 problem", " a.txt: conflict", " b.txt: unchanged")
	s.tap(s.browse.accept)
	s.answer("Accept")
	s.wantHeadline("Imported a.txt as version 07")
}

func TestRecordSignsWhatIsTicked(t *testing.T) {
	s, dir := recordedFolder(t)
	write(t, dir, "c.txt", "new\n")
	write(t, dir, "b.txt", "three\nfour\n")
	must(t, os.Rename(filepath.Join(dir, "a.txt"), filepath.Join(dir, "z.txt")))
	s.tap(s.browse.Primary)
	s.model.tick(s.model.tree.byPath[filepath.Join(dir, "z.txt")])
	if s.notify(); s.browse.record.Text != "Record (1)" {
		t.Errorf("the button says %q", s.browse.record.Text)
	}
	s.record()
	s.wantHeadline("Recorded z.txt as version 02 (rename")
	wantRows(t, &s.model, "data: 2 problems", " b.txt: changed", " c.txt: new", " z.txt: recorded")
}
