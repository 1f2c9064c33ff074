package provenance

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/testenv"
)

// withCopy records the folder d with the files, and fills usb as its copy.
func withCopy(t *testing.T, pairs ...string) *fixture {
	s := newFixture(t)
	s.write(pairs...)
	s.record(RecordOptions{}, "d")
	s.must(os.Mkdir(s.path("usb"), 0o755))
	_, err := s.AddReplica(t.Context(), "d", "usb", "")
	s.must(err)
	s.wantProblems(s.repair("usb").Problems)
	return s
}

func (s *fixture) repair(paths ...string) *Repair {
	s.Helper()
	done, err := s.Repair(s.Context(), paths, RepairOptions{Keep: filepath.Join(s.workspace, "kept")})
	s.must(err)
	return done
}

func (s *fixture) wantFileHolds(path, want string) {
	s.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		s.Fatalf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func (s *fixture) wantOpen(path string, want ...string) {
	s.Helper()
	all, err := s.open().Status(s.Context(), path)
	s.must(err)
	var open []Problem
	for _, site := range all {
		open = append(open, site.Problems...)
	}
	s.wantProblems(open, want...)
}

func TestARepairRestoresTimeAndModeAndKeepsTheDamage(t *testing.T) {
	s := withCopy(t, "d/a", "one\n", "d/b", "two\n")
	s.rot("d/a", "onE\n")
	s.must(os.Chmod(s.path("d/a"), 0o440))
	before, err := os.Stat(s.path("d/a"))
	s.must(err)
	done := s.repair("d")
	after, err := os.Stat(s.path("d/a"))
	s.must(err)
	if len(done.Repaired) != 1 || after.Mode() != before.Mode() || !after.ModTime().Equal(before.ModTime()) {
		t.Fatalf("%+v left %v and %v", done, after.Mode(), after.ModTime())
	}
	s.wantFileHolds(s.path("d/a"), "one\n")
	s.wantFileHolds(done.Repaired[0].Kept, "onE\n")
	s.write("d/a.new", "an edit\n")
	s.move("d/a.new", "d/a")
	s.wantProblems(s.verify("d").Problems, "d/a changed") // so the hold was lifted
}

func TestARepairReplacesNoEdit(t *testing.T) {
	s := withCopy(t, "d/a", "one\n", "d/b", "two\n", "d/c", "six\n")
	s.rot("d/a", "onE\n")
	s.verify("d")
	s.write("d/a", "edited after the rot\n", "usb/b", "TWO\n", "usb/c", "edited in the copy\n")
	done := s.repair("d", "usb", "usb/b", "usb/c")
	s.wantProblems(done.Problems, "d/a corrupt", "usb/b changed", "usb/c changed")
	s.wantFileHolds(s.path("usb/b"), "TWO\n")
}

func TestAFrozenFolderGetsBackWhatIsSuspectOrMissing(t *testing.T) {
	s := withCopy(t, "d/a", "one\n", "d/sub/b", "two\n", "d/c", "six\n")
	s.record(RecordOptions{Freeze: true}, "d")
	s.write("d/a", "overwritten\n", "usb/c", "overwritten too\n")
	s.remove("d/sub")
	s.wantProblems(s.repair("d", "usb").Problems)
	s.wantProblems(s.verify("d", "usb").Problems)
}

func TestAProblemStaysOpenUntilItIsSettled(t *testing.T) {
	s := withCopy(t, "d/a", "one\n", "d/b", "two\n", "d/c", "six\n")
	s.rot("usb/a", "onE\n")
	s.write("d/b", "an edit\n")
	s.verify("d", "usb")
	s.verify("usb/c")
	s.wantOpen("d", "d/b changed", "usb/a corrupt")
	s.record(RecordOptions{}, "d")
	s.move("usb", "away")
	s.verify("usb")
	s.wantOpen("", "usb unmounted", "usb/a corrupt")
	s.move("away", "usb")
	s.repair("usb")
	s.wantOpen("")
}

func TestWithoutTheKeyNothingIsSignedOrRepaired(t *testing.T) {
	s := withCopy(t, "d/a", "one\n", "d/b", "two\n")
	s.must(os.Remove(filepath.Join(s.workspace, "dna.key")))
	s.rot("d/a", "onE\n")
	found := s.verify("d", "usb")
	s.wantProblems(found.Problems, "d/a corrupt")
	_, err := s.Repair(t.Context(), []string{"d"}, RepairOptions{Keep: t.TempDir()})
	if found.Signer != (ID{}) || !errors.Is(err, ErrKeyMissing) {
		t.Errorf("the pass was signed by %v, and the repair gave %v", found.Signer, err)
	}
	s.wantFileHolds(s.path("d/a"), "onE\n")
}

func TestACopyFollowsARenamedAndAnAttachedFolder(t *testing.T) {
	s := withCopy(t, "d/sub/a", "one\n", "d/sub/b", "two\n", "d/c", "six\n")
	s.move("d/sub", "d/other")
	found, err := s.Verify(t.Context(), nil, VerifyOptions{All: true})
	s.must(err)
	s.wantProblems(found.Problems, "d/other moved")
	s.move("d/other", "d/sub")
	s.move("d", "e")
	_, err = s.Attach(t.Context(), "d", "e", AttachOptions{})
	s.must(err)
	s.rot("e/c", "siX\n")
	s.wantProblems(s.repair("e", "usb").Problems)
	s.remove("e")
	_, err = s.Attach(t.Context(), "e", "usb", AttachOptions{})
	s.must(err)
	s.wantProblems(s.record(RecordOptions{}, "usb").Problems)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAFullDiskOrAStopLeavesTheOldFiles(t *testing.T) {
	var pairs []string
	for i := range 40 {
		pairs = append(pairs, fmt.Sprint("d/", i), fmt.Sprintf("good %02d\n", i))
	}
	s := withCopy(t, pairs...)
	for i := range 40 {
		s.rot(fmt.Sprint("d/", i), fmt.Sprintf("evil %02d\n", i))
	}
	for _, full := range []bool{true, false} {
		ctx, stop := context.WithCancel(t.Context())
		done, _ := s.Repair(ctx, []string{"d"}, RepairOptions{Keep: t.TempDir(), Limit: func(w io.Writer) io.Writer {
			return writerFunc(func(p []byte) (int, error) {
				if full {
					return 0, syscall.ENOSPC
				}
				stop()
				return w.Write(p)
			})
		}})
		stop()
		if names, _ := os.ReadDir(s.path("d")); len(names) != 40 || len(done.Problems) != 40 {
			t.Fatalf("%d names and %d problems are left, want 40 of each", len(names), len(done.Problems))
		}
	}
	s.wantProblems(s.repair("d").Problems)
}

func TestAMissingFolderIsBuiltWholeOfWhatIsRight(t *testing.T) {
	testenv.Unix(t, "links and modes")
	s := newFixture(t)
	for i := range 40 {
		s.write(fmt.Sprintf("d/many/%d/%d", i%3, i), fmt.Sprintln(i))
	}
	s.write("d/few/a", "a\n", "d/many/bad", "good\n")
	s.must(os.Mkdir(s.path("d/many/empty"), 0o755))
	s.must(os.Symlink("bad", s.path("d/many/link")))
	s.must(os.Chmod(s.path("d/many/1"), 0o700))
	s.record(RecordOptions{}, "d")
	s.rot("d/many/bad", "gooD\n")
	s.must(os.Mkdir(s.path("usb"), 0o755))
	_, err := s.AddReplica(t.Context(), "d", "usb", "")
	s.must(err)
	s.write("usb/"+files.UnfinishedName()+"/tree/many/0/0", "left by a kill")

	done := s.repair("usb")
	s.wantProblems(done.Problems, "usb/many/bad missing")
	if len(done.Repaired) != 43 {
		t.Errorf("%d paths were repaired, want 43", len(done.Repaired))
	}
	s.wantNames("usb", "few", "many")
	s.wantNames("usb/many", "0", "1", "2", "empty", "link")
	s.wantProblems(s.verify("usb").Problems, "usb/many/bad missing")
	if info, err := os.Stat(s.path("usb/many/1")); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("a private folder came back as %v (%v)", info.Mode(), err)
	}
}
