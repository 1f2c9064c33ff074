//go:build unix

package mend

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives a file the owner and group of another, as far as the user may.
func copyOwner(file *os.File, like fs.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok {
		if err := file.Chown(int(stat.Uid), int(stat.Gid)); err != nil {
			_ = file.Chown(-1, int(stat.Gid))
		}
	}
}
