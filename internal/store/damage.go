package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"syscall"

	bolterrors "go.etcd.io/bbolt/errors"
)

// A DamageError says what is wrong with a database's file. It matches [ErrDamaged].
type DamageError struct {
	Path, Cause string
	Missing     bool
}

func (e *DamageError) Error() string { return fmt.Sprintf("%s: %v (%s)", e.Path, ErrDamaged, e.Cause) }

func (e *DamageError) Unwrap() error { return ErrDamaged }

func (db *DB) damaged(cause string) error { return &DamageError{Path: db.path, Cause: cause} }

// blame words what a survey has found, or what bbolt says of a value that is marked as a bucket.
func (db *DB) blame(err error) error {
	if _, found := errors.AsType[fault](err); found || errors.Is(err, bolterrors.ErrIncompatibleValue) {
		return db.damaged(err.Error())
	}
	return err
}

// unwritable makes the system's refusal to write an [ErrReadOnly].
func unwritable(err error) error {
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		return fmt.Errorf("%w: %w", ErrReadOnly, err)
	}
	return err
}

// notOpened words a failure of bbolt's Open. Whatever the file's content does
// not explain is the system's doing, and restoring a backup would not help.
func (db *DB) notOpened(err error) error {
	for _, damage := range []error{bolterrors.ErrInvalid, bolterrors.ErrChecksum, bolterrors.ErrVersionMismatch} {
		if errors.Is(err, damage) {
			return db.damaged(err.Error())
		}
	}
	if _, named := errors.AsType[*os.PathError](err); named {
		return err
	}
	// bbolt has no error of its own for a file that is shorter than its two first pages.
	if _, system := errors.AsType[syscall.Errno](err); !system && db.shorterThan(2*int64(os.Getpagesize())) {
		return errCutShort
	}
	return fmt.Errorf("%s: the system could not open the database: %w", db.path, err)
}

func (db *DB) shorterThan(size int64) bool {
	info, err := os.Stat(db.path)
	return err == nil && info.Size() < size
}

// panicked words a panic in a transaction, and is called while that unwinds.
// bbolt trusts its pages, so damage shows as a panic of its own, or as a fault in
// the memory map. Any other panic is a mistake of ours.
func (db *DB) panicked(cause any) error {
	if _, fault := cause.(interface{ Addr() uintptr }); fault || strings.HasPrefix(panicSite(), "go.etcd.io/bbolt") {
		return db.damaged(fmt.Sprint(cause))
	}
	return fmt.Errorf("internal error in %s: %v", panicSite(), cause)
}

// panicSite names the innermost function outside the standard library at the panic under way.
func panicSite() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for beneath := false; ; {
		frame, more := frames.Next()
		host, _, nested := strings.Cut(frame.Function, "/")
		if beneath && nested && strings.Contains(host, ".") || !more {
			return frame.Function
		}
		beneath = beneath || frame.Function == "runtime.gopanic"
	}
}
