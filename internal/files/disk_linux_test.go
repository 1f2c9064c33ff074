package files

import (
	"os"
	"path/filepath"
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
		if byMany, byFew := many.Covers(os.Stat(folder)), few.Covers(os.Stat(folder)); byMany != want || byFew {
			t.Errorf("%s is covered: %v for many files, %v for few", folder, byMany, byFew)
		}
	}
}

func TestOnlyANewFileWaitsForTheSyncOfMany(t *testing.T) {
	dir := t.TempDir()
	top, err := os.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer top.Close()
	many := NewSyncer(top, syncDiskFrom)
	many.Stop()
	if err := <-many.failed; err != nil { // from here on nothing else looks at what was written
		t.Fatal(err)
	}
	for _, isNew := range []bool{true, false} {
		err := SaveBytes(Host{}, filepath.Join(dir, "a"), SaveOptions{Overwrite: true, Among: many}, []byte("a"))
		if waits := many.written.Swap(false); err != nil || waits != isNew {
			t.Errorf("a file that is new (%v) waits (%v): %v", isNew, waits, err)
		}
	}
}
