package files

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A tester is the tab on a test desk.
type tester struct {
	*Tab
	t testing.TB
	d *desktest.Desk
}

func newTester(t testing.TB, d *desktest.Desk) tester {
	s := tester{New(d.Desk), t, d}
	d.Window.SetContent(s.Content())
	s.settle()
	return s
}

func (s tester) settle() {
	s.t.Helper()
	if s.d.Settle(); len(s.d.Errors) > 0 {
		s.t.Fatal(s.d.Errors)
	}
}

func (s tester) tap(b *widgets.Button) {
	s.t.Helper()
	if !b.Visible() {
		s.t.Fatalf("%s is hidden", b.Text)
	}
	test.Tap(b)
	s.settle()
}

// record presses Record, which is the primary button until something is recorded.
func (s tester) record() {
	s.t.Helper()
	if s.browse.Primary.Text == "Record" {
		s.tap(s.browse.Primary)
	} else {
		s.tap(s.browse.record)
	}
	if s.Front() == &s.review.Page {
		s.tap(s.review.Primary)
	}
}

func (s tester) open(path string) {
	s.Open(path)
	s.settle()
}

func (s tester) wantHeadline(want string) {
	s.t.Helper()
	if got := s.Front().Headline.Shown().Sentence; !strings.Contains(got, want) {
		s.t.Errorf("the headline is %q, want %q", got, want)
	}
}

func (s tester) wantVerdict(want view.Verdict) {
	s.t.Helper()
	if got := s.Front().Headline.Shown(); got.Verdict != want {
		s.t.Errorf("%q is %q, want %q", got.Sentence, got.Verdict, want)
	}
}

// words returns the text of all the labels in an object.
func words(o fyne.CanvasObject) (text string) {
	for _, part := range test.LaidOutObjects(o) {
		if label, ok := part.(*widget.Label); ok {
			text += label.Text + "\n"
		}
	}
	return text
}

func (s tester) wantChain(want ...string) {
	s.t.Helper()
	var got []string
	chain := s.browse.chain.chain
	for _, v := range chain.Versions {
		got = append(got, spell(v.ContentDigit, v.Event))
	}
	if chain.Disk != nil {
		got = append(got, cmp.Or(string(chain.Disk.Problem), "on disk"))
	}
	if !slices.Equal(got, want) {
		s.t.Errorf("the chain is %q, want %q", got, want)
	}
}

// drawn returns the texts of a picture, a line each.
func drawn(picture scene.Scene) (text string) {
	_ = new(scene.Renderer).WriteSVG(io.Discard, picture.MapText(func(s string) string {
		text += s + "\n"
		return s
	}))
	return text
}

func (s tester) wantDrawn(want ...string) {
	s.t.Helper()
	got := drawn(s.browse.chain.drawn.Scene)
	for _, text := range want {
		if !strings.Contains(got, text) {
			s.t.Errorf("the stage lacks %q:\n%s", text, got)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir, name, content string) {
	t.Helper()
	must(t, os.MkdirAll(dir, 0o700))
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
}

func folderOfTwo(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "data")
	write(t, dir, "a.txt", "one\ntwo\n")
	write(t, dir, "b.txt", "three\n")
	return dir
}

func TestTheSampleAnswersInOneClickAndShowsTheDigits(t *testing.T) {
	s := newTester(t, desktest.New(t))
	s.Primary()
	s.settle()
	s.wantHeadline("All 7 files are intact")
	s.wantChain("0 create", "1 insert", "6 insert and replace", "7 merge", "3 extract")
	s.wantDrawn("2024-03-05,42", "2024-03-05,4.2", "5  replace", "1  insert", "= 6")

	s.reveal(filepath.Join(s.samples.first(), "readings", "temperature.csv"))
	for range 4 {
		s.tap(s.browse.edit)
		s.record()
	}
	s.wantChain("0 create", "1 insert", "5 replace", "3 delete", "6 insert and replace")

	s.tap(s.browse.rot)
	s.wantDrawn("never signed", "if it were signed")
	s.tap(s.browse.Primary)
	s.wantHeadline("temperature.csv is corrupt; 6 files are intact")
	s.wantVerdict(view.Bad)
	if !s.browse.accept.Visible() {
		t.Error("a corrupt file cannot be accepted")
	}

	s.Close()
	s = newTester(t, s.d)
	s.reveal(filepath.Join(s.samples.first(), "readings", "temperature.csv"))
	s.browse.chain.seek(1)
	s.wantDrawn("before", "# note 1")
}

func TestAnEmptyFolderIsNoFileBeforeItIsRecordedEither(t *testing.T) {
	s, dir := newTester(t, desktest.New(t)), folderOfTwo(t)
	must(t, os.Mkdir(filepath.Join(dir, "empty"), 0o700))
	s.open(dir)
	wantRows(t, &s.model, "data: 2 files", " empty: 0 files", " a.txt: not recorded", " b.txt: not recorded")
}

func TestRecordEditVerifyAndRestart(t *testing.T) {
	d, dir := desktest.New(t), folderOfTwo(t)
	s := newTester(t, d)
	s.open(dir)
	wantRows(t, &s.model, "data: 2 files", " a.txt: not recorded", " b.txt: not recorded")
	s.record()
	if s.browse.practice.Visible() {
		t.Error("the sample's buttons are offered for the user's own file")
	}

	write(t, dir, "a.txt", "two\n")
	s.record()
	wantRows(t, &s.model, "data: 2 files", " a.txt: recorded", " b.txt: unchanged")
	s.wantChain("0 create", "3 delete")
	latest := s.model.selected.version
	if facts := words(s.browse.version.facts); !strings.Contains(facts, "03 (3 delete)") || !strings.Contains(facts, latest.DNA()) {
		t.Errorf("the drawer shows %q", facts)
	}
	s.wantDrawn("3  delete", "your own files")
	first, _ := s.browse.chain.drawn.Place(0)
	s.browse.chain.drawing.OnTapped(first.Min)
	if s.browse.version.shown.DNA() != latest.Parents[0].DNA() {
		t.Error("a click on the first version does not show it")
	}

	write(t, dir, "b.txt", "changed outside\n")
	s.tap(s.browse.Primary)
	s.wantHeadline("b.txt has changed")
	s.wantChain("0 create", "changed")
	s.browse.tree.choice.SetSelected("Changed (1)")
	wantRows(t, &s.model, "data: 1 problem", " b.txt: changed")

	s.Close()
	s = newTester(t, d)
	wantRows(t, &s.model, "data: 2 files", " a.txt: not checked", " b.txt: not checked")
	s.wantChain("0 create", "3 delete")

	// The ledger alone knows the tracked folders.
	d.Prefs.RemoveValue(scopeKey)
	s = newTester(t, d)
	s.source.list.SetSelectedIndex(1)
	s.settle()
	s.wantHeadline("data: 2 files on record, with 1 problem from earlier checks")
}

func TestTheOldNameOfAMovedFileIsNotCalledIntact(t *testing.T) {
	s, dir := newTester(t, desktest.New(t)), folderOfTwo(t)
	s.open(dir)
	s.record()
	must(t, os.Rename(filepath.Join(dir, "a.txt"), filepath.Join(dir, "c as d.txt")))
	s.tap(s.browse.Primary)
	wantRows(t, &s.model, "data: 2 problems", " a.txt: moved away", " b.txt: intact", " c as d.txt: moved")
}

// dialogPart returns the first part of the open dialog that matches.
func dialogPart[W fyne.CanvasObject](s tester, match func(W) bool) (found W) {
	s.t.Helper()
	for _, o := range test.LaidOutObjects(s.d.Window.Canvas().Overlays().Top()) {
		if w, ok := o.(W); ok && match(w) {
			return w
		}
	}
	s.t.Fatalf("the dialog has no such %T", found)
	return found
}

type tappable interface {
	fyne.CanvasObject
	fyne.Tappable
}

func (s tester) answer(verb string) {
	says := func(b tappable) bool {
		ours, isOurs := b.(*widgets.Button)
		fynes, isFynes := b.(*widget.Button)
		return isOurs && ours.Text == verb || isFynes && fynes.Text == verb
	}
	test.Tap(dialogPart(s, says))
	s.settle()
}

func TestMetadataAndAcceptActOnTheSelectedFileOnly(t *testing.T) {
	s, dir := newTester(t, desktest.New(t)), folderOfTwo(t)
	s.open(dir)
	s.record()
	for _, what := range []string{"--rain, by day", ""} {
		s.tap(s.browse.describe)
		dialogPart(s, func(*widgets.Entry) bool { return true }).SetText(what)
		s.answer("Record")
		if got := s.model.selected.version.Metadata.What; got != what {
			t.Errorf("what is %q, want %q", got, what)
		}
	}
	s.wantChain("0 create", "2 unchanged", "2 unchanged")

	must(t, os.Remove(filepath.Join(dir, "a.txt")))
	must(t, os.Remove(filepath.Join(dir, "b.txt")))
	s.tap(s.browse.Primary)
	s.tap(s.browse.accept)
	s.answer("Accept")
	wantRows(t, &s.model, "data: 1 problem", " b.txt: missing")
}

func TestADroppedFileIsRecordedWithoutItsNeighbours(t *testing.T) {
	s := newTester(t, desktest.New(t))
	s.open(filepath.Join(folderOfTwo(t), "b.txt"))
	s.record()
	wantRows(t, &s.model, "data: 1 file", " b.txt: recorded")
}

func TestAnAlterationCannotLeaveTheSample(t *testing.T) {
	s, outside := newTester(t, desktest.New(t)), filepath.Join(folderOfTwo(t), "b.txt")
	link := filepath.Join(s.samples.first(), "link")
	must(t, os.Symlink(outside, link))
	for _, path := range []string{outside, link} {
		if s.samples.alter(files.Host{}, path, rot()) == nil {
			t.Errorf("%s was accepted", path)
		}
	}
	if content, _ := os.ReadFile(outside); string(content) != "three\n" {
		t.Errorf("the user's file is now %q", content)
	}
}

func TestALessonsResultIsShown(t *testing.T) {
	d, dir := desktest.New(t), folderOfTwo(t)
	root, err := os.OpenRoot(dir)
	must(t, err)
	defer root.Close()
	d.Env.Files, d.Env.Sockets = files.Sandbox{Root: root}, action.NoSockets{}
	s := newTester(t, d)
	show := func(line string) {
		outcome := commandtest.Run(t.Context(), d.Env, strings.Fields(line))
		must(t, outcome.Err)
		s.Show(outcome)
		s.settle()
	}

	show("dna record a.txt b.txt --scheme paper")
	if !s.browse.paper.Control.(*widgets.Check).Checked {
		t.Error("the scheme's control does not match")
	}
	s.tap(s.browse.Primary)
	wantRows(t, &s.model, "Lesson folder: 2 files", " a.txt: consistent", " b.txt: consistent")

	write(t, dir, "both.txt", "one\nthree\n")
	show("dna record both.txt --from a.txt --from b.txt")
	show("dna log both.txt")
	s.wantChain("0 create", "7 merge", "0 create")

	write(t, dir, "a.txt", "one\n")
	show("dna record a.txt")
	s.wantDrawn("before", "two", "3  delete")
}
