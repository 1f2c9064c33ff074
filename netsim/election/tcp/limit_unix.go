//go:build unix

package tcp

import "syscall"

// fileLimit is how many files and sockets the process may have open.
func fileLimit() (uint64, error) {
	var limit syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit)
	return uint64(limit.Cur), err //nolint:unconvert // it is signed on FreeBSD
}
