package files

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// SaveOptions says how [Save] treats its target.
type SaveOptions struct {
	Overwrite bool // replace a file that is already there
	Private   bool // only the owner may read it
	OneOfMany bool // the caller will [SyncFolder] once, when it has saved the rest
}

// Save writes a file beside name and renames it into place, so that a failure
// at any point leaves the old file whole. Without Overwrite, an existing file
// gives an error that matches [fs.ErrExist].
func Save(sys System, name string, opt SaveOptions, write func(io.Writer) error) error {
	var perm fs.FileMode // 0 leaves a new file's mode to the umask
	if old, err := sys.Lstat(name); err == nil {
		switch {
		case !opt.Overwrite:
			return fmt.Errorf("%s: %w; give --force to replace it", name, fs.ErrExist)
		case old.Mode().IsRegular():
			perm = old.Mode().Perm()
		case old.Mode()&fs.ModeSymlink == 0:
			return fmt.Errorf("%s: not a regular file, so it is not replaced", name)
		}
	}
	if opt.Private {
		perm = 0o600
	}
	dir := filepath.Dir(name)
	beside := filepath.Join(dir, ".trustbench-"+rand.Text()+".tmp")
	err := writeSynced(sys, beside, perm, write)
	if err == nil {
		err = sys.Rename(beside, name)
	}
	if err != nil {
		_ = sys.Remove(beside) // it may never have been made
		if failed, ok := errors.AsType[*fs.PathError](err); ok && filepath.Base(failed.Path) == filepath.Base(beside) {
			return &fs.PathError{Op: "save", Path: name, Err: failed.Err}
		}
		return err
	}
	if !opt.OneOfMany {
		SyncFolder(sys, dir)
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

func writeSynced(sys System, name string, perm fs.FileMode, write func(io.Writer) error) error {
	file, err := sys.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, cmp.Or(perm, 0o666))
	if err != nil {
		return err
	}
	defer file.Close()
	if perm != 0 {
		_ = file.Chmod(perm) // undoes the umask; some file systems have no modes
	}
	buffer := bufio.NewWriterSize(file, 1<<16)
	if err := write(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}
