package files

import (
	"os"
	"testing"
)

func TestASyncerCoversOnlyItsOwnFileSystem(t *testing.T) {
	top, err := os.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer top.Close()
	many, few := NewSyncer(top, syncDiskFrom), NewSyncer(top, 1)
	defer many.Stop()
	for folder, want := range map[string]bool{t.TempDir(): true, "/proc": false} {
		root, err := os.OpenRoot(folder)
		if err != nil {
			t.Fatal(err)
		}
		if many.Covers(root) != want || few.Covers(root) {
			t.Errorf("%s is covered: %v for many files, %v for few", folder, many.Covers(root), few.Covers(root))
		}
		_ = root.Close()
	}
}
