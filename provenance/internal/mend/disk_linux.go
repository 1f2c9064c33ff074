package mend

import (
	"os"

	"golang.org/x/sys/unix"
)

const canSyncFileSystem = true

func syncFileSystem(dir *os.File) error { return unix.Syncfs(int(dir.Fd())) }
