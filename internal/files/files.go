// Package files is the only way from an action to the user's files. Start at
// [System]: the terminal and the window hand out [Host], and a scenario hands
// out a [Sandbox].
package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// System is a place where files live. Its methods behave as their namesakes in
// package os do.
type System interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	OpenRoot(name string) (*os.Root, error)
	Stat(name string) (fs.FileInfo, error)
	Lstat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
	MkdirAll(name string, perm fs.FileMode) error
	Rename(oldname, newname string) error
	Remove(name string) error
	Chtimes(name string, atime, mtime time.Time) error

	// Resolve returns the name under which a path is remembered. It does not
	// depend on the working folder, and the path need not exist.
	Resolve(name string) (string, error)

	// CheckSave is asked first by every [Save], which its error refuses.
	CheckSave(name string, opt SaveOptions) error
	// Limit returns the writer through which [Save] fills a new file. It may
	// fail, to bound what is written.
	Limit(file io.Writer) io.Writer
}

// Open opens a file of sys for reading.
func Open(sys System, name string) (*os.File, error) {
	return sys.OpenFile(name, os.O_RDONLY, 0)
}

// Host is the whole of this machine's file system.
type Host struct{}

// OpenFile implements [System].
func (Host) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}

// OpenRoot implements [System].
func (Host) OpenRoot(name string) (*os.Root, error) { return os.OpenRoot(name) }

// Stat implements [System].
func (Host) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// Lstat implements [System].
func (Host) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(name) }

// Readlink implements [System].
func (Host) Readlink(name string) (string, error) { return os.Readlink(name) }

// MkdirAll implements [System].
func (Host) MkdirAll(name string, perm fs.FileMode) error { return os.MkdirAll(name, perm) }

// Rename implements [System]. On Windows it waits out a reader of either file.
func (Host) Rename(oldname, newname string) error { return robustio.Rename(oldname, newname) }

// Remove implements [System].
func (Host) Remove(name string) error { return os.Remove(name) }

// Chtimes implements [System].
func (Host) Chtimes(name string, atime, mtime time.Time) error { return os.Chtimes(name, atime, mtime) }

// CheckSave implements [System]. It refuses nothing.
func (Host) CheckSave(string, SaveOptions) error { return nil }

// Limit implements [System]. It sets no bound.
func (Host) Limit(file io.Writer) io.Writer { return file }

// Resolve returns the absolute path with every link to a folder followed, so
// that one folder has one name. A last element that links to anything else is
// kept, because such a link is an object of its own.
func (h Host) Resolve(name string) (string, error) {
	abs, err := absolute(name)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(abs); err == nil && info.IsDir() {
		return filepath.EvalSymlinks(abs)
	}
	parent := filepath.Dir(abs)
	if parent == abs {
		return abs, nil
	}
	parent, err = h.Resolve(parent)
	return filepath.Join(parent, filepath.Base(abs)), err
}

// absolute is filepath.Abs, but takes ".." as the system does. Except on Windows,
// that leads out of where a link points, and not back to where the link is.
func absolute(name string) (string, error) {
	last := strings.LastIndex("/"+name+"/", "/../")
	if last < 0 || runtime.GOOS == "windows" {
		return filepath.Abs(name)
	}
	above, rest := name[:last+len("..")], name[last+len(".."):]
	if !filepath.IsAbs(name) {
		working, err := os.Getwd()
		if err != nil {
			return "", err
		}
		above = working + "/" + above
	}
	if followed, err := filepath.EvalSymlinks(above); err == nil {
		above = followed
	}
	return filepath.Join(above, rest), nil
}

// ErrOutside reports a path that leaves a [Sandbox].
var ErrOutside = errors.New("the path leaves the scenario's folder")

// Sandbox is one folder, which no path or link can leave.
type Sandbox struct{ *os.Root }

// CheckSave implements [System]. It refuses nothing.
func (Sandbox) CheckSave(string, SaveOptions) error { return nil }

// Limit implements [System]. It sets no bound.
func (Sandbox) Limit(file io.Writer) io.Writer { return file }

// Resolve returns the clean path relative to the folder, which is itself ".".
// Names therefore stay valid in a copy of the folder.
func (Sandbox) Resolve(name string) (string, error) {
	if !filepath.IsLocal(name) {
		return "", &fs.PathError{Op: "open", Path: name, Err: ErrOutside}
	}
	return filepath.Clean(name), nil
}
