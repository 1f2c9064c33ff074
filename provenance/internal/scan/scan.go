// Package scan is the one walker and the one hasher of the Files lab. [List] and [Walk] find names, [Rules]
// say which are ignored, a [Reader] reads a file's [Content], and a [Pool] runs readers on all cores.
// It knows no ledger. Given a file system that is one folder, it follows no name or link out of that.
package scan

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/trustbench/trustbench/provenance/internal/record"
)

// A FileSystem is where the tracked files are. Only a repair writes to it. The
// methods behave as their namesakes in package os do.
type FileSystem interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	OpenRoot(name string) (*os.Root, error)
	Stat(name string) (fs.FileInfo, error)
	Lstat(name string) (fs.FileInfo, error)
	// Resolve returns the one clean name under which a path is remembered:
	// absolute, or relative with "." as the top.
	Resolve(name string) (string, error)
}

// Absent reports whether err says that nothing is at a path.
func Absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// KindOf returns the kind of object that has a mode. It is empty for a pipe, socket or device.
func KindOf(mode fs.FileMode) record.Kind {
	switch mode.Type() {
	case 0:
		return record.File
	case fs.ModeDir:
		return record.Folder
	case fs.ModeSymlink:
		return record.Link
	}
	return ""
}

// RoomFor doubles a full slice. append grows a long one by a quarter, and so
// leaves four times its size behind as garbage.
func RoomFor[E any](s []E, n int) []E {
	if len(s)+n <= cap(s) {
		return s
	}
	return slices.Grow(s, len(s)+n)
}
