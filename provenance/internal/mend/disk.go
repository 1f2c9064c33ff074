package mend

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// A disk is the folder that a batch writes beneath. No name or link leads out of it.
type disk struct {
	*files.Syncer
	files scan.FileSystem
	top   *os.Root
	dir   *os.File // the top, as the syncer needs it
}

func openDisk(sys scan.FileSystem, top string, count int) (*disk, error) {
	root, err := sys.OpenRoot(top)
	if err != nil {
		return nil, err
	}
	dir, err := root.Open(".")
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return &disk{files.NewSyncer(dir, count), sys, root, dir}, nil
}

func (d *disk) close() {
	d.Stop()
	_ = d.dir.Close()
	_ = d.top.Close()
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
