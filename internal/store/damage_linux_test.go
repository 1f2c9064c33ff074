package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func TestAMemoryCapIsNotCalledDamage(t *testing.T) {
	const room = 1 << 30
	db := At(filepath.Join(t.TempDir(), "test.db"))
	var was syscall.Rlimit
	var pages uint64
	usage, unread := os.ReadFile("/proc/self/statm")
	_, unparsed := fmt.Sscan(string(usage), &pages)
	// The file is sparse, and bbolt maps all of it.
	err := errors.Join(unread, unparsed, put(db, "b", "k", "v"), os.Truncate(db.path, 8*room), syscall.Getrlimit(syscall.RLIMIT_AS, &was))
	if err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: pages*uint64(os.Getpagesize()) + room, Max: was.Max}); err != nil {
		t.Fatal(err)
	}
	capped := db.View(func(*bolt.Tx) error { return nil })
	if err := syscall.Setrlimit(syscall.RLIMIT_AS, &was); err != nil {
		t.Fatal(err)
	}
	if !errors.Is(capped, syscall.ENOMEM) || errors.Is(capped, ErrDamaged) {
		t.Errorf("got %v", capped)
	}
}

func TestAPanicOfOursIsNotCalledDamage(t *testing.T) {
	err := At(filepath.Join(t.TempDir(), "test.db")).Update(func(*bolt.Tx) error { panic("a slip") })
	if err == nil || errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "internal error") {
		t.Errorf("got %v", err)
	}
}
