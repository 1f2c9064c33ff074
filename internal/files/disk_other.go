//go:build !linux

package files

import (
	"errors"
	"os"
)

const canSyncDisk = false

func syncDisk(*os.File) error { return errors.ErrUnsupported }

func sameDisk(*os.File, *os.Root) bool { return false }
