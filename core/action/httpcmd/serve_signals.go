package httpcmd

import (
	"os"
	"os/signal"
	"syscall"
)

// catchHangUps keeps the process alive when its terminal closes, and when the
// reader of its output goes: a write then fails, where it would have been fatal.
// One SIGHUP waits in the channel, so that none is lost during the start or a reload.
func catchHangUps() (hangUps <-chan os.Signal, undo func()) {
	caught, unread := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP)
	signal.Notify(unread, syscall.SIGPIPE)
	return caught, func() {
		signal.Stop(caught)
		signal.Stop(unread)
	}
}
