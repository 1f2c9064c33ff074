package store

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"
)

func TestHoldTakesBothLocksOfADamagedDatabase(t *testing.T) {
	dir := t.TempDir()
	db := At(filepath.Join(dir, "empty.db"))
	if err := os.WriteFile(db.Path(), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	wantFree := func(want bool) {
		t.Helper()
		gate, turn := flock.New(db.path+gateEnding), flock.New(db.path+turnEnding)
		defer gate.Close()
		defer turn.Close()
		gateFree, _ := gate.TryRLock()
		turnFree, _ := turn.TryRLock()
		if gateFree != want || turnFree != want {
			t.Errorf("the gate is free: %v, and the turn: %v; want %v", gateFree, turnFree, want)
		}
	}
	release, err := db.Hold()
	if err != nil {
		t.Fatal(err)
	}
	wantFree(false)
	release()
	release()
	wantFree(true)

	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(paths) != 3 {
		t.Fatalf("the folder holds %v", paths)
	}
	for _, path := range paths {
		if db.Transient(path) == (path == db.Path()) {
			t.Errorf("%s is transient: %v", path, db.Transient(path))
		}
	}
}
