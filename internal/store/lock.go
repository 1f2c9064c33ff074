package store

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// lock waits for a turn at the file. bbolt's own lock polls, and lets a busy
// writer starve everyone else. Here each comer first passes a gate and holds it
// while it waits, so whoever just finished cannot cut in again.
func (db *DB) lock(write bool) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(db.path), 0o700); err != nil {
		return nil, err
	}
	gate, turn := flock.New(db.path+".gate"), flock.New(db.path+".lock")
	if err := gate.Lock(); err != nil {
		return nil, err
	}
	defer gate.Close()
	if err := db.create(); err != nil {
		return nil, err
	}
	take := turn.RLock
	if write {
		take = turn.Lock
	}
	if err := take(); err != nil {
		return nil, err
	}
	return func() { _ = turn.Close() }, nil
}
