// Package store shares one bbolt file between the window and any number of
// commands. A [DB] holds the file only for the length of a transaction.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/trustbench/trustbench/internal/files"
)

// Format is the version of the stored data that this program reads and writes.
const Format = 1

const (
	metaBucket = "meta"
	formatKey  = "format"
)

// A file that gives either of these errors is left as it is.
var (
	ErrDamaged = errors.New("the database is damaged; restore it from a backup")
	ErrNewer   = errors.New("the database was written by a newer Trustbench; upgrade to open it")
)

// DB is a bbolt file, made on first use. It is safe for concurrent use, but a
// transaction must not start another.
type DB struct {
	path string
	wait Wait
}

// At returns the database at path without touching it.
func At(path string) *DB { return &DB{path: path} }

// WithWait returns the same database, whose transactions wait for their turn as w says.
func (db *DB) WithWait(w Wait) *DB { return &DB{path: db.path, wait: w} }

// Exists reports whether the file has been made. One that cannot be looked at counts.
func (db *DB) Exists() bool {
	_, err := os.Stat(db.path)
	return !errors.Is(err, fs.ErrNotExist)
}

// Path returns where the file is.
func (db *DB) Path() string { return db.path }

// View runs fn in a read-only transaction, beside other readers.
func (db *DB) View(fn func(*bolt.Tx) error) error { return db.transact(false, fn) }

// Update runs fn in a writing transaction, which is durable once it returns nil.
func (db *DB) Update(fn func(*bolt.Tx) error) error { return db.transact(true, fn) }

func (db *DB) transact(write bool, fn func(*bolt.Tx) error) (err error) {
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
	// On Windows, bbolt pads a file with zeros as it opens it for writing. That
	// would hide that it was cut short, so the file is first checked by a reader.
	if write {
		if err := db.within(false, func(*bolt.Tx) error { return nil }); err != nil {
			return err
		}
	}
	return db.within(write, fn)
}

// within opens the file for one transaction.
func (db *DB) within(write bool, fn func(*bolt.Tx) error) (err error) {
	file, err := db.open(write)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()

	checked := func(tx *bolt.Tx) error {
		if err := db.check(tx); err != nil {
			return err
		}
		return fn(tx)
	}
	if write {
		return file.Update(checked)
	}
	return file.View(checked)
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
	beside := db.path + newEnding
	if err := os.RemoveAll(beside); err != nil {
		return err
	}
	file, err := bolt.Open(beside, 0o600, nil)
	if err != nil {
		return err
	}
	err = file.Update(func(tx *bolt.Tx) error {
		meta, err := tx.CreateBucket([]byte(metaBucket))
		if err != nil {
			return err
		}
		return meta.Put([]byte(formatKey), []byte(strconv.Itoa(Format)))
	})
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	defer files.SyncFolder(files.Host{}, filepath.Dir(db.path))
	return os.Rename(beside, db.path)
}

// open waits for any program that has locked the file itself, as bbolt's own tool does.
func (db *DB) open(write bool) (*bolt.DB, error) {
	file, err := db.tryOpen(write)
	if errors.Is(err, bolterrors.ErrTimeout) {
		db.wait.notify(true)
		defer db.wait.notify(false)
	}
	for errors.Is(err, bolterrors.ErrTimeout) {
		if err := db.wait.context().Err(); err != nil {
			return nil, err
		}
		file, err = db.tryOpen(write)
	}
	if err != nil {
		return nil, db.notOpened(err)
	}
	return file, nil
}

func (db *DB) tryOpen(write bool) (*bolt.DB, error) {
	var pending *os.File // set while a panic in Open would leak it and its lock
	defer func() {
		if pending != nil {
			abandon(pending)
		}
	}()
	file, err := bolt.Open(db.path, 0o600, &bolt.Options{
		ReadOnly:     !write,
		Timeout:      patience,
		FreelistType: bolt.FreelistMapType,
		OpenFile: func(name string, flag int, perm fs.FileMode) (opened *os.File, err error) {
			pending, err = os.OpenFile(name, flag&^os.O_CREATE, perm)
			return pending, err
		},
	})
	pending = nil
	return file, err
}

func (db *DB) check(tx *bolt.Tx) error {
	if db.shorterThan(tx.Size()) {
		return db.damaged("the file is cut short")
	}
	var stored []byte
	if meta := tx.Bucket([]byte(metaBucket)); meta != nil {
		stored = meta.Get([]byte(formatKey))
	}
	switch format, err := strconv.Atoi(string(stored)); {
	case err != nil || format < 1:
		return db.damaged("it has no format version")
	case format > Format:
		return fmt.Errorf("%s: %w (format %d)", db.path, ErrNewer, format)
	}
	return nil
}
