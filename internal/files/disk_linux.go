package files

import (
	"cmp"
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

func sameDisk(file *os.File, folder *os.Root) bool {
	one, err := file.Stat()
	if err != nil {
		return false
	}
	other, err := folder.Stat(".")
	return err == nil && one.Sys().(*syscall.Stat_t).Dev == other.Sys().(*syscall.Stat_t).Dev
}
