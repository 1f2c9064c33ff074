package workspace

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
)

// A backup is a gzipped tar file. Its first entry is labelName, which gives the
// format, and the rest are the workspace's files under archiveFolder.
const (
	backupFormat  = 1
	labelName     = "trustbench-backup"
	labelPrefix   = "trustbench backup "
	archiveFolder = "workspace/"
)

// Contents counts what a backup holds.
type Contents struct {
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"` // before compression
}

// Backup writes the database and every other file of the workspace to out,
// private keys included. Writers wait meanwhile, so the keys and the signed head
// are those of the database beside them.
func (w *Workspace) Backup(ctx context.Context, out io.Writer) (Contents, error) {
	// The bulk is hashes, on which a higher level only keeps writers waiting.
	zipped, err := gzip.NewWriterLevel(out, gzip.BestSpeed)
	if err != nil {
		return Contents{}, err
	}
	a := &archiver{tar: tar.NewWriter(zipped)}
	if err := a.addLabel(); err != nil {
		return Contents{}, err
	}
	if err := w.db.Check(); err != nil {
		return Contents{}, err
	}
	err = w.db.View(func(*bolt.Tx) error {
		return w.walk(func(name string, info fs.FileInfo) error { return a.add(ctx, w.dir, name, info) })
	})
	if err != nil {
		return Contents{}, err
	}
	return a.contents, errors.Join(a.tar.Close(), zipped.Close())
}

// HoldsData reports whether anything was ever stored. What cannot be read counts
// as data.
func (w *Workspace) HoldsData() bool {
	if _, err := os.Lstat(w.dir); errors.Is(err, fs.ErrNotExist) {
		return false
	}
	return w.walk(func(name string, info fs.FileInfo) error {
		switch {
		case info.IsDir():
			return nil
		case name != databaseName:
			return fs.ErrExist
		}
		// A command that only reads makes a database, whose one bucket is the store's own.
		return w.db.View(func(tx *bolt.Tx) error {
			buckets := tx.Cursor()
			buckets.First()
			if second, _ := buckets.Next(); second != nil {
				return fs.ErrExist
			}
			return nil
		})
	}) != nil
}

// walk visits the user's files and folders by their slashed names. A link to a
// file, as to a key kept elsewhere, stands for that file.
func (w *Workspace) walk(visit func(name string, info fs.FileInfo) error) error {
	return filepath.WalkDir(w.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == w.dir {
			return err
		}
		name := filepath.ToSlash(strings.TrimPrefix(path, w.dir+string(filepath.Separator)))
		if entry.IsDir() && (name == mendingFolder || name == asideFolder) {
			return fs.SkipDir
		}
		if transient(name) || w.db.Transient(path) {
			return nil
		}
		info, err := os.Stat(path)
		if err != nil {
			if info, err = os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
				return nil // removed since the folder was listed
			}
		}
		if err != nil {
			return err
		}
		return visit(name, info)
	})
}

// transient reports whether a name is a lock, or a file that is still being saved.
func transient(name string) bool {
	return files.Unfinished(name) || name == filesLock || name == restoreLock
}

type archiver struct {
	tar      *tar.Writer
	contents Contents
}

func (a *archiver) addLabel() error {
	label := labelPrefix + strconv.Itoa(backupFormat) + "\n"
	if err := a.tar.WriteHeader(&tar.Header{Name: labelName, Mode: 0o600, Size: int64(len(label))}); err != nil {
		return err
	}
	_, err := io.WriteString(a.tar, label)
	return err
}

func (a *archiver) add(ctx context.Context, dir, name string, info fs.FileInfo) error {
	if info.IsDir() {
		return a.tar.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: archiveFolder + name + "/", Mode: 0o700, ModTime: info.ModTime()})
	}
	if !info.Mode().IsRegular() {
		return nil // a pipe, a socket or a link to nothing has no content
	}
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err = file.Stat(); err != nil { // a save may have put another file in its place
		return err
	}
	// Only PAX keeps the nanoseconds, by which the ledger knows an untouched sample.
	header := &tar.Header{Name: archiveFolder + name, Mode: 0o600, Size: info.Size(), ModTime: info.ModTime(), Format: tar.FormatPAX}
	if err := a.tar.WriteHeader(header); err != nil {
		return err
	}
	a.contents.Files++
	a.contents.Bytes += info.Size()
	_, err = io.CopyN(a.tar, input.Cancellable(ctx, file), info.Size())
	return err
}
