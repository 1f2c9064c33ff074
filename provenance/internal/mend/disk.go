package mend

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// syncAllFrom is the number of files from which syncing their file system is quicker than syncing each.
const syncAllFrom = 32

// A disk is the folder that a batch writes beneath. No name or link leads out of it.
type disk struct {
	files scan.FileSystem
	top   *os.Root
	whole bool // it is synced as a whole, and not file by file
}

func openDisk(files scan.FileSystem, top string, count int) (*disk, error) {
	root, err := files.OpenRoot(top)
	return &disk{files, root, canSyncFileSystem && count >= syncAllFrom}, err
}

func (d *disk) close() { _ = d.top.Close() }

// syncFile comes after a file is written, and syncAll after all are. One of them does the work.
func (d *disk) syncFile(file *os.File) error {
	if d.whole {
		return nil
	}
	return file.Sync()
}

func (d *disk) syncAll() error {
	if !d.whole {
		return nil
	}
	dir, err := d.top.Open(".")
	if err != nil {
		return err
	}
	defer dir.Close()
	return syncFileSystem(dir)
}

// makeFolder makes a folder and those above it, each as private as its counterpart at or above like.
// Unlike MkdirAll it follows no link, since that would put files in another place than their own.
func (d *disk) makeFolder(name, like string) error {
	if name == "." {
		return nil
	}
	if err := d.makeFolder(filepath.Dir(name), filepath.Dir(like)); err != nil {
		return err
	}
	info, err := d.top.Lstat(name)
	if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is not a folder", name)
	}
	if !scan.Absent(err) {
		return err
	}
	mode := fs.ModePerm
	if info, err := d.files.Stat(like); err == nil {
		mode = info.Mode().Perm() | 0o700
	}
	if err := d.top.Mkdir(name, mode); !errors.Is(err, fs.ErrExist) { // by another writer
		return err
	}
	return nil
}
