package files

import (
	"path/filepath"
	"testing"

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
