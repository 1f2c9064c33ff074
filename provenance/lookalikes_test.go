package provenance

import (
	"os"
	"testing"
	"time"
)

func rottenSite(t *testing.T) *fixture {
	s := newFixture(t)
	s.write("a", "one\ntwo\n", "other", "three\n")
	s.recordAll()
	s.rot("a", "one\ntwp\n")
	return s
}

func (s *fixture) wantHeldBack(r *Recording, problems ...string) {
	s.Helper()
	s.wantProblems(r.Problems, problems...)
	s.wantVersions(r.Files)
}

func TestCorruptionIsHeldBackUnderANewName(t *testing.T) {
	s := rottenSite(t)
	s.move("a", "b")
	s.wantHeldBack(s.recordAll(), "b corrupt")
	s.wantHeldBack(s.record(RecordOptions{Accept: true}, "."), "b corrupt")
	s.wantHeldBack(s.record(RecordOptions{From: []string{"a"}}, "b"), "b corrupt")
	s.move("b", "other")
	s.wantHeldBack(s.recordAll(), "other corrupt")
	s.wantVersions(s.record(RecordOptions{Accept: true}, "other").Files, "other 05/02 edit")
}

func TestACopyOfACorruptFileIsNoEditOfIt(t *testing.T) {
	s := rottenSite(t)
	s.write("copy", "one\ntwp\n")
	s.wantHeldBack(s.record(RecordOptions{From: []string{"a"}}, "copy"), "a corrupt")
	s.wantVersions(s.record(RecordOptions{From: []string{"a"}, Accept: true}, "copy").Files, "copy 05/02 derive")
}

func TestCorruptionOnceFoundOutlivesANewTimeAndACopy(t *testing.T) {
	for name, find := range map[string]func(*fixture) []Problem{
		"verify": func(s *fixture) []Problem { return s.verify(".").Problems },
		"record": func(s *fixture) []Problem {
			return s.record(RecordOptions{Metadata: Metadata{Why: "a study"}}, "a").Problems
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := rottenSite(t)
			s.wantProblems(find(s), "a corrupt")
			s.write("a", "one\ntwp\n", "copy", "one\ntwp\n")
			s.wantProblems(s.verify("a").Problems, "a corrupt")
			s.wantHeldBack(s.recordAll(), "a corrupt", "copy corrupt")
			s.wantVersions(s.record(RecordOptions{Accept: true}, "a").Files, "a 05/02 edit")
			s.wantVersions(s.recordAll().Files, "copy 052/022 duplicate")
		})
	}
}

func TestMetadataIsNotSignedForACorruptFile(t *testing.T) {
	s := rottenSite(t)
	s.must(os.Chmod(s.path("a"), 0o600))
	s.wantHeldBack(s.record(RecordOptions{Metadata: Metadata{Why: "a study"}}, "a"), "a corrupt")
}

// The files of an unpacked archive often share one time.
func TestANewFileMayLookLikeOneThatOnlyMoved(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one\n")
	recorded := s.clock
	s.recordAll()
	s.move("a", "moved")
	s.write("fresh", "two\n")
	s.must(os.Chtimes(s.path("fresh"), recorded, recorded))
	s.wantVersions(s.recordAll().Files, "fresh 0/0 create", "moved 02/05 rename")
}

func TestAHeldFileStaysHeldWhenItIsRenamedTouchedAndRotsAgain(t *testing.T) {
	s := rottenSite(t)
	s.wantProblems(s.verify(".").Problems, "a corrupt")
	s.move("a", "b")
	s.write("b", "onf\ntwp\n")
	s.wantHeldBack(s.record(RecordOptions{Accept: true}, "."), "b corrupt")
}

func TestAHoldOutlivesTheFilesRemoval(t *testing.T) {
	s := pairSite(t)
	s.rot("a", "one\n")
	s.wantProblems(s.verify(".").Problems, "a corrupt")
	s.remove("a")
	s.record(RecordOptions{Accept: true}, ".")
	s.write("a", "onf\n")
	s.wantHeldBack(s.record(RecordOptions{Accept: true}, "."), "a corrupt")
}

func TestDamageIsHeldBackHoweverItIsMoved(t *testing.T) {
	for name, c := range map[string]struct {
		move        func(s *fixture, recorded time.Time)
		given, want string
	}{
		"through tar": {func(s *fixture, recorded time.Time) {
			s.write("new/z", "one\ntwp\n")
			s.setTime(recorded.Truncate(time.Second), "new/z")
			s.remove("old")
		}, ".", "new/z corrupt"},
		"to another disk": {func(s *fixture, _ time.Time) {
			s.write("new/a", "one\ntwp\n")
			s.remove("old")
		}, ".", "new/a suspect"},
		"cut short": {func(s *fixture, _ time.Time) {
			s.rot("old/a", "one\n")
			s.move("old/a", "new/a")
		}, ".", "new/a corrupt"},
		"into the only folder that is recorded": {func(s *fixture, _ time.Time) {
			s.rot("old/a", "one\ntwp\n")
			s.move("old/a", "new/z")
		}, "new", "new/z corrupt"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newFixture(t)
			s.write("old/a", "one\ntwo\n", "new/b", "three\n")
			s.setTime(s.clock.Add(-time.Minute).Truncate(time.Second).Add(300*time.Millisecond), "old/a")
			s.recordAll()
			c.move(s, s.timeOf("old/a"))
			s.wantHeldBack(s.record(RecordOptions{Accept: true}, c.given), c.want)
		})
	}
}

func TestASecondDamagedFileDoesNotFreeTheFirst(t *testing.T) {
	s := newFixture(t)
	s.write("a", "sound\n", "kept", "k\n")
	s.recordAll()
	s.rot("a", "rotten")
	s.verify(".")
	s.write("copy", "rotten")
	s.rot("a", "worse still\n")
	for range 2 {
		s.wantProblems(s.recordAll().Problems, "a corrupt", "copy corrupt")
	}
}

func TestDamageStaysRefusedWhenTheGoodFileIsRenamed(t *testing.T) {
	s := newFixture(t)
	s.write("a", "sound\n", "kept", "k\n")
	s.recordAll()
	s.rot("a", "rotten")
	s.verify(".")
	s.move("a", "bad")
	s.write("good", "sound\n")
	s.wantVersions(s.recordAll().Files, "good 02/05 rename")
	s.wantProblems(s.recordAll().Problems, "bad corrupt")
}
