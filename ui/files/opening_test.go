package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

func TestEachPageKeepsItsOwnResultUntilOtherFilesAreOpened(t *testing.T) {
	s, dir := recordedFolder(t)
	s.tap(s.browse.Primary)
	s.verifyAgainst(byAge)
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

func TestAnEmptyFolderIsNotShownAsAFile(t *testing.T) {
	s, dir := newTester(t, desktest.New(t)), filepath.Join(t.TempDir(), "empty")
	must(t, os.Mkdir(dir, 0o700))
	s.open(dir)
	wantRows(t, &s.model, "empty: 0 files")
}
