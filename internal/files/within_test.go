package files_test

import (
	"path/filepath"
	"runtime"
	"testing"

	"github.com/trustbench/trustbench/internal/files"
)

func TestWithin(t *testing.T) {
	for _, c := range []struct {
		folder, path string
		want         bool
	}{
		{"/a", "/a", true}, {"/a", "/a/b", true}, {"/a", "/ab", false}, {"/a/b", "/a", false},
		{"/", "/a", true}, {".", "a/b", true}, {"", "/a", false}, {"/a", "/A/b", runtime.GOOS == "windows"},
	} {
		if got := files.Within(filepath.FromSlash(c.folder), filepath.FromSlash(c.path)); got != c.want {
			t.Errorf("Within(%q, %q) = %v", c.folder, c.path, got)
		}
	}
}
