package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

func (s sitting) entries() (entries []*widgets.Entry) {
	for _, o := range test.LaidOutObjects(s.d.Window.Canvas().Overlays().Top()) {
		if entry, ok := o.(*widgets.Entry); ok {
			entries = append(entries, entry)
		}
	}
	return entries
}

// fill opens a form, types the values that are not empty into its fields, and submits it.
func (s sitting) fill(open func(), verb string, values ...string) {
	s.t.Helper()
	open()
	s.settle()
	s.enter(values...)
	s.answer(verb)
}

func (s sitting) enter(values ...string) {
	for i, value := range values {
		if value != "" {
			s.entries()[i].SetText(value)
		}
	}
}

func (s sitting) tick(names ...string) {
	s.model.ticked = nil
	for _, name := range names {
		s.model.tick(s.model.tree.byPath[filepath.Join(s.model.root(), name)])
	}
	s.updateButtons()
}

func recordedFolder(t *testing.T) (sitting, string) {
	s, dir := sit(t, desktest.New(t)), folderOfTwo(t)
	s.open(dir)
	s.tap(s.toolbar.record)
	return s, dir
}

func TestOneClickForgesThePapersChainAndFailsOnASignedOne(t *testing.T) {
	s := sit(t, desktest.New(t))
	s.tap(s.toolbar.record)
	for range 2 {
		s.tap(s.buttons.forge)
		s.wantHeadline("passes under the paper's scheme, and fails under the signed one")
	}
	if !s.pages.isOn(s.pages.forgery.content) {
		t.Error("the two forgeries are not on show")
	}
	s.tap(s.toolbar.verify)
	s.wantHeadline("All 6 files are intact")
}

func TestFragmentsAndMergesAreDrawnAndTheirLineageTested(t *testing.T) {
	s, dir := recordedFolder(t)
	s.fill(s.askToExtract, "Extract", "a.txt", "2-2", "part.txt")
	s.wantChain("0 create", "3 extract")
	write(t, dir, "both.txt", "one\ntwo\nthree\n")
	s.tick("a.txt", "b.txt")
	s.reveal(dir)
	s.fill(s.askForParents, "Record", "both.txt")
	s.wantChain("0 create", "7 merge", "0 create", "3 extract") // the fragment branches off its first parent

	s.reveal(filepath.Join(dir, "a.txt"))
	s.wantChain("0 create", "7 merge", "0 create", "3 extract")
	places := map[draw.Point]bool{}
	for _, n := range s.pages.chain.canvas.Scene().Nodes {
		if places[n.At] {
			t.Errorf("two versions are drawn at %v", n.At)
		}
		places[n.At] = true
	}

	s.tick("part.txt", "both.txt")
	s.tap(s.buttons.lineage)
	bold := slices.DeleteFunc(slices.Clone(s.pages.lineage.canvas.Scene().Links), func(l draw.Link) bool { return !l.Bold })
	if !s.pages.isOn(s.pages.lineage.content) || len(bold) != 2 || bold[0].From != bold[1].From {
		t.Errorf("the way through the shared ancestor is %v", bold)
	}
}

func TestMetadataOfManyKeepsWhatDiffers(t *testing.T) {
	s, _ := recordedFolder(t)
	s.fill(s.describe, "Record", "rain")
	s.tick("a.txt", "b.txt")
	s.fill(s.describe, "Record", "", "", "on the roof")
	a, b := s.model.picked()[0].version.Metadata, s.model.picked()[1].version.Metadata
	if a.What != "rain" || b.What != "" || a.Where != "on the roof" || b.Where != "on the roof" {
		t.Errorf("the metadata is %+v and %+v", a, b)
	}
}

func TestAnAuditRisesAsItsProblemsAreMended(t *testing.T) {
	s, _ := recordedFolder(t)
	s.tap(s.toolbar.audit)
	if before := s.pages.audit; !s.pages.isOn(before.content) || len(before.problems) == 0 || strings.HasPrefix(before.score.Text, "100") {
		t.Errorf("without metadata the score is %s", before.score.Text)
	}
	s.fill(s.describe, "Record", "rain", "2024-03-09", "the roof", "the station", "a gauge", "forecasts", "CC0")
	s.tap(s.toolbar.audit)
	if after := s.pages.audit; after.score.Text != "100" || len(after.problems) != 0 {
		t.Errorf("the score is %s, with %v", after.score.Text, after.problems)
	}
}

func TestAPartnersFileIsCheckedTrustedAndImported(t *testing.T) {
	partner, dir := recordedFolder(t)
	post, inbox := t.TempDir(), filepath.Join(t.TempDir(), "inbox")
	sidecar, key, list := filepath.Join(post, "a.xml"), filepath.Join(post, "key.pub"), filepath.Join(post, "list.sha256")
	partner.fill(func() { partner.askToExport("sidecar", ".xml") }, "Save", sidecar)
	partner.fill(func() { partner.askToExport("sha256sum", ".sha256") }, "Save", list)
	partner.fill(partner.askToShareKey, "Save", key)
	must(t, os.CopyFS(inbox, os.DirFS(dir)))

	s := sit(t, desktest.New(t))
	s.open(inbox)
	s.fill(s.askForList, "Verify", "", list)
	wantRows(t, &s.model, "inbox: 2 files", " a.txt: agrees", " b.txt: agrees")
	s.fill(s.askForSidecar, "Verify", "a.txt", sidecar)
	wantRows(t, &s.model, "inbox: 1 problem", " a.txt: unknown-signer", " b.txt: agrees")
	s.fill(s.askToTrust, "Trust", key, "The station")
	s.fill(s.askToImport, "Import", "a.txt")
	s.wantChain("0 create", "2 received")
	if first := s.pages.chain.canvas.Scene().Nodes[0]; first.Marks&draw.Ring == 0 || first.Caption != "by The station" {
		t.Errorf("the partner's version is drawn as %+v", first)
	}
}

func TestAFormOffersTheSidecarOfTheSelection(t *testing.T) {
	s, dir := recordedFolder(t)
	wantOffered := func(open func(), want string) {
		t.Helper()
		open()
		if got := s.entries()[1].Text; got != want {
			t.Errorf("the sidecar is %q, want %q", got, want)
		}
		s.answer("Cancel")
	}
	sidecars := filepath.Join(t.TempDir(), "all.sidecars")
	s.reveal(dir)
	s.fill(func() { s.askToExport("sidecar", "") }, "Save", sidecars)
	s.reveal(dir)
	wantOffered(s.askForSidecar, sidecars)
	wantOffered(s.askToImport, "")
	s.reveal(filepath.Join(dir, "a.txt"))
	wantOffered(s.askForSidecar, filepath.Join(sidecars, "a.txt.dna.xml"))
	s.fill(s.askForSidecar, "Verify")
	s.reveal(filepath.Join(dir, "b.txt"))
	wantOffered(s.askForSidecar, filepath.Join(sidecars, "b.txt.dna.xml"))
	write(t, dir, "b.txt.dna.xml", "")
	wantOffered(s.askForSidecar, "b.txt.dna.xml")
}

func TestAPartnersListNeitherBreaksAChainNorInventsFiles(t *testing.T) {
	s, dir := recordedFolder(t)
	post := t.TempDir()
	write(t, post, "list", strings.Repeat("0", 64)+"  a.txt\n"+strings.Repeat("1", 64)+"  lost.txt\n")
	s.fill(s.askForList, "Verify", "", filepath.Join(post, "list"))
	wantRows(t, &s.model, "data: 3 problems", " a.txt: changed", " b.txt: new", " lost.txt: missing")
	s.wantChain("0 create")
	if s.reveal(filepath.Join(dir, "lost.txt")); s.buttons.describe.Visible() {
		t.Error("a file that is not there can be given metadata")
	}
}

func TestABagIsCheckedAgainstItselfWhateverIsOpen(t *testing.T) {
	s, _ := recordedFolder(t)
	bag, err := filepath.Abs("../../provenance/checklist/testdata/bag")
	must(t, err)
	s.verifyBag(bag)
	s.settle()
	s.wantHeadline("All 4 files are intact")
}

func TestAPaperChainIsNamedAndTheWayToCheckItGiven(t *testing.T) {
	s := sit(t, desktest.New(t))
	s.toolbar.paper.SetChecked(true)
	s.tap(s.toolbar.record)
	s.wantHeadline("Recorded 6 files, using the paper's DNA.")
	s.toolbar.paper.SetChecked(false)
	if s.tap(s.toolbar.verify); !strings.Contains(s.inspector.state.Text, "Tick Paper's DNA") {
		t.Errorf("the inspector says %q", s.inspector.state.Text)
	}
}

func TestAMovedFolderIsReattachedAndPassesItsReceipt(t *testing.T) {
	s, dir := recordedFolder(t)
	receipt, moved := filepath.Join(t.TempDir(), "data.receipt"), filepath.Join(t.TempDir(), "archive")
	s.fill(func() { s.askToExport("receipt", ".receipt") }, "Save", receipt)
	must(t, os.Rename(dir, moved))
	s.fill(s.askToAttach, "Attach", "", moved)
	s.fill(s.askForReceipt, "Verify", "", receipt)
	wantRows(t, &s.model, "archive: 2 files", " a.txt: intact", " b.txt: intact")
}

func TestTheWorkingArrivesAtTheRecordedDNA(t *testing.T) {
	for _, paper := range []bool{false, true} {
		s, dir := sit(t, desktest.New(t)), folderOfTwo(t)
		s.toolbar.paper.SetChecked(paper)
		s.open(dir)
		s.tap(s.toolbar.record)
		write(t, dir, "a.txt", "two\n")
		s.tap(s.toolbar.record)
		values, v := map[string]string{}, s.model.selected.version
		for _, step := range s.pages.working.steps {
			values[step.Name] = step.Value
		}
		if values["DNA"] != v.DNA() || paper && values["Going back"] != v.Parents[0].DNA() {
			t.Errorf("the working of %s is %v", v.DNA(), values)
		}
	}
}

func TestFilesDroppedTogetherAreOpenedTogether(t *testing.T) {
	s, dir := sit(t, desktest.New(t)), folderOfTwo(t)
	write(t, dir, "c.txt", "left out\n")
	s.Open(filepath.Join(dir, "a.txt"))
	s.open(filepath.Join(dir, "b.txt"))
	s.tap(s.toolbar.record)
	wantRows(t, &s.model, "data: 2 files", " a.txt: recorded", " b.txt: recorded")
}

func TestALessonSetsTheFormsAndOffersOnlyItsOwnFiles(t *testing.T) {
	d, dir := desktest.New(t), folderOfTwo(t)
	root, err := os.OpenRoot(dir)
	must(t, err)
	defer root.Close()
	d.Env.Files, d.Env.Sockets = files.Sandbox{Root: root}, action.NoSockets{}
	s := sit(t, d)
	for _, line := range []string{
		"dna record a.txt", "dna extract a.txt --lines 1-1 --out part.txt", "dna lineage a.txt part.txt", "dna audit a.txt",
		"dna key --out key.pub", "dna export a.txt --format sidecar --out a.xml",
		"dna forge b.txt --out b.xml", "dna verify b.txt --sidecar b.xml --scheme paper",
	} {
		outcome := command.RunLine(t.Context(), d.Env, strings.Fields(line))
		must(t, outcome.Err)
		s.Show(outcome)
		s.settle()
		s.wantHeadline(outcome.Result.View().Sentence)
	}
	s.fill(s.askForSidecar, "Verify")
	s.wantHeadline("consistent")

	var chosen string
	s.chooseFile(func(path string) { chosen = path })
	s.entries()[0].SetText("KEY")
	dialogPart(s, func(*widgets.List) bool { return true }).Select(0)
	if chosen != "key.pub" {
		t.Errorf("%q was chosen", chosen)
	}
}

func TestFilesThatWerePassedOverAreNotCalledRead(t *testing.T) {
	s, dir := recordedFolder(t)
	s.run(line("dna verify", nil, filepath.Join(dir, "a.txt")))
	s.settle()
	s.fill(s.askWhatIsDue, "Verify")
	wantRows(t, &s.model, "data: 2 files", " a.txt: intact lately", " b.txt: intact lately")
}

func TestASecondFragmentIsOfferedAFreeName(t *testing.T) {
	s, dir := recordedFolder(t)
	s.fill(s.askToExtract, "Extract", "a.txt", "1")
	s.fill(s.askToExtract, "Extract", "a.txt", "2")
	if got, err := os.ReadFile(filepath.Join(dir, "fragment-2.txt")); string(got) != "two\n" {
		t.Errorf("the second fragment is %q: %v", got, err)
	}
}

func TestAFailedCommandLosesNeitherItsValuesNorWhatWasFound(t *testing.T) {
	s, dir := recordedFolder(t)
	write(t, dir, "a.txt", "edited\n")
	s.tap(s.toolbar.verify)
	mistyped := filepath.Join(dir, "recipt")
	s.run(line("dna verify", []string{"--receipt=" + mistyped}, dir))
	if s.d.Settle(); len(s.d.Errors) != 1 || s.drafts.receipt != mistyped {
		t.Errorf("after %v the form offers %q", s.d.Errors, s.drafts.receipt)
	}
	wantRows(t, &s.model, "data: 1 problem", " a.txt: changed", " b.txt: intact")
}

func TestAnEmptyFolderIsNotShownAsAFile(t *testing.T) {
	s, dir := sit(t, desktest.New(t)), filepath.Join(t.TempDir(), "empty")
	must(t, os.Mkdir(dir, 0o700))
	s.open(dir)
	wantRows(t, &s.model, "empty: 0 files")
}

func TestRecordingOneFileLeavesTheOthersInTheTree(t *testing.T) {
	s, dir := sit(t, desktest.New(t)), folderOfTwo(t)
	s.open(dir)
	s.fill(s.describe, "Record", "A list")
	wantRows(t, &s.model, "data: 2 files", " a.txt: recorded", " b.txt: not recorded")
}

func TestAFolderCanBeGivenWhatItsFilesSayAlready(t *testing.T) {
	s, dir := recordedFolder(t)
	s.tick("a.txt", "b.txt")
	s.fill(s.describe, "Record", "Counts")
	s.tick(".")
	s.fill(s.describe, "Record", "Counts")
	if got := s.model.tree.byPath[dir].version.Metadata.What; got != "Counts" {
		t.Errorf("the folder is %q", got)
	}
}

func TestAFileThatAListDoesNotCoverIsNotSaidToAgree(t *testing.T) {
	inbox := filepath.Join(t.TempDir(), "inbox")
	must(t, os.Mkdir(inbox, 0o700))
	write(t, inbox, "a.txt", "abc")
	write(t, inbox, "list", "900150983cd24fb0d6963f7d28e17f72  a.txt\n") // RFC 1321
	s := sit(t, desktest.New(t))
	s.open(inbox)
	s.fill(s.askForList, "Verify", "", filepath.Join(inbox, "list"))
	wantRows(t, &s.model, "inbox: 2 files", " a.txt: agrees", " list: not recorded")
}
