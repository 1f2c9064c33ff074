package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// Within a staging's own folder are the tree that it builds, and a file that is claimed while it does.
const (
	stagedTree  = "tree"
	stagingMark = "mark"
)

// A Staging is [Save] for many files: it builds a tree under an [Unfinished] name, from which whole files and
// folders are then renamed into place. Names are local paths. Create may be called from many goroutines.
type Staging struct {
	sys     System
	folder  *os.Root
	name    string // of its own folder
	tree    string // the path of the tree
	mark    *os.File
	release func()
	syncer  *Syncer
}

// NewStaging starts an empty tree in a folder, and removes those that killed programs have left there.
func NewStaging(sys System, folder string) (_ *Staging, err error) {
	s := &Staging{sys: sys, name: UnfinishedName(), release: func() {}, syncer: new(Syncer)}
	if s.folder, err = sys.OpenRoot(folder); err != nil {
		return nil, err
	}
	RemoveAbandonedStagings(sys, folder)
	s.tree = filepath.Join(folder, s.name, stagedTree)
	if err = sys.MkdirAll(s.tree, 0o777); err == nil {
		s.mark, err = s.folder.Create(filepath.Join(s.name, stagingMark))
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("%s cannot be written to: %w", folder, errors.Unwrap(err))
	}
	s.release, s.syncer = claim(s.mark), NewSyncer(s.mark, syncDiskFrom)
	return s, nil
}

// RemoveAbandonedStagings removes the trees that killed programs have left in a folder, as far as it may.
func RemoveAbandonedStagings(sys System, folder string) {
	root, err := sys.OpenRoot(folder)
	if err != nil {
		return
	}
	defer root.Close()
	entries, _ := fs.ReadDir(root.FS(), ".")
	for _, entry := range entries {
		if !entry.IsDir() || !Unfinished(entry.Name()) {
			continue
		}
		mark := filepath.Join(folder, entry.Name(), stagingMark)
		_, err := sys.Lstat(mark)
		if errors.Is(err, fs.ErrNotExist) || abandoned(sys, mark) && sys.Remove(mark) == nil {
			_ = root.RemoveAll(entry.Name())
		}
	}
}

// Close removes all that was not placed.
func (s *Staging) Close() {
	s.syncer.Stop()
	s.release()
	_ = s.mark.Close()
	_ = s.folder.RemoveAll(s.name)
	_ = s.folder.Close()
}

// Path returns where a staged name is, for a caller that writes and syncs by itself.
func (s *Staging) Path(name string) string { return filepath.Join(s.tree, name) }

// MkdirAll adds a folder, with those above it.
func (s *Staging) MkdirAll(name string) error {
	return s.sys.MkdirAll(s.Path(name), 0o777)
}

// Symlink adds a link. Links come last, so that nothing is written through one.
func (s *Staging) Symlink(target, name string) error {
	return s.folder.Symlink(target, filepath.Join(s.name, stagedTree, name))
}

// A StagedFile is a file that is being added to a [Staging].
type StagedFile struct {
	io.Writer
	in   *Staging
	file *os.File
	path string
}

// CreateFlags open a new file whose name must be free. O_NONBLOCK means
// nothing to a file, and spares package os four system calls.
const CreateFlags = os.O_WRONLY | os.O_CREATE | os.O_EXCL | syscall.O_NONBLOCK

// Create adds a file, whose name must be free.
func (s *Staging) Create(name string, perm fs.FileMode) (*StagedFile, error) {
	path := s.Path(name)
	file, err := s.sys.OpenFile(path, CreateFlags, perm)
	if err != nil {
		return nil, err
	}
	return &StagedFile{s.sys.Limit(file), s, file, path}, nil
}

// Finish closes the file and gives it a modification time, unless that is zero.
func (f *StagedFile) Finish(modified time.Time) error {
	if err := errors.Join(f.in.syncer.Written(f.file), f.file.Close()); err != nil {
		return err
	}
	_ = f.in.sys.Chtimes(f.path, time.Time{}, modified) // some file systems take no times
	return nil
}

// Discard takes back a file that was not finished. A nil one needs nothing.
func (f *StagedFile) Discard() {
	if f != nil {
		_ = f.file.Close()
		_ = f.in.sys.Remove(f.path)
	}
}

// Sync puts on the disk all that was finished or placed so far.
func (s *Staging) Sync() error {
	if s.syncer.Whole() {
		return s.syncer.Sync()
	}
	return s.mark.Sync()
}

// Place renames a staged file or folder, or with "." the whole tree, to a name
// in the staging's folder. One that is taken gives [ErrTaken].
func (s *Staging) Place(staged, name string) error {
	if _, err := s.folder.Lstat(name); err == nil {
		return fmt.Errorf("%s: %w", filepath.Join(s.folder.Name(), name), ErrTaken)
	}
	return s.folder.Rename(filepath.Join(s.name, stagedTree, staged), name)
}
