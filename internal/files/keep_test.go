package files_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/trustbench/trustbench/internal/files"
)

func TestKeepNamesACopyByItsContent(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "copies")
	path, err := files.Keep(files.Host{}, folder, ".txt", []byte("abc"))
	if want := filepath.Join(folder, "ba7816bf8f01cfea.txt"); err != nil || path != want { // FIPS 180's first example
		t.Fatalf("Keep = %q, %v; want %q", path, err, want)
	}
	if content, err := os.ReadFile(path); err != nil || string(content) != "abc" {
		t.Errorf("the copy holds %q, %v", content, err)
	}
}
