//go:build !(linux || openbsd || dragonfly || solaris || darwin || freebsd || netbsd)

package scan

import (
	"io/fs"
)

// InodeOf has nothing to give on Windows, whose file attributes hold neither value.
func InodeOf(fs.FileInfo) Inode { return Inode{} }
