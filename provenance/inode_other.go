//go:build !(linux || openbsd || dragonfly || solaris || darwin || freebsd || netbsd)

package provenance

import "io/fs"

// inodeOf has nothing to give on Windows, whose file attributes hold neither value.
func inodeOf(fs.FileInfo) inode { return inode{} }
