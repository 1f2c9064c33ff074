package httpcmd

import (
	"os"
	"os/signal"
	"syscall"
)

// surviveHangUps keeps the process alive when its terminal closes, and when the
// reader of its output goes: a write then fails, where it would have been fatal.
// The function that it returns undoes this.
func surviveHangUps() (undo func()) {
	unread := make(chan os.Signal, 1)
	signal.Notify(unread, syscall.SIGHUP, syscall.SIGPIPE)
	return func() { signal.Stop(unread) }
}
