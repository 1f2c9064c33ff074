package provenance

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

// archive has a folder with twins, empty files and an empty subfolder, whose files each have their own metadata.
func archive(t *testing.T) (s *fixture, before map[string]*Version) {
	s = newFixture(t)
	s.write("top/a/one", "1\n", "top/a/two", "2 2\n", "top/a/three", "3 3 3\n",
		"top/a/twin1", "same\n", "top/a/twin2", "same\n", "top/a/nil1", "", "top/a/nil2", "",
		"top/a/x/twin1", "same\n", "top/a/x/four", "4 4 4 4\n", "top/other/five", "five 5 5 5\n")
	s.must(os.Mkdir(s.path("top/a/hollow"), 0o755))
	for _, v := range s.record(RecordOptions{}, "top").Files {
		s.record(RecordOptions{Metadata: Metadata{What: v.Name}}, v.Path)
	}
	latest, err := s.Latest(t.Context(), "top/a")
	s.must(err)
	before = map[string]*Version{}
	for _, v := range latest {
		before[v.Name] = v
	}
	return s, before
}

// copyFolder gives every file a new inode and time.
func (s *fixture) copyFolder(from, to string) { s.must(os.CopyFS(s.path(to), os.DirFS(s.path(from)))) }

func (s *fixture) wantRenamed(done *Recording, want ...string) {
	s.Helper()
	var got []string
	for _, r := range done.Renamed {
		got = append(got, filepath.ToSlash(fmt.Sprint(r.Version.Parents[0].Path, " ", r.Version.Path, " ", r.Files)))
	}
	s.wantLines(got, want)
}

// wantSound checks the folder's digits against its hashes, and that a further record has nothing to sign.
func (s *fixture) wantSound(folder string) {
	s.Helper()
	latest, err := s.open().Latest(s.Context(), folder)
	s.must(err)
	for _, last := range latest {
		for _, v := range last.ParentsFirst() {
			if fault := contradiction(v); fault != "" {
				s.Fatalf("%s %s", v.Path, fault)
			}
		}
	}
	done := s.record(RecordOptions{}, folder)
	s.wantVersions(append(done.Files, done.Folders...))
}

func TestARenamedFolderIsOneEvent(t *testing.T) {
	for _, to := range []string{"b", "other/a", "new/er/b"} {
		for _, acrossDisks := range []bool{false, true} {
			s, before := archive(t)
			s.must(os.MkdirAll(filepath.Dir(s.path("top/"+to)), 0o755))
			if acrossDisks {
				s.copyFolder("top/a", "top/"+to)
				s.remove("top/a")
			} else {
				s.move("top/a", "top/"+to)
			}
			found := s.verify("top")
			s.wantProblems(found.Problems, "top/"+to+" moved")
			if found.Problems[0].From != filepath.Join("top", "a") || found.Intact != 10 {
				t.Fatalf("%+v", found)
			}
			done := s.record(RecordOptions{}, "top")
			s.wantRenamed(done, "top/a top/"+to+" 9")
			s.wantVersions(done.Files)
			s.wantProblems(done.Problems)
			for name, old := range before {
				v := s.log("top/" + to + name[1:]).Latest()
				kept := v.Metadata == old.Metadata && v.Hash == old.Hash
				if v.Event != Renamed || v.Parents[0].Sum != old.Sum || !kept {
					t.Fatalf("%s went on as %+v", name, v.Version)
				}
			}
			s.wantSound("top")
			s.wantProblems(s.verify("top").Problems)
		}
	}
}

func TestWhatElseHappenedInARenamedFolderShows(t *testing.T) {
	for _, heldBefore := range []bool{false, true} {
		s, before := archive(t)
		s.rot("top/a/three", "3 X 3\n")
		if heldBefore {
			s.verify("top")
			s.write("top/a/three", "3 X 3\nand touched\n")
		}
		s.move("top/a", "top/b")
		s.write("top/b/one", "1\nmore\n", "top/b/six", "six 6 6 6 6 6\n")
		s.remove("top/b/twin2")
		s.wantProblems(s.verify("top").Problems,
			"top/b moved", "top/b/one changed", "top/b/six new", "top/b/three corrupt", "top/b/twin2 missing")
		done := s.record(RecordOptions{}, "top")
		s.wantVersions(done.Files, "top/b/one 0221/0152 edit", "top/b/six 0/0 create")
		s.wantProblems(done.Problems, "top/b/three corrupt", "top/b/twin2 missing")
		s.write("top/b/three", "3 X 3\nand touched again\n")
		s.wantSound("top")
		if s.log("top/b/three").Latest().Hash != before["a/three"].Hash {
			t.Fatal("rot was signed")
		}
	}
}

func TestRenamesWithinARenamedFolder(t *testing.T) {
	for _, to := range []string{"top/b/y", "top/other/x"} {
		s, _ := archive(t)
		s.move("top/a", "top/b")
		s.move("top/b/x", to)
		s.move("top/b/one", "top/b/uno")
		want := []string{"top/b moved", "top/b/uno moved", to + " moved"}
		s.wantProblems(s.verify("top").Problems, want...)
		done := s.record(RecordOptions{}, "top")
		s.wantRenamed(done, "top/a top/b 7", "top/a/x "+to+" 2")
		s.wantVersions(done.Files, "top/b/uno 0222/0155 rename")
		s.wantProblems(done.Problems)
		s.wantSound("top")
	}
}

func TestACopyOfAFolderIsNoRename(t *testing.T) {
	s, _ := archive(t)
	s.copyFolder("top/a/x", "top/copy")
	s.wantProblems(s.verify("top").Problems, "top/copy/four new", "top/copy/twin1 new")
	s.wantRenamed(s.record(RecordOptions{DryRun: true}, "top"))

	// With two copies and no original, nothing says which is the folder.
	s.copyFolder("top/a/x", "top/second")
	s.remove("top/a/x")
	s.wantRenamed(s.record(RecordOptions{}, "top"))
}

func TestAFolderWithTheSameNamesIsNoRename(t *testing.T) {
	s := newFixture(t)
	s.write("day1/licence", "free\n", "day1/a", "1111\n", "day1/b", "2222\n", "kept", "k\n")
	s.recordAll()
	s.remove("day1")
	s.write("day2/licence", "free\n", "day2/a", "3333\n", "day2/b", "4444\n")
	s.wantRenamed(s.recordAll())
}

func TestFoldersOfTwinsAreToldApartByTheirNames(t *testing.T) {
	s := newFixture(t)
	s.write("a/1/licence", "free\n", "a/2/licence", "free\n", "a/3/licence", "free\n")
	s.recordAll()
	s.copyFolder("a", "b")
	s.remove("a")
	s.wantProblems(s.verify(".").Problems, "b moved")
}

func TestAFrozenFolderIsRenamedOnlyByName(t *testing.T) {
	s, _ := archive(t)
	s.record(RecordOptions{Freeze: true}, "top/a")
	s.record(RecordOptions{Thaw: true}, "top/a/x")
	s.move("top/a", "top/b")
	s.wantProblems(s.verify("top").Problems, "top/b suspect")
	done := s.record(RecordOptions{Accept: true}, "top")
	s.wantProblems(done.Problems, "top/b suspect")
	s.wantVersions(append(done.Files, done.Folders...))
	s.wantRenamed(s.record(RecordOptions{Accept: true}, "top/a", "top/b"), "top/a top/b 9")
	s.wantFrozen("top/b/one", true)
	s.wantFrozen("top/b/x/four", false)
	s.wantFrozen("top/a", false)
	s.wantSound("top")
}

// A dyingDB takes so many more writes.
type dyingDB struct {
	Database
	left int
}

var errKilled = errors.New("killed")

func (db *dyingDB) Update(fn func(*bolt.Tx) error) error {
	if db.left--; db.left < 0 {
		return errKilled
	}
	return db.Database.Update(fn)
}

func TestARenameThatIsCutShortGoesOn(t *testing.T) {
	// The first batch takes every file that can be recognised, and leaves only empty ones.
	s := newFixture(t)
	s.write("a/empty1", "", "a/empty2", "", "a/sub/z", "z\n")
	for i := range batchSize {
		s.must(os.WriteFile(s.path(fmt.Sprint("a/f", i)), fmt.Append(nil, i), 0o644))
	}
	s.recordAll()
	s.move("a", "b")
	s.setTime(time.Now(), "b/empty1", "b/empty2")
	dying := s.open()
	dying.config.DB = &dyingDB{dying.config.DB, 1}
	if _, err := dying.Record(t.Context(), []string{"."}, RecordOptions{}); !errors.Is(err, errKilled) {
		t.Fatal(err)
	}
	s.wantProblems(s.verify(".").Problems, "b moved")
	s.wantRenamed(s.recordAll(), "a b 4")
	s.wantVersions([]*Version{s.log("b/empty2").Latest().Version}, "b/empty2 02/05 rename")
	s.wantIntact(batchSize + 3)
	s.wantSound(".")
}
