//go:build linux || openbsd || dragonfly || solaris

package provenance

import (
	"io/fs"
	"syscall"
)

func inodeOf(info fs.FileInfo) inode {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return inode{number: stat.Ino, changed: stat.Ctim.Nano()}
	}
	return inode{}
}
