//go:build !linux

package files

import (
	"errors"
	"io/fs"
	"os"
)

const canSyncDisk = false

func syncDisk(*os.File) error { return errors.ErrUnsupported }

func sameDisk(_, _ fs.FileInfo) bool { return false }
