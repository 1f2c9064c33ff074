package provenance

import (
	"os"
	"testing"
)

func frozenFixture(t *testing.T) *fixture {
	s := newFixture(t)
	s.write("d/a", "one\n", "d/b", "two two\n", "d/c", "three 3 3\n", "d/in/e", "four 4 4 4 4\n", "open/f", "five\n")
	s.record(RecordOptions{}, "open")
	s.record(RecordOptions{Freeze: true}, "d")
	return s
}

func (s *fixture) wantFrozen(path string, want bool) {
	s.Helper()
	if frozen, err := s.open().Frozen(s.Context(), path); err != nil || frozen != want {
		s.Fatalf("%s is frozen: %v, %v; want %v", path, frozen, err, want)
	}
}

func TestEveryChangeInAFrozenFolderIsSuspect(t *testing.T) {
	s := frozenFixture(t)
	s.write("d/a", "one\nmore\n", "d/new/g", "six\n")
	s.move("d/b", "d/b2")
	s.remove("d/c")
	s.rot("d/in/e", "FOUR 4 4 4 4\n")
	s.must(os.Mkdir(s.path("d/empty"), 0o755))
	want := []string{
		"d/a suspect", "d/b missing", "d/b2 suspect", "d/c missing",
		"d/empty suspect", "d/in/e corrupt", "d/new/g suspect",
	}
	s.wantProblems(s.verify("d").Problems, want...)
	for _, options := range []RecordOptions{{}, {Accept: true}, {Freeze: true}} {
		done := s.record(options, "d")
		s.wantProblems(done.Problems, want...)
		s.wantVersions(append(done.Files, done.Folders...))
	}

	done := s.record(RecordOptions{Accept: true}, "d/a", "d/b", "d/b2", "d/c", "d/empty", "d/new/g")
	s.wantVersions(done.Files, "d/a 01/02 edit", "d/b2 02/05 rename", "d/c 03/02 remove", "d/new/g 0/0 create")
	s.wantProblems(s.verify("d").Problems, "d/in/e corrupt")
	s.wantFrozen("d", true)
}

func TestAFileMovedOutOfAFrozenFolderIsMissingThere(t *testing.T) {
	s := frozenFixture(t)
	s.move("d/a", "open/a")
	s.wantProblems(s.verify("d", "open").Problems, "d/a missing", "open/a new")
	done := s.record(RecordOptions{Accept: true}, "d", "open")
	s.wantProblems(done.Problems, "d/a missing")
	s.wantVersions(done.Files, "open/a 02/02 duplicate")
}

func TestAThawLiftsNoHold(t *testing.T) {
	s := frozenFixture(t)
	s.write("d/a", "one\nmore\n", "d/g", "six\n")
	s.verify("d")
	s.write("d/b", "two two\nmore\n")
	done := s.record(RecordOptions{Thaw: true}, "d")
	s.wantProblems(done.Problems, "d/a suspect")
	s.wantVersions(done.Files, "d/b 01/02 edit", "d/g 0/0 create")
}

func TestTheLastFreezeAtOrAboveAFolderCounts(t *testing.T) {
	s := frozenFixture(t)
	s.wantFrozen("d/in/e", true)
	s.wantFrozen("open", false)
	s.record(RecordOptions{Thaw: true}, "d/in")
	s.move("d", "moved")
	_, err := s.Attach(t.Context(), "d", "moved", AttachOptions{})
	s.must(err)
	s.wantFrozen("d", false)
	s.wantFrozen("moved/a", true)
	s.wantFrozen("moved/in/e", false)
	s.record(RecordOptions{Freeze: true}, "moved")
	s.wantFrozen("moved/in/e", true)
}

func TestOnlyAFolderIsFrozen(t *testing.T) {
	s := newFixture(t)
	s.write("d/a", "one\n")
	refused := map[string]RecordOptions{"d/a": {Freeze: true}, "gone": {Freeze: true}, "d": {Thaw: true}}
	for path, options := range refused {
		if done, err := s.Record(t.Context(), []string{path}, options); err == nil || len(done.Files) > 0 {
			t.Errorf("%s with %+v: %+v, %v", path, options, done, err)
		}
	}
}

func TestAnIgnoreFileCannotHideItselfInAFrozenFolder(t *testing.T) {
	s := newFixture(t)
	s.write("d/a", "one\n")
	s.record(RecordOptions{Freeze: true}, "d")
	s.write("d/"+IgnoreFile, "*\n", "d/added", "two\n")
	s.wantProblems(s.verify("d").Problems, "d/"+IgnoreFile+" suspect")
}
