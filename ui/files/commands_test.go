package files

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

func (s tester) entries() (entries []*widgets.Entry) {
	for _, o := range test.LaidOutObjects(s.d.Window.Canvas().Overlays().Top()) {
		if entry, ok := o.(*widgets.Entry); ok {
			entries = append(entries, entry)
		}
	}
	return entries
}

// fill opens a form, types the values that are not empty into its fields, and submits it.
func (s tester) fill(open func(), verb string, values ...string) {
	s.t.Helper()
	open()
	s.settle()
	s.enter(values...)
	s.answer(verb)
}

func (s tester) enter(values ...string) {
	for i, value := range values {
		if value != "" {
			s.entries()[i].SetText(value)
		}
	}
}

func (s tester) tick(names ...string) {
	s.model.ticked = nil
	for _, name := range names {
		s.model.tick(s.model.tree.byPath[filepath.Join(s.model.root(), name)])
	}
	s.notify()
}

func (s tester) setPaper(on bool) { s.browse.paper.Type(strconv.FormatBool(on)) }

// verifyAgainst fills in the Check page, with labels and values in turn, and presses Verify.
func (s tester) verifyAgainst(e evidence, labelsAndValues ...string) {
	s.t.Helper()
	s.TurnTo(&s.check.Page)
	s.check.against.Type(e.String())
	for pair := range slices.Chunk(labelsAndValues, 2) {
		s.check.form.Field(pair[0]).Type(pair[1])
	}
	if s.check.Primary.Disabled() {
		s.t.Fatal(s.check.whyNot())
	}
	s.tap(s.check.Primary)
}

func (s tester) export(format string, e extent, out string) {
	s.t.Helper()
	s.deliver.form.Field("Write").Type(format)
	s.deliver.form.Field("For").Type(e.String())
	s.fill(s.deliver.Primary.Press, "Save", out)
}

func recordedFolder(t *testing.T) (tester, string) {
	s, dir := newTester(t, desktest.New(t)), folderOfTwo(t)
	s.open(dir)
	s.record()
	return s, dir
}

func TestOneClickForgesThePapersChainAndFailsOnASignedOne(t *testing.T) {
	s := newTester(t, desktest.New(t))
	s.record()
	for range 2 {
		s.tap(s.browse.forge)
		s.wantHeadline("passes under the paper's scheme, and fails under the signed one")
	}
	if !s.browse.Drawer.Showing(forgeryPanel) {
		t.Error("the two forgeries are not on show")
	}
	s.tap(s.browse.Primary)
	s.wantHeadline("All 6 files are intact")
	s.setPaper(true)
	s.verifyAgainst(bySidecar)
	s.wantHeadline("1 file is consistent")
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
	s.wantChain("0 create", "7 merge", "0 create", "3 extract")
	places := map[draw.Point]bool{}
	for _, n := range s.browse.chain.canvas.Scene().Nodes {
		if places[n.At] {
			t.Errorf("two versions are drawn at %v", n.At)
		}
		places[n.At] = true
	}

	s.tick("part.txt", "both.txt")
	s.tap(s.lineage.Primary)
	bold := slices.DeleteFunc(slices.Clone(s.lineage.graph.canvas.Scene().Links), func(l draw.Link) bool { return !l.Bold })
	if s.Front() != &s.lineage.Page || len(bold) != 2 || bold[0].From != bold[1].From {
		t.Errorf("the way through the shared ancestor is %v", bold)
	}
}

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
	s.tap(s.audit.Primary)
	s.wantHeadline("a.txt scores 65 of 100, with 7 problems to mend")
	s.wantVerdict(view.Open)
	table := s.audit.problems.Data()
	if got := table.Shown(table.Len - 1)[1]; got != `"why" is not stated` {
		t.Errorf("the last problem reads %q", got)
	}
	s.fill(s.browse.describe.Press, "Record", "rain", "2024-03-09", "the roof", "the station", "a gauge", "forecasts", "CC0")
	s.tap(s.audit.Primary)
	s.wantHeadline("a.txt scores 100 of 100.")
	s.wantVerdict(view.Good)
}

func TestAPartnersFileIsCheckedTrustedAndImported(t *testing.T) {
	partner, dir := recordedFolder(t)
	post, inbox := t.TempDir(), filepath.Join(t.TempDir(), "inbox")
	sidecar, key, list := filepath.Join(post, "a.xml"), filepath.Join(post, "key.pub"), filepath.Join(post, "list.sha256")
	partner.export("Sidecars", selectedRow, sidecar)
	partner.export("Checksum list", allOpen, list)
	partner.fill(partner.keys.askToShare, "Save", key)
	must(t, os.CopyFS(inbox, os.DirFS(dir)))

	s := newTester(t, desktest.New(t))
	s.open(inbox)
	s.verifyAgainst(byList, "List", list)
	wantRows(t, &s.model, "inbox: 2 files", " a.txt: agrees", " b.txt: agrees")
	s.verifyAgainst(bySidecar, "Check", selectedRow.String(), "Sidecar", sidecar)
	wantRows(t, &s.model, "inbox: 1 problem", " a.txt: unknown-signer", " b.txt: agrees")
	s.fill(s.keys.askToTrust, "Trust", key, "The station")
	s.fill(s.deliver.askToImport, "Import", "a.txt")
	s.wantChain("0 create", "2 received")
	if first := s.browse.chain.canvas.Scene().Nodes[0]; first.Marks&draw.Ring == 0 || first.Caption != "by The station" {
		t.Errorf("the partner's version is drawn as %+v", first)
	}
}

func TestAFormOffersTheSidecarOfTheSelection(t *testing.T) {
	s, dir := recordedFolder(t)
	wantOffered := func(name, want string) {
		t.Helper()
		s.reveal(filepath.Join(dir, name))
		if got := s.check.form.Field("Sidecar").Entry.Text; got != want {
			t.Errorf("the sidecar of %s is %q, want %q", name, got, want)
		}
	}
	sidecars := filepath.Join(t.TempDir(), "all.sidecars")
	s.export("Sidecars", allOpen, sidecars)
	wantOffered(".", sidecars)
	s.check.form.Field("Check").Type(selectedRow.String())
	wantOffered("a.txt", filepath.Join(sidecars, "a.txt.dna.xml"))
	s.verifyAgainst(bySidecar)
	wantOffered("b.txt", filepath.Join(sidecars, "b.txt.dna.xml"))
	write(t, dir, "a.txt.dna.xml", "")
	wantOffered("a.txt", "a.txt.dna.xml")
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

func TestEachPageKeepsItsOwnResultUntilOtherFilesAreOpened(t *testing.T) {
	s, dir := recordedFolder(t)
	s.tap(s.browse.Primary)
	s.TurnTo(&s.audit.Page)
	s.tap(s.audit.Primary)
	s.TurnTo(&s.browse.Page)
	s.wantVerdict(view.Good)
	if got, want := command.Format(s.Outcome().Action), []string{"dna", "verify", dir}; !slices.Equal(got, want) {
		t.Errorf("the command to copy is %q, want %q", got, want)
	}
	s.open(folderOfTwo(t))
	for _, p := range s.pages() {
		if p.Headline.Outcome().Result != nil || p.Headline.Shown().Verdict != view.None {
			t.Errorf("%s still says %q", p.Name, p.Headline.Shown().Sentence)
		}
	}
}

func TestTheTransportGoesThroughTheVersions(t *testing.T) {
	s := newTester(t, desktest.New(t))
	s.record()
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

func TestAPartnersListNeitherBreaksAChainNorInventsFiles(t *testing.T) {
	s, dir := recordedFolder(t)
	post := t.TempDir()
	write(t, post, "list", strings.Repeat("0", 64)+"  a.txt\n"+strings.Repeat("1", 64)+"  lost.txt\n")
	s.verifyAgainst(byList, "List", filepath.Join(post, "list"))
	wantRows(t, &s.model, "data: 3 problems", " a.txt: changed", " b.txt: new", " lost.txt: missing")
	s.wantChain("0 create")
	if s.reveal(filepath.Join(dir, "lost.txt")); s.browse.describe.Visible() {
		t.Error("a file that is not there can be given metadata")
	}
}

func TestABagIsCheckedAgainstItselfWhateverIsOpen(t *testing.T) {
	s, _ := recordedFolder(t)
	bag, err := filepath.Abs("../../provenance/checklist/testdata/bag")
	must(t, err)
	s.verifyAgainst(byBag, "Bag", bag)
	s.wantHeadline("All 4 files are intact")
}

func TestAPaperChainIsNamedAndTheWayToCheckItGiven(t *testing.T) {
	s := newTester(t, desktest.New(t))
	s.setPaper(true)
	s.record()
	s.wantHeadline("Recorded 6 files, using the paper's DNA.")
	s.setPaper(false)
	if s.tap(s.browse.Primary); !strings.Contains(s.browse.state.Text, "Tick Paper's DNA") {
		t.Errorf("the inspector says %q", s.browse.state.Text)
	}
}

func TestAMovedFolderIsReattachedAndPassesItsReceipt(t *testing.T) {
	s, dir := recordedFolder(t)
	receipt, moved := filepath.Join(t.TempDir(), "data.receipt"), filepath.Join(t.TempDir(), "archive")
	s.export("Receipt", allOpen, receipt)
	must(t, os.Rename(dir, moved))
	s.fill(s.source.askToAttach, "Attach", "", moved)
	s.verifyAgainst(byReceipt)
	wantRows(t, &s.model, "archive: 2 files", " a.txt: intact", " b.txt: intact")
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

func TestFilesDroppedTogetherAreOpenedTogether(t *testing.T) {
	s, dir := newTester(t, desktest.New(t)), folderOfTwo(t)
	write(t, dir, "c.txt", "left out\n")
	s.Open(filepath.Join(dir, "a.txt"))
	s.open(filepath.Join(dir, "b.txt"))
	s.record()
	wantRows(t, &s.model, "data: 2 files", " a.txt: recorded", " b.txt: recorded")
}

func TestALessonSetsTheFormsAndOffersOnlyItsOwnFiles(t *testing.T) {
	d, dir := desktest.New(t), folderOfTwo(t)
	root, err := os.OpenRoot(dir)
	must(t, err)
	defer root.Close()
	d.Env.Files, d.Env.Sockets = files.Sandbox{Root: root}, action.NoSockets{}
	s := newTester(t, d)
	for _, line := range []string{
		"dna record a.txt", "dna extract a.txt --lines 1-1 --out part.txt", "dna lineage a.txt part.txt", "dna audit a.txt",
		"dna key --out key.pub", "dna export a.txt --format sidecar --out a.xml",
		"dna forge b.txt --out b.xml", "dna verify b.txt --sidecar b.xml --scheme paper",
	} {
		outcome := commandtest.Run(t.Context(), d.Env, strings.Fields(line))
		must(t, outcome.Err)
		s.Show(outcome)
		s.settle()
		s.wantHeadline(outcome.Result.View().Sentence)
		shown := words(s.Content()) + strings.Join(s.Front().Headline.Shown().Advice(view.Window), " ")
		if strings.Contains(shown, "--") {
			t.Errorf("after %s the window names a flag: %s", line, shown)
		}
	}
	s.tap(s.Front().Primary)
	s.wantHeadline("consistent")
	s.wantVerdict(view.Open)

	var chosen string
	s.paths.file(func(path string) { chosen = path })
	s.entries()[0].SetText("KEY")
	dialogPart(s, func(*widgets.List) bool { return true }).Select(0)
	if chosen != "key.pub" {
		t.Errorf("%q was chosen", chosen)
	}
}

func TestFilesThatWerePassedOverAreNotCalledRead(t *testing.T) {
	s, dir := recordedFolder(t)
	run(s.runner, s.model.verify(filepath.Join(dir, "a.txt")))
	s.settle()
	s.verifyAgainst(byAge)
	s.wantVerdict(view.Open)
	wantRows(t, &s.model, "data: 2 files", " a.txt: intact lately", " b.txt: intact lately")
}

func TestASecondFragmentIsOfferedAFreeName(t *testing.T) {
	s, dir := recordedFolder(t)
	s.fill(s.lineage.derive.askToExtract, "Extract", "a.txt", "1")
	s.fill(s.lineage.derive.askToExtract, "Extract", "a.txt", "2")
	if got, err := os.ReadFile(filepath.Join(dir, "fragment-2.txt")); string(got) != "two\n" {
		t.Errorf("the second fragment is %q: %v", got, err)
	}
}

func TestAFailedCommandLosesNeitherItsValuesNorWhatWasFound(t *testing.T) {
	s, dir := recordedFolder(t)
	write(t, dir, "a.txt", "edited\n")
	s.tap(s.browse.Primary)
	mistyped := filepath.Join(dir, "recipt")
	s.TurnTo(&s.check.Page)
	s.check.against.Type(byReceipt.String())
	s.check.form.Field("Receipt").Type(mistyped)
	s.Primary()
	if s.d.Settle(); len(s.d.Errors) != 1 || s.check.receipt != mistyped {
		t.Errorf("after %v the form offers %q", s.d.Errors, s.check.receipt)
	}
	s.wantHeadline(s.check.prompt.Sentence)
	wantRows(t, &s.model, "data: 1 problem", " a.txt: changed", " b.txt: intact")
}

func TestAnEmptyFolderIsNotShownAsAFile(t *testing.T) {
	s, dir := newTester(t, desktest.New(t)), filepath.Join(t.TempDir(), "empty")
	must(t, os.Mkdir(dir, 0o700))
	s.open(dir)
	wantRows(t, &s.model, "empty: 0 files")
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

func TestAFileThatAListDoesNotCoverIsNotSaidToAgree(t *testing.T) {
	inbox := filepath.Join(t.TempDir(), "inbox")
	must(t, os.Mkdir(inbox, 0o700))
	write(t, inbox, "a.txt", "abc")
	write(t, inbox, "list", "900150983cd24fb0d6963f7d28e17f72  a.txt\n") // RFC 1321
	s := newTester(t, desktest.New(t))
	s.open(inbox)
	s.verifyAgainst(byList, "List", filepath.Join(inbox, "list"))
	wantRows(t, &s.model, "inbox: 2 files", " a.txt: agrees", " list: not recorded")
}
