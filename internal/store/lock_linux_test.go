package store

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
)

func TestAFolderThatCannotBeWrittenCanBeRead(t *testing.T) {
	dir := t.TempDir()
	db := At(filepath.Join(dir, "test.db"))
	must(t, errors.Join(put(db, "b", "k", "v"), os.Remove(db.path+gateEnding), os.Remove(db.path+turnEnding)))
	must(t, errors.Join(os.Chmod(db.path, 0o444), os.Chmod(dir, 0o555), os.Chmod(filepath.Dir(dir), 0o755)))
	defer func() { must(t, os.Chmod(dir, 0o700)) }()
	if os.Getuid() == 0 { // whom no mode binds
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		must(t, syscall.Setfsuid(65534))
		defer func() { must(t, syscall.Setfsuid(0)) }()
	}
	must(t, db.Check())
	if err := put(db, "b", "k", "w"); !errors.Is(err, ErrReadOnly) {
		t.Errorf("got %v", err)
	}
}
