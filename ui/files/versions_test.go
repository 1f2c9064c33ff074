package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

func TestOneClickForgesThePapersChainAndFailsOnASignedOne(t *testing.T) {
	s := newTester(t, desktest.New(t))
	for range 2 {
		s.tap(s.browse.forge)
		s.wantHeadline("passes under the paper's scheme")
	}
	s.browse.chain.transport.Skip.Press()
	s.wantDrawn("the paper's DNA: it passes", "signed DNA: it is caught")
	second, _ := s.browse.chain.drawn.Place(1)
	s.browse.chain.drawing.OnTapped(second.Min)
	s.wantDrawn("From 0 to 01")
	s.tap(s.browse.Primary)
	s.wantHeadline("All 7 files are intact")
	s.setPaper(true)
	s.verifyAgainst(bySidecar)
	s.wantHeadline("1 file is consistent")
	s.wantDrawn("an invented draft")
}

func TestFragmentsAndMergesAreDrawnAndTheirLineageTested(t *testing.T) {
	s, dir := recordedFolder(t)
	s.fill(s.lineage.derive.askToExtract, "Extract", "a.txt", "2-2", "part.txt")
	s.wantChain("0 create", "3 extract")
	write(t, dir, "both.txt", "one\ntwo\nthree\n")
	s.tick("a.txt", "b.txt")
	s.reveal(dir)
	s.fill(s.lineage.derive.askForParents, "Record", "both.txt")
	s.wantChain("0 create", "7 merge", "0 create", "3 extract") // the fragment branches off its first parent

	s.reveal(filepath.Join(dir, "a.txt"))
	s.wantDrawn("both.txt", "merge of 2", "part.txt", "extracted")

	s.tick("part.txt", "both.txt")
	s.tap(s.lineage.Primary)
	if got := len(s.lineage.graph.chain.Versions); s.Front() != &s.lineage.Page || got != 4 {
		t.Errorf("the lineage has %d versions, want both files and the merge's two parents", got)
	}
}

func TestAFormSaysWhyItCannotBeSubmitted(t *testing.T) {
	s, _ := recordedFolder(t)
	s.lineage.derive.askToExtract()
	s.enter("", "5-2")
	said := words(s.d.Window.Canvas().Overlays().Top())
	if !s.dialogButton("Extract").Disabled() || !strings.Contains(said, "not a range") {
		t.Errorf("a wrong range can be submitted, or is not marked in %q", said)
	}
	if s.enter("", "2-5"); s.dialogButton("Extract").Disabled() {
		t.Error("a right range cannot be submitted")
	}
}

func TestTheTransportGoesThroughTheVersions(t *testing.T) {
	s := newTester(t, desktest.New(t))
	s.reveal(filepath.Join(s.samples.first(), "README.txt"))
	bar, version := s.browse.chain.transport, s.browse.version
	if !bar.Toggle.Disabled() {
		t.Error("one version can be played")
	}
	s.tap(s.browse.edit)
	s.record()
	for _, step := range []struct {
		button *widgets.Button
		want   string
	}{{bar.Back, "0"}, {bar.Step, "01"}, {bar.Toggle, "0"}} {
		if step.button.Press(); version.content.Text != step.want {
			t.Errorf("%q shows version %s, want %s", step.button.Hint, version.content.Text, step.want)
		}
	}
	s.d.Until(func() bool { return !s.browse.chain.player.Running() })
	if version.content.Text != "01" {
		t.Errorf("the playback ends at version %s", version.content.Text)
	}
}

func TestAPaperChainIsNamedAndTheWayToCheckItGiven(t *testing.T) {
	s := newTester(t, desktest.New(t))
	s.setPaper(true)
	s.open(folderOfTwo(t))
	s.record()
	s.wantHeadline("Recorded 2 files, using the paper's DNA.")
	s.setPaper(false)
	if s.tap(s.browse.Primary); !strings.Contains(s.browse.state.Text, "Tick Paper's DNA") {
		t.Errorf("the inspector says %q", s.browse.state.Text)
	}
}

func TestTheWorkingArrivesAtTheRecordedDNA(t *testing.T) {
	for _, paper := range []bool{false, true} {
		s, dir := newTester(t, desktest.New(t)), folderOfTwo(t)
		s.setPaper(paper)
		s.open(dir)
		s.record()
		write(t, dir, "a.txt", "two\n")
		s.record()
		values, v := map[string]string{}, s.model.selected.version
		for _, step := range s.browse.version.shown.Workings() {
			values[step.Name] = step.Value
		}
		if values["DNA"] != v.DNA() || paper && values["Going back"] != v.Parents[0].DNA() {
			t.Errorf("the working of %s is %v", v.DNA(), values)
		}
	}
}

func TestASecondFragmentIsOfferedAFreeName(t *testing.T) {
	s, dir := recordedFolder(t)
	s.fill(s.lineage.derive.askToExtract, "Extract", "a.txt", "1")
	s.fill(s.lineage.derive.askToExtract, "Extract", "a.txt", "2")
	if got, err := os.ReadFile(filepath.Join(dir, "fragment-2.txt")); string(got) != "two\n" {
		t.Errorf("the second fragment is %q: %v", got, err)
	}
}
