package files

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

func TestAFlippedBitOutlastsARestartAndIsRepaired(t *testing.T) {
	d := desktest.New(t)
	s := newTester(t, d)
	rainfall := filepath.Join(s.samples.first(), "readings", "rainfall.csv")
	s.reveal(rainfall)
	s.settle()
	s.tap(s.browse.rot)
	s.tap(s.browse.Primary)
	s.wantHeadline("The copy “USB disk” was good")

	s.Close()
	s = newTester(t, d)
	if o := s.model.selected; o.path != rainfall || o.state != "corrupt" {
		t.Fatalf("after a restart %s is selected, and is %q", o.path, o.state)
	}
	fixity := s.browse.fixity
	if fixity.copies.Text != "1 of 1" || fixity.repair.Text != "Repair from “USB disk”" {
		t.Errorf("the inspector has %q and %q", fixity.copies.Text, fixity.repair.Text)
	}
	s.tap(fixity.repair)
	s.wantHeadline("Repaired rainfall.csv")
	if got := fixity.checks.Data(); got.Len != 3 || got.Shown(0)[1] != "repair" {
		t.Errorf("the drawer has %d checks, want the copy's filling, the pass and the repair", got.Len)
	}

	s.TurnTo(&s.copies.Page)
	s.tap(s.copies.Primary)
	s.wantVerdict(view.Good)
	if rows := s.copies.table.Data().Len; rows != 2 {
		t.Errorf("the page lists %d sites, want the folder and its copy", rows)
	}
}

func TestAFolderIsRepairedOfAllThatItHasLost(t *testing.T) {
	dir, usb := folderOfTwo(t), t.TempDir()
	write(t, filepath.Join(dir, "photos"), "c.txt", "four\n")
	write(t, filepath.Join(dir, "photos"), "d.txt", "five\n")
	s := newTester(t, desktest.New(t))
	s.open(dir)
	s.record()
	dir = s.model.root()
	must(t, os.CopyFS(usb, os.DirFS(dir)))
	_, err := dnacmd.OpenLedger(s.desk.Env).AddReplica(t.Context(), dir, usb, "usb")
	must(t, err)
	for selected, lost := range map[string][]string{"photos": {"photos"}, ".": {"photos", "a.txt"}} {
		s.reveal(filepath.Join(dir, selected))
		if s.settle(); s.browse.fixity.repair.Visible() {
			t.Errorf("%s is sound, and its repair is offered", selected)
		}
		for _, name := range lost {
			must(t, os.RemoveAll(filepath.Join(dir, name)))
		}
		s.tap(s.browse.Primary)
		s.wantVerdict(view.Bad)
		s.reveal(filepath.Join(dir, selected))
		if s.settle(); !s.browse.fixity.repair.Visible() {
			t.Fatalf("%s has lost %v, and no repair is offered", selected, lost)
		}
		s.tap(s.browse.fixity.repair)
		s.tap(s.browse.Primary)
		s.wantHeadline("All 4 files are intact")
	}
}

// verifiedThenRotten returns the tab on a folder of two files, of which a.txt has rotted since both were found intact.
func verifiedThenRotten(t *testing.T) (s tester, rotten string) {
	dir := folderOfTwo(t)
	s = newTester(t, desktest.New(t))
	s.open(dir)
	s.record()
	s.tap(s.browse.Primary)
	s.wantVerdict(view.Good)
	rotten = filepath.Join(s.model.root(), "a.txt")
	must(t, sandbox(s.model.root()).alter(s.desk.Env.Files, rotten, rot()))
	return s, rotten
}

func TestAGoodVerdictDoesNotOutlastALaterFindingOnAnotherPage(t *testing.T) {
	s, _ := verifiedThenRotten(t)
	s.TurnTo(&s.copies.Page)
	s.tap(s.copies.Primary)
	s.wantVerdict(view.Bad)
	s.TurnTo(&s.browse.Page)
	s.wantVerdict(view.None)
	s.wantHeadline("with 1 problem")
}

func TestATickGoesOnceAnythingHasFoundItsFileDamaged(t *testing.T) {
	for name, find := range map[string]func(tester){
		"a bag's export": func(s tester) {
			run(s.runner, &dnacmd.Export{Path: s.model.root(), Format: dnacmd.FormatBag, Out: s.model.root() + ".bag"})
		},
		"another program": func(s tester) {
			_, err := (&dnacmd.Verify{Paths: s.model.scope}).Run(t.Context(), s.desk.Env)
			must(t, err)
			s.load("", nil)
		},
	} {
		s, rotten := verifiedThenRotten(t)
		find(s)
		if s.settle(); s.model.tree.byPath[rotten].state.verdict() != view.Bad {
			t.Errorf("after %s the file is %q", name, s.model.tree.byPath[rotten].state)
		}
	}
}
