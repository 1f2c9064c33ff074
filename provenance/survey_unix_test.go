//go:build unix

package provenance

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/store"
	"github.com/trustbench/trustbench/provenance/internal/scan"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

const composed, decomposed = "caf\u00e9", "cafe\u0301"

func TestAnyNameWorks(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems refuse or fold some of these names")
	}
	s := newFixture(t)
	names := []string{" spaced ", "new\n\nline", "100%", "%41", "-dash", "\xff\xfe", `back\slash`, "a+b", composed, decomposed}
	for _, name := range names {
		s.write(name+"/"+name, name)
	}
	s.recordAll()
	s.wantIntact(len(names))
	for _, name := range names {
		if v := s.log(name + "/" + name).Latest(); v.Name != name+"/"+name || v.Size != int64(len(name)) {
			t.Errorf("%q came back as %q", name, v.Name)
		}
	}
}

func TestNormalFormsMatchUnlessBothExist(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems fold the two forms")
	}
	s := newFixture(t)
	s.write(composed+"/"+composed, "one\n")
	s.recordAll()
	s.move(composed, decomposed)
	s.move(decomposed+"/"+composed, decomposed+"/"+decomposed)
	s.wantIntact(1)
	for _, path := range []string{composed + "/" + composed, decomposed + "/" + decomposed} {
		if v := s.verify(path); !v.OK() {
			t.Errorf("%+q: %+v", path, v)
		}
	}
	s.write(decomposed+"/"+decomposed, "one\ntwo\n")
	s.wantVersions(s.recordAll().Files, composed+"/"+composed+" 01/02 edit")

	s.write(decomposed+"/"+composed, "one\ntwo\n")
	s.wantProblems(s.verify(".").Problems, decomposed+"/"+decomposed+" new")
}

func TestLinksAreNotFollowedAndPipesAreSkipped(t *testing.T) {
	s := newFixture(t)
	s.write("a", "b")
	for name, target := range map[string]string{"loop": "loop", "up": ".", "out": "/nowhere", "to-a": "a"} {
		s.must(os.Symlink(target, s.path(name)))
	}
	s.must(syscall.Mkfifo(s.path("pipe"), 0o600))
	if r := s.recordAll(); len(r.Files) != 5 || r.Skipped != 1 || r.Files[1].Kind != Link {
		t.Fatalf("%+v", r)
	}
	s.wantIntact(5)

	s.remove("a")
	s.must(os.Symlink("b", s.path("a"))) // the same bytes, as another kind
	s.remove("up")
	s.must(syscall.Mkfifo(s.path("up"), 0o600))
	s.wantProblems(s.verify(".").Problems, "a changed", "up missing")
	s.wantVersions(s.recordAll().Files, "a 05/02 edit")
}

func TestAFileAndAFolderMayTradePlaces(t *testing.T) {
	s := newFixture(t)
	s.write("x", "one\n", "y/inner", "two\n")
	s.recordAll()
	s.remove("x")
	s.remove("y")
	s.write("x/inner", "three\n", "y", "four\n")
	s.wantProblems(s.verify(".").Problems, "x changed", "x/inner new", "y changed", "y/inner missing")
	s.wantProblems(s.recordAll().Problems, "y/inner missing")
	s.record(RecordOptions{Accept: true}, "y/inner")
	s.wantIntact(2)
}

func TestIgnoreRules(t *testing.T) {
	s := newFixture(t)
	s.write("tracked.log", "1")
	s.recordAll()
	s.write(IgnoreFile, "\ufeff# scratch\r\n*.log\r\n!keep.log\r\nbuild/\r\n/top\r\n", "sub/"+IgnoreFile, "local",
		"a.log", "2", "sub/b.log", "3", "sub/keep.log", "4", "build/x", "5", "sub/build", "6", "top", "7", "sub/top", "8",
		"local", "9", "sub/local", "10", ".git/HEAD", "11", "sub/.DS_Store", "12")
	r := s.recordAll()
	s.wantVersions(r.Files, IgnoreFile+" 0/0 create", "local 0/0 create", "sub/"+IgnoreFile+" 0/0 create",
		"sub/build 0/0 create", "sub/keep.log 0/0 create", "sub/top 0/0 create")
	if r.Ignored != 7 {
		t.Errorf("ignored %d, want 7", r.Ignored)
	}
	s.wantProblems(s.verify("sub").Problems)
	s.write("tracked.log", "edited")
	s.wantProblems(s.verify(".").Problems, "tracked.log changed")
}

func TestOnTheHostTheWorkspaceIsIgnoredAndAMovedFolderFails(t *testing.T) {
	s := newFixture(t)
	dir, err := files.Host{}.Resolve(s.path("home"))
	s.must(err)
	workspace := filepath.Join(dir, "workspace")
	s.write("home/a", "one\n")
	s.Ledger = Open(Config{DB: store.At(filepath.Join(workspace, "db")), Keys: KeyFolder(workspace), Workspace: workspace})
	if r := s.record(RecordOptions{}, dir); len(r.Files) != 1 || r.Ignored != 1 || !s.verify(dir).OK() {
		t.Fatalf("%+v", r)
	}
	if _, err := s.Record(t.Context(), []string{filepath.Join(workspace, signedlog.KeyFile)}, RecordOptions{}); err == nil {
		t.Error("the key was recorded")
	}
	s.write("album/b", "two\n")
	album := filepath.Join(filepath.Dir(dir), "album")
	s.record(RecordOptions{}, album)
	s.move("album", "album2")
	s.wantProblems(s.verify(album).Problems, album+"/b missing")
	s.wantProblems(s.verify(album+"2").Problems, album+"2/b new")
}

func TestARecordedLinkToAFolderCanBeNamed(t *testing.T) {
	s := newFixture(t)
	s.config.Files = files.Host{}
	s.write("real/a", "one\n")
	s.must(os.Symlink("real", s.path("link")))
	s.record(RecordOptions{}, s.dir)
	for path, want := range map[string]Kind{s.path("link"): Link, s.path("link") + "/": Folder} {
		chain, err := s.Ledger.Log(t.Context(), path)
		if s.must(err); chain.Latest().Kind != want {
			t.Errorf("%s is a %s, want a %s", path, chain.Latest().Kind, want)
		}
	}
}

// refusing denies one folder, as permissions would for anyone but root.
type refusing struct {
	FileSystem
	list, enter string
}

func (r refusing) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	if name == r.list {
		return nil, fs.ErrPermission
	}
	return r.FileSystem.OpenFile(name, flag, perm)
}

func (r refusing) OpenRoot(name string) (*os.Root, error) {
	if filepath.Clean(name) == r.enter {
		return nil, fs.ErrPermission
	}
	return r.FileSystem.OpenRoot(name)
}

func TestWhatIsUnreadableIsNotTakenForMissing(t *testing.T) {
	s := newFixture(t)
	s.write("locked/a", "one\n", "shut/b", "two\n")
	s.recordAll()
	s.config.Files = refusing{s.config.Files, "locked", "shut"}
	r := s.record(RecordOptions{Accept: true}, ".")
	if s.wantProblems(r.Problems, "locked unreadable", "shut/b unreadable"); len(r.Files)+len(r.Folders) > 0 {
		t.Errorf("%+v", r)
	}
	s.wantProblems(s.verify(".").Problems, "locked unreadable", "shut/b unreadable")
}

func TestAFileThatChangesWhileItIsReadIsReadAgainOrReported(t *testing.T) {
	for writes, wantProblems := range map[int][]string{1: nil, 1000: {"big unreadable"}} {
		s := newFixture(t)
		s.write("big", string(make([]byte, scan.ReadAheadFrom)))
		r := s.record(RecordOptions{Progress: func(Progress) {
			if writes--; writes >= 0 {
				s.clock = s.clock.Add(1e9)
				_ = os.Truncate(s.path("big"), scan.ReadAheadFrom+1)
				_ = os.Chtimes(s.path("big"), s.clock, s.clock)
			}
		}}, "big")
		if s.wantProblems(r.Problems, wantProblems...); wantProblems == nil {
			s.wantIntact(1)
		}
	}
}

func TestAFolderThatBecameALinkToAnotherDoesNotPassForIt(t *testing.T) {
	s := newFixture(t)
	s.write("2025/a", "one\n", "2025/b", "two\n", "2026/a", "six\n")
	s.config.Files = files.Host{} // a sandbox resolves no link
	dir, err := s.config.Files.Resolve(s.dir)
	s.must(err)
	s.record(RecordOptions{}, s.path("2025"), s.path("2026"))
	s.remove("2025")
	s.must(os.Symlink("2026", s.path("2025")))
	found, err := s.Verify(t.Context(), nil, VerifyOptions{All: true})
	s.must(err)
	s.wantProblems(found.Problems, dir+"/2025 unmounted")
	for _, path := range []string{dir + "/2025", dir + "/2025/"} {
		if _, err := s.Verify(t.Context(), []string{path}, VerifyOptions{}); err == nil {
			t.Errorf("%s was checked, though it leads to 2026", path)
		}
	}
}
