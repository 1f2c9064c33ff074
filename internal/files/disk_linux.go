package files

import (
	"cmp"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

const canSyncDisk = true

// syncDisk keeps the descriptor valid, though the file be closed meanwhile.
func syncDisk(on *os.File) error {
	conn, err := on.SyscallConn()
	if err != nil {
		return err
	}
	closed := conn.Control(func(fd uintptr) { err = unix.Syncfs(int(fd)) })
	return cmp.Or(closed, os.NewSyscallError("syncfs", err))
}

func sameDisk(a, b fs.FileInfo) bool {
	return a.Sys().(*syscall.Stat_t).Dev == b.Sys().(*syscall.Stat_t).Dev
}
