//go:build darwin || freebsd || netbsd

package scan

import (
	"io/fs"
	"syscall"
)

// InodeOf returns what the system says of a file's inode.
func InodeOf(info fs.FileInfo) Inode {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return Inode{Number: stat.Ino, Changed: stat.Ctimespec.Nano()}
	}
	return Inode{}
}
