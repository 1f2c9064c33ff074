// Package store shares one bbolt file between the window and any number of
// commands. A [DB] holds the file only for the length of a transaction.
package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/trustbench/trustbench/internal/files"
)

// A file that gives either of the first two errors is left as it is.
var (
	ErrDamaged  = errors.New("the database is damaged")
	ErrNewer    = errors.New("the database was written by a newer Trustbench; upgrade to open it")
	ErrReadOnly = errors.New("the workspace cannot be written to")
)

// DB is a bbolt file, made on first use. It is safe for concurrent use, but a
// transaction must not start another. Its buckets must not be nested.
type DB struct {
	path       string
	dependents []string
	wait       Wait
	sound      atomic.Pointer[state] // the last that passed its survey, or that we made of such a one
}

// A state tells one content of the file from another.
type state struct {
	meta meta
	info fs.FileInfo
}

// At returns the database at path without touching it. dependents name files beside it that are only
// written once it exists. If one of them is there, a missing database is damage, and is not made anew.
func At(path string, dependents ...string) *DB { return &DB{path: path, dependents: dependents} }

// WithWait returns the same database for one command, whose transactions wait for their turn as w says.
func (db *DB) WithWait(w Wait) *DB { return &DB{path: db.path, dependents: db.dependents, wait: w} }

// Exists reports whether the file has been made. One that cannot be looked at counts, as does one that was lost.
func (db *DB) Exists() bool { return present(db.path) || db.hasDependents() }

func present(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func (db *DB) hasDependents() bool {
	return slices.ContainsFunc(db.dependents, func(name string) bool {
		return present(filepath.Join(filepath.Dir(db.path), name))
	})
}

// Path returns where the file is.
func (db *DB) Path() string { return db.path }

// View runs fn in a read-only transaction, beside other readers.
func (db *DB) View(fn func(*bolt.Tx) error) error {
	return db.transact(false, func() error { return db.within(reading, fn) })
}

// Check reads every page in use, where a transaction reads only those that could lead bbolt astray.
func (db *DB) Check() error {
	return db.transact(false, func() error { return db.within(checking, nothing) })
}

// Update runs fn in a writing transaction, which is durable once it returns nil. If
// the file has format 1, fn must migrate its buckets, and the old file is kept aside.
func (db *DB) Update(fn func(*bolt.Tx) error) error {
	return db.transact(true, func() error {
		// As bbolt opens a file for writing it follows the freelist, and on Windows
		// it pads a file that was cut short. So the file is first checked by a reader.
		if err := db.within(reading, nothing); err != nil {
			return err
		}
		return db.within(writing, fn)
	})
}

func nothing(*bolt.Tx) error { return nil }

// transact runs transactions in one turn at the file.
func (db *DB) transact(write bool, run func() error) (err error) {
	unlock, err := db.lock(write)
	if err != nil {
		return err
	}
	defer unlock()

	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = db.panicked(cause)
		}
	}()
	return db.blame(run())
}

type purpose int

const (
	reading purpose = iota
	checking
	writing
)

// within opens the file for one transaction.
func (db *DB) within(purpose purpose, fn func(*bolt.Tx) error) (err error) {
	opened, file, err := db.open(purpose == writing)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()

	before, err := db.survey(file, purpose == checking)
	if err != nil {
		return err
	}
	if purpose != writing {
		return opened.View(func(tx *bolt.Tx) error {
			if _, err := db.format(tx); err != nil {
				return err
			}
			return fn(tx)
		})
	}
	if err := opened.Update(func(tx *bolt.Tx) error { return db.write(tx, file, before.meta, fn) }); err != nil {
		return err
	}
	if after, err := stateOf(file); err == nil {
		db.sound.Store(after)
	}
	return nil
}

func (db *DB) write(tx *bolt.Tx, file *os.File, m meta, fn func(*bolt.Tx) error) error {
	format, err := db.format(tx)
	if err != nil {
		return err
	}
	if format < Format { // a migration drops buckets, which frees their leaves at once
		if err := surveyPages(file, m, true); err != nil {
			return err
		}
	}
	if err := fn(tx); err != nil {
		return err
	}
	if err := checkChanged(file, m, tx); err != nil || format == Format {
		return err
	}
	return db.migrate(tx, file)
}

func stateOf(file *os.File) (*state, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	m, err := latestMeta(file)
	if err == nil && uint64(info.Size()) < m.Pages*uint64(m.PageSize) {
		err = errCutShort
	}
	return &state{m, info}, err
}

// survey checks the file's pages, unless they are known to be sound.
func (db *DB) survey(file *os.File, everyLeaf bool) (*state, error) {
	now, err := stateOf(file)
	if err != nil {
		return nil, err
	}
	if was := db.sound.Load(); was != nil && !everyLeaf && was.meta == now.meta &&
		os.SameFile(was.info, now.info) && was.info.ModTime().Equal(now.info.ModTime()) {
		return now, nil
	}
	if err := surveyPages(file, now.meta, everyLeaf); err != nil {
		return nil, err
	}
	db.sound.Store(now)
	return now, nil
}

// create makes the file if there is none. It appears whole or not at all, so
// an empty file is always damage.
func (db *DB) create() error {
	info, err := os.Stat(db.path)
	if err == nil && info.Size() == 0 {
		return db.damaged("the file is empty")
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if db.hasDependents() {
		return &DamageError{Path: db.path, Cause: "the file is missing", Missing: true}
	}
	beside := db.path + newEnding
	if err := os.RemoveAll(beside); err != nil {
		return err
	}
	file, err := bolt.Open(beside, 0o600, nil)
	if err != nil {
		return err
	}
	if err := errors.Join(file.Update(putFormat), file.Close()); err != nil {
		return err
	}
	defer files.SyncFolder(files.Host{}, filepath.Dir(db.path))
	return os.Rename(beside, db.path)
}

// open waits for any program that has locked the file itself, as bbolt's own tool does.
// The file is closed with the database.
func (db *DB) open(write bool) (*bolt.DB, *os.File, error) {
	opened, file, err := db.tryOpen(write)
	if errors.Is(err, bolterrors.ErrTimeout) {
		db.wait.notify(true)
		defer db.wait.notify(false)
	}
	for errors.Is(err, bolterrors.ErrTimeout) {
		if err := db.wait.context().Err(); err != nil {
			return nil, nil, err
		}
		opened, file, err = db.tryOpen(write)
	}
	if err != nil && write {
		err = unwritable(err)
	}
	if err != nil {
		return nil, nil, db.notOpened(err)
	}
	return opened, file, nil
}

func (db *DB) tryOpen(write bool) (opened *bolt.DB, file *os.File, err error) {
	panicking := true
	defer func() {
		if panicking && file != nil { // or it would leak with its lock
			abandon(file)
		}
	}()
	opened, err = bolt.Open(db.path, 0o600, &bolt.Options{
		ReadOnly:     !write,
		Timeout:      patience,
		FreelistType: bolt.FreelistMapType,
		OpenFile: func(name string, flag int, perm fs.FileMode) (_ *os.File, err error) {
			file, err = os.OpenFile(name, flag&^os.O_CREATE, perm)
			return file, err
		},
	})
	panicking = false
	return opened, file, err
}
