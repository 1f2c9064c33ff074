package files

import (
	"os"

	"golang.org/x/sys/unix"
)

const canSyncDisk = true

func syncDisk(on *os.File) error { return os.NewSyscallError("syncfs", unix.Syncfs(int(on.Fd()))) }
