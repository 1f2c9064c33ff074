//go:build unix

package files

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// claim marks a file as being written until release is called or the program
// ends. The lock is on a second descriptor, so that it outlasts the file's Close.
func claim(file *os.File) (release func()) {
	fd, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return func() {}
	}
	_ = unix.Flock(fd, unix.LOCK_EX|unix.LOCK_NB) // some file systems have no locks
	return func() { _ = unix.Close(fd) }
}

func claimed(file *os.File) bool {
	return errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_SH|unix.LOCK_NB), unix.EWOULDBLOCK)
}
