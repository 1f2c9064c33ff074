package files

import (
	"os"

	"golang.org/x/sys/unix"
)

// Linux can sync a whole file system, which is many times faster than a sync of each small file.

func syncStaged(*os.File) error { return nil }

func syncDisk(on *os.File) error { return os.NewSyscallError("syncfs", unix.Syncfs(int(on.Fd()))) }
