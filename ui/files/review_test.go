package files

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func (s tester) wantProposals(want ...string) {
	s.t.Helper()
	var got []string
	for _, row := range s.review.proposals.rows {
		if row.ticked {
			path, words := relativeTo(s.review.proposals.root, row.Path()), s.review.proposals.words(row)
			got = append(got, filepath.ToSlash(path+" "+row.CVersion+" "+words))
		}
	}
	if s.Front() != &s.review.Page || !slices.Equal(got, want) {
		s.t.Fatalf("%s lists %q, want %q", s.Front().Name, got, want)
	}
}

func TestReviewSignsOnlyWhatIsTickedAndWasSeen(t *testing.T) {
	s, dir := recordedFolder(t)
	write(t, dir, "a.txt", "one\ntwo\nthree\n")
	write(t, dir, "c.txt", "new\n")
	write(t, dir, "d.txt", "newer\n")
	s.tap(s.browse.record)
	s.wantProposals("a.txt 01 insert", "c.txt 0 create", "d.txt 0 create")
	s.wantHeadline("Would record 3 files")

	s.review.list.Select(0)
	write(t, dir, "d.txt", "not what was reviewed\n")
	write(t, dir, "e.txt", "unseen\n")
	s.tap(s.review.Primary)
	s.wantHeadline("Recorded c.txt as version 0 (create); 3 changes left unsigned")
	wantRows(t, &s.model, "data: 3 problems",
		" a.txt: changed", " b.txt: unchanged", " c.txt: recorded", " d.txt: new", " e.txt: new")
}

func TestReviewTakesARenamedFolderAsOneRow(t *testing.T) {
	s, dir := recordedFolder(t)
	must(t, os.Mkdir(filepath.Join(dir, "old"), 0o755))
	write(t, dir, "old/x", "x\n")
	write(t, dir, "old/y", "y y\n")
	s.record()
	must(t, os.Rename(filepath.Join(dir, "old"), filepath.Join(dir, "new")))
	write(t, dir, "new/y", "y y\nmore\n")
	s.tap(s.browse.Primary)
	if got := s.model.tree.byPath[filepath.Join(dir, "old", "y")].state; got != unchecked {
		t.Errorf("under its old name the edited file is %q", got)
	}
	s.tap(s.browse.record)
	both := []string{"new 02 a folder of 2 files: renamed from old", "new/y 021 insert"}
	s.wantProposals(both...)
	s.review.list.Select(0)
	if s.wantProposals(); !s.review.Primary.Disabled() {
		t.Error("Record is on offer with nothing ticked")
	}
	s.review.list.Select(1)
	s.wantProposals(both...)
	s.review.list.Select(1)
	s.tap(s.review.Primary)
	s.wantHeadline("with 2 files; 1 change left unsigned")
}

func TestReviewFreezesAndThaws(t *testing.T) {
	s, dir := recordedFolder(t)
	s.tap(s.browse.record)
	s.tap(s.review.freeze)
	s.answer("Freeze")
	s.wantHeadline("froze data")

	write(t, dir, "c.txt", "new\n")
	s.tap(s.browse.record)
	s.wantProposals()
	s.wantHeadline("c.txt is suspect")
	s.tap(s.review.freeze)
	s.answer("Thaw")
	s.wantHeadline("thawed data; 1 change left unsigned")
	s.tap(s.browse.record)
	s.wantProposals("c.txt 0 create")
}
