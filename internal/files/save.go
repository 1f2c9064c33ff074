package files

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrTaken refuses to replace a file without [SaveOptions.Overwrite]. It matches [fs.ErrExist].
var ErrTaken = fmt.Errorf("%w", fs.ErrExist)

// SaveOptions says how [Save] treats its target.
type SaveOptions struct {
	Overwrite bool // replace a file that is already there
	Private   bool // only the owner may read it
	KeySet    bool // it is the key set that is there, with a key added

	// Among makes it one of many. The caller calls its Sync, and [SyncFolder], once it has saved the rest.
	Among *Syncer
}

// Save writes a file beside name and renames it into place, so that a failure
// at any point leaves the old file whole. Without Overwrite, an existing file
// gives [ErrTaken].
func Save(sys System, name string, opt SaveOptions, write func(io.Writer) error) error {
	if err := sys.CheckSave(name, opt); err != nil {
		return err
	}
	var perm fs.FileMode // 0 leaves a new file's mode to the umask
	sync := opt.syncNew
	if old, err := sys.Lstat(name); err == nil {
		sync = (*os.File).Sync // before the old content goes
		switch {
		case !opt.Overwrite:
			return fmt.Errorf("%s: %w", name, ErrTaken)
		case old.Mode().IsRegular():
			perm = old.Mode().Perm()
		case old.Mode()&fs.ModeSymlink == 0:
			return fmt.Errorf("%s: not a regular file, so it is not replaced", name)
		}
	}
	if opt.Private {
		perm = 0o600
	}
	dir, _ := filepath.Split(name) // not cleaned, which would misread ".." after a link
	beside := dir + UnfinishedName()
	if err := writeAndRename(sys, beside, name, perm, write, sync); err != nil {
		_ = sys.Remove(beside) // it may never have been made
		if failed, ok := errors.AsType[*fs.PathError](err); ok && filepath.Base(failed.Path) == filepath.Base(beside) {
			return &fs.PathError{Op: "save", Path: name, Err: failed.Err}
		}
		return err
	}
	if opt.Among == nil {
		SyncFolder(sys, cmp.Or(dir, "."))
	}
	return nil
}

// SaveBytes is [Save] for content that is already in memory.
func SaveBytes(sys System, name string, opt SaveOptions, content []byte) error {
	return Save(sys, name, opt, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// SyncFolder makes a rename in dir durable where the platform can. Windows and
// some network file systems cannot sync a folder, and that is no failure.
func SyncFolder(sys System, dir string) {
	if folder, err := Open(sys, dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// syncNew sees to it that a file which replaces none gets to the disk.
func (opt SaveOptions) syncNew(file *os.File) error {
	if opt.Among != nil && opt.Among.Covers(file.Stat()) {
		return opt.Among.Written(file)
	}
	return file.Sync()
}

func writeAndRename(
	sys System, beside, name string, perm fs.FileMode, write func(io.Writer) error, sync func(*os.File) error,
) error {
	file, err := sys.OpenFile(beside, os.O_WRONLY|os.O_CREATE|os.O_EXCL, cmp.Or(perm, 0o666))
	if err != nil {
		return err
	}
	defer file.Close()
	release := claim(file)
	defer release()
	if perm != 0 {
		_ = file.Chmod(perm) // undoes the umask; some file systems have no modes
	}
	buffer := bufio.NewWriterSize(sys.Limit(file), 1<<16)
	if err := write(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	if err := sync(file); err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	return sys.Rename(beside, name)
}
