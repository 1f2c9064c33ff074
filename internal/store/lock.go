package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The files beside the database are named after it, with these endings.
const (
	gateEnding    = ".gate"
	turnEnding    = ".lock"
	newEnding     = ".new"
	format1Ending = ".format1"
)

// Transient reports whether path is a lock of the database, a database still
// being made, or one that was replaced. Such a file is left out of a copy.
func (db *DB) Transient(path string) bool {
	ending, beside := strings.CutPrefix(path, db.path)
	return beside && slices.Contains([]string{gateEnding, turnEnding, newEnding, format1Ending}, ending)
}

// Hold waits for the transactions under way, and keeps out all others until
// release is first called. It never reads the file, so it also holds a damaged one.
// The database's folder must exist.
func (db *DB) Hold() (release func(), err error) {
	gate, err := db.wait.Lock(db.path + gateEnding)
	if err != nil {
		return nil, err
	}
	turn, err := db.wait.Lock(db.path + turnEnding)
	if err != nil {
		return nil, errors.Join(err, gate.Close())
	}
	return func() { _, _ = turn.Close(), gate.Close() }, nil
}

// lock waits for a turn at the file. bbolt's own lock polls, and lets a busy
// writer starve everyone else. Here each comer first passes a gate and holds it
// while it waits, so whoever just finished cannot cut in again.
func (db *DB) lock(write bool) (unlock func(), err error) {
	unlock, err = db.takeTurn(write)
	// A reader that cannot make the lock files has bbolt's own lock to keep writers out.
	if failed, ok := errors.AsType[*fs.PathError](err); ok && !write && failed.Op == "open" && db.Exists() {
		return func() {}, db.create()
	}
	if write {
		err = unwritable(err)
	}
	return unlock, err
}

func (db *DB) takeTurn(write bool) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(db.path), 0o700); err != nil {
		return nil, err
	}
	gate, err := db.wait.Lock(db.path + gateEnding)
	if err != nil {
		return nil, err
	}
	defer gate.Close()
	if err := db.create(); err != nil {
		return nil, err
	}
	take := db.wait.sharedLock
	if write {
		take = db.wait.Lock
	}
	turn, err := take(db.path + turnEnding)
	if err != nil {
		return nil, err
	}
	return func() { _ = turn.Close() }, nil
}
