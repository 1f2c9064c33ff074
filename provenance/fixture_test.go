package provenance

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/store"
)

// A fixture is a real folder in a sandbox, and a workspace beside it.
type fixture struct {
	testing.TB
	*Ledger
	dir, workspace string
	clock          time.Time // of file times; long past, so that stamps settle at once
}

func newFixture(t testing.TB) *fixture {
	s := &fixture{TB: t, dir: t.TempDir(), workspace: t.TempDir(), clock: time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)}
	s.Ledger = s.open()
	return s
}

// open returns another ledger on the same workspace, as a new process would have.
func (s *fixture) open() *Ledger {
	root, err := os.OpenRoot(s.dir)
	s.must(err)
	s.Cleanup(func() { root.Close() })
	return Open(Config{
		DB: store.At(filepath.Join(s.workspace, "db")), Journal: filepath.Join(s.workspace, "journal"),
		Files: files.Sandbox{Root: root}, Keys: KeyFolder(s.workspace),
	})
}

func (s *fixture) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *fixture) path(name string) string { return filepath.Join(s.dir, name) }

// write takes names and contents in turn, and gives each file a later time.
func (s *fixture) write(pairs ...string) {
	for pair := range slices.Chunk(pairs, 2) {
		s.must(os.MkdirAll(filepath.Dir(s.path(pair[0])), 0o755))
		s.must(os.WriteFile(s.path(pair[0]), []byte(pair[1]), 0o644))
		s.clock = s.clock.Add(7 * time.Minute) // too far for one copy to explain two
		s.must(os.Chtimes(s.path(pair[0]), s.clock, s.clock))
	}
}

// rot replaces a file's content and keeps its time.
func (s *fixture) rot(name, content string) {
	info, err := os.Stat(s.path(name))
	s.must(err)
	s.must(os.WriteFile(s.path(name), []byte(content), 0o644))
	s.must(os.Chtimes(s.path(name), info.ModTime(), info.ModTime()))
}

func (s *fixture) move(from, to string) { s.must(os.Rename(s.path(from), s.path(to))) }
func (s *fixture) remove(name string)   { s.must(os.RemoveAll(s.path(name))) }

func (s *fixture) record(options RecordOptions, paths ...string) *Recording {
	s.Helper()
	r, err := s.Record(s.Context(), paths, options)
	s.must(err)
	return r
}

func (s *fixture) recordAll() *Recording {
	s.Helper()
	return s.record(RecordOptions{}, ".")
}

func (s *fixture) verify(paths ...string) *Verification {
	s.Helper()
	v, err := s.Verify(s.Context(), paths, VerifyOptions{})
	s.must(err)
	return v
}

func (s *fixture) log(path string) Chain {
	s.Helper()
	chain, err := s.open().Log(s.Context(), path)
	s.must(err)
	return chain
}

// wantVersions compares versions, each written as "path cversion/mversion event".
func (s *fixture) wantVersions(versions []*Version, want ...string) {
	s.Helper()
	var got []string
	for _, v := range versions {
		cversion, mversion := v.Numbers()
		got = append(got, fmt.Sprintf("%s %s/%s %s", filepath.ToSlash(v.Path), cversion, mversion, v.Event))
	}
	s.wantLines(got, want)
}

// wantProblems compares problems, each written as "path kind".
func (s *fixture) wantProblems(problems []Problem, want ...string) {
	s.Helper()
	var got []string
	for _, p := range problems {
		got = append(got, fmt.Sprintf("%s %s", filepath.ToSlash(p.Path), p.Kind))
	}
	s.wantLines(got, want)
}

func (s *fixture) wantLines(got, want []string) {
	s.Helper()
	if !slices.Equal(got, want) {
		s.Fatalf("got:\n\t%s\nwant:\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func (s *fixture) wantIntact(count int) {
	s.Helper()
	if v := s.verify("."); !v.OK() || v.Intact != count {
		s.Fatalf("verify: %+v, want %d intact", v, count)
	}
}
