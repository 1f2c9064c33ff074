//go:build !linux

package files

import "os"

func syncStaged(file *os.File) error { return file.Sync() }

func syncDisk(on *os.File) error { return on.Sync() }
