package provenance

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
)

type readOnlyDB struct{ Database }

func (readOnlyDB) Update(func(*bolt.Tx) error) error { return fs.ErrPermission }

// workspaceFiles returns the content of each file of the workspace that has any.
func (s *fixture) workspaceFiles() map[string]string {
	names, err := filepath.Glob(filepath.Join(s.workspace, "*"))
	s.must(err)
	contents := map[string]string{}
	for _, name := range names {
		content, err := os.ReadFile(name)
		if s.must(err); len(content) > 0 {
			contents[filepath.Base(name)] = string(content)
		}
	}
	return contents
}

// linesOf leaves out of a recording only what depends on the time, the key and the random ids.
func linesOf(done *Recording, err error) []string {
	lines := []string{fmt.Sprintln(err, done.Unchanged, done.Ignored, done.Skipped, done.Problems)}
	for _, v := range slices.Concat(done.Files, done.Folders) {
		cversion, mversion := v.Numbers()
		lines = append(lines, fmt.Sprintln(v.Path, v.Name, v.Kind, v.Event, cversion, mversion,
			v.Inferred, v.JudgedWhole, v.Size, v.Hash, v.Metadata, v.Scheme(), len(v.Parents)))
	}
	for _, r := range done.Renamed {
		lines = append(lines, fmt.Sprintln(r.Version.Parents[0].Path, r.Version.Path, r.Files))
	}
	return lines
}

// wantAsDryRun records after a dry run, which must have said the same and changed nothing.
func (s *fixture) wantAsDryRun(options RecordOptions, paths ...string) *Recording {
	s.Helper()
	_, err := s.Roots(s.Context())
	s.must(err)
	before, reader, dry := s.workspaceFiles(), s.open(), options
	reader.config.DB, dry.DryRun = readOnlyDB{reader.config.DB}, true
	foreseen := linesOf(reader.Record(s.Context(), paths, dry))
	if !maps.Equal(before, s.workspaceFiles()) {
		s.Fatal("the dry run changed the workspace")
	}
	done, err := s.Record(s.Context(), paths, options)
	s.wantLines(foreseen, linesOf(done, err))
	return done
}

// disturb does one thing to the files under top, of which there may be none.
func (s *fixture) disturb(r *rand.Rand) (touched string) {
	var files, folders []string
	s.must(fs.WalkDir(os.DirFS(s.dir), "top", func(name string, d fs.DirEntry, err error) error {
		if d.IsDir() {
			folders = append(folders, name)
		} else {
			files = append(files, name)
		}
		return err
	}))
	folder := folders[r.IntN(len(folders))]
	fresh := path.Join(folder, fmt.Sprint("n", r.Uint32()))
	how := r.IntN(9)
	if len(files) < 4 || how == 0 {
		s.write(fresh+"/a", "same\n", fresh+"/b", fresh+"\n2\n3\n", fresh+"/c", "")
		return fresh
	}
	file := files[r.IntN(len(files))]
	content, err := os.ReadFile(s.path(file))
	s.must(err)
	switch moved := folders[r.IntN(len(folders))]; how {
	case 1:
		s.write(file, string(content)+fresh+"\n")
	case 2:
		s.write(file, "first\n"+string(content[:len(content)/2]))
	case 3:
		s.rot(file, strings.ToUpper(string(content)))
	case 4:
		s.remove(file)
	case 5:
		s.move(file, fresh)
	case 6:
		s.write(fresh, string(content))
	default:
		if !strings.HasPrefix(fresh, moved) {
			s.move(moved, fresh)
		}
	}
	return file
}

func TestADryRunSaysWhatIsThenSigned(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s, r := newFixture(t), rand.New(rand.NewPCG(seed, 2))
			s.write("top/first", "1\n")
			s.wantVersions(s.wantAsDryRun(RecordOptions{}, "top").Files, "top/first 0/0 create")
			for step := range 30 {
				var touched string
				for range 1 + r.IntN(4) {
					touched = s.disturb(r)
				}
				options := []RecordOptions{
					{}, {}, {}, {Accept: true}, {Accept: true}, {Metadata: Metadata{Why: fmt.Sprint(step)}},
					{Freeze: true}, {Thaw: true}, {Thaw: true}, {Scheme: Paper},
				}[r.IntN(10)]
				s.wantAsDryRun(options, []string{"top", "top", "top", touched}[r.IntN(4)])
			}
			s.record(RecordOptions{Thaw: true}, "top")
			s.wantSound("top")
		})
	}
}

func TestWhatIsNotApprovedIsLeft(t *testing.T) {
	s := newFixture(t)
	s.write("a", "1\n", "b", "2 2\n", "c", "3 3 3\n", "d/e", "4 4 4 4\n")
	s.recordAll()
	s.write("a", "1\nmore\n", "new/f", "five 5 5 5 5\n")
	s.move("b", "b2")
	s.remove("c")
	s.move("d", "d2")
	done := s.wantAsDryRun(RecordOptions{Accept: true, Approve: func(string, Hash) bool { return false }}, ".")
	s.wantVersions(append(done.Files, done.Folders...))
	s.wantProblems(done.Problems)
	if found := s.verify(".").Problems; len(found) != 5 || !slices.Equal(done.Left, found) {
		t.Fatalf("left %v, and verify finds %v", done.Left, found)
	}
}
