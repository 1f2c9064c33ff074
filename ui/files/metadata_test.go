package files

import (
	"testing"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

func TestMetadataOfManyKeepsWhatDiffers(t *testing.T) {
	s, _ := recordedFolder(t)
	s.fill(s.browse.describe.Press, "Record", "rain")
	s.tick("a.txt", "b.txt")
	s.fill(s.browse.describe.Press, "Record", "", "", "on the roof")
	a, b := s.model.picked()[0].version.Metadata, s.model.picked()[1].version.Metadata
	if a.What != "rain" || b.What != "" || a.Where != "on the roof" || b.Where != "on the roof" {
		t.Errorf("the metadata is %+v and %+v", a, b)
	}
}

func TestAnAuditRisesAsItsProblemsAreMended(t *testing.T) {
	s, _ := recordedFolder(t)
	s.tap(s.browse.audit.start)
	s.wantHeadline("a.txt scores 65 of 100, with 7 problems to mend")
	s.wantVerdict(view.Open)
	table := s.browse.audit.problems.Data()
	if got := table.Shown(table.Len - 1)[1]; got != `"why" is not stated` {
		t.Errorf("the last problem reads %q", got)
	}
	s.fill(s.browse.describe.Press, "Record", "rain", "2024-03-09", "the roof", "the station", "a gauge", "forecasts", "CC0")
	s.tap(s.browse.audit.start)
	s.wantHeadline("a.txt scores 100 of 100.")
	s.wantVerdict(view.Good)
}

func TestRecordingOneFileLeavesTheOthersInTheTree(t *testing.T) {
	s, dir := newTester(t, desktest.New(t)), folderOfTwo(t)
	s.open(dir)
	s.fill(s.browse.describe.Press, "Record", "A list")
	wantRows(t, &s.model, "data: 2 files", " a.txt: recorded", " b.txt: not recorded")
}

func TestAFolderCanBeGivenWhatItsFilesSayAlready(t *testing.T) {
	s, dir := recordedFolder(t)
	s.tick("a.txt", "b.txt")
	s.fill(s.browse.describe.Press, "Record", "Counts")
	s.tick(".")
	s.fill(s.browse.describe.Press, "Record", "Counts")
	if got := s.model.tree.byPath[dir].version.Metadata.What; got != "Counts" {
		t.Errorf("the folder is %q", got)
	}
}
