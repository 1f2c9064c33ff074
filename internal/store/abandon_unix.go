//go:build unix

package store

import (
	"os"
	"syscall"
)

// abandon lets go of a file that bbolt has locked and mapped. Closing is not
// enough, since the map keeps the lock alive.
func abandon(file *os.File) {
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_UN)
	_ = file.Close()
}
