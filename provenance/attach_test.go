package provenance

import (
	"errors"
	"path/filepath"
	"testing"
)

func (s *fixture) attach(from, to string) error {
	_, err := s.open().Attach(s.Context(), from, to, AttachOptions{})
	return err
}

func TestAttachKeepsChainsThereAndBack(t *testing.T) {
	s := newFixture(t)
	s.write("old/a", "a\n", "old/sub/b", "b\n")
	s.record(RecordOptions{}, "old/sub")
	before := s.record(RecordOptions{}, "old").Files[0]
	s.move("old", "new")
	s.must(s.attach("old", "new"))
	s.write("new/a", "a\nmore\n")
	r := s.record(RecordOptions{}, "new") // by a ledger that remembers the old place
	s.wantVersions(append(r.Files, r.Folders...), "new/a 01/02 edit", "new 05/02 edit")
	if filepath.ToSlash(before.Path) != "old/a" {
		t.Errorf("a version that was handed out moved to %s", before.Path)
	}
	s.move("new", "old")
	s.must(s.attach("new", "old"))
	s.move("old/a", "old/c")
	s.wantVersions(s.record(RecordOptions{}, "old").Files, "old/c 012/025 rename")
	s.wantIntact(2)
}

func TestAttachRefuses(t *testing.T) {
	s := newFixture(t)
	s.write("old/a", "a\n", "old/sub/b", "b\n", "old/licence", "CC0\n", "taken/x", "x\n")
	s.record(RecordOptions{}, "old", "taken")
	s.write("other/a", "A\n", "other/sub/b", "B\n", "other/licence", "CC0\n", "sub/b", "b\n")
	s.write("taken/in/a", "a\n", "taken/in/sub/b", "b\n")
	if err := s.attach("old", "other"); !errors.Is(err, ErrOtherFolder) {
		t.Errorf("the same names with other contents: %v", err)
	}
	for _, paths := range [][2]string{
		{"old", "old"}, {"old", "taken"}, {"old", "taken/in"}, {"old", "nowhere"}, {"old", "sub/b"},
		{"old/sub", "sub"}, {"old/a", "other"}, {"never", "other"},
	} {
		if _, err := s.Attach(t.Context(), paths[0], paths[1], AttachOptions{Force: true}); err == nil {
			t.Errorf("attached %v", paths)
		}
	}
	s.wantProblems(s.verify("old").Problems)
}
