package editor

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheNextStartShowsTheLastFileIfItCan(t *testing.T) {
	const sample = 21
	for name, c := range map[string]struct {
		meanwhile func(s *user, path string)
		nodes     int
	}{
		"untouched": {func(*user, string) {}, 3},
		"deleted":   {func(_ *user, path string) { must(t, os.Remove(path)) }, sample},
		"damaged":   {func(_ *user, path string) { must(t, os.WriteFile(path, []byte("graph { a --"), 0o600)) }, sample},
		"closed":    {func(s *user, _ string) { s.New() }, sample},
		"drawn on":  {func(s *user, _ string) { s.row(2) }, 2},
		"saved": {func(s *user, path string) {
			s.row(4)
			s.saveTo(filepath.Join(filepath.Dir(path), "row.graphml"), func() {})
		}, 4},
	} {
		s := newUser(t)
		path := s.file("last.dot", "graph { a -- b -- c }")
		s.open(path)
		c.meanwhile(s, path)
		s.d.Settle()
		s.Close()
		if got := s.anotherWindow().Graph().Len(); got != c.nodes || len(s.d.Errors) > 0 {
			t.Errorf("%s: %d nodes, want %d; errors: %v", name, got, c.nodes, s.d.Errors)
		}
	}
}
