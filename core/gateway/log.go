package gateway

import (
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/redis/go-redis/v9/logging"
)

const (
	logPause    = 50 * time.Millisecond // that a line waits for others
	logCapacity = 4 << 20
	logTimeout  = time.Second // with the last lines, as the server stops
)

// A logBuffer writes lines in batches from another goroutine, so that a request
// costs no system call and never waits for the log's reader. When that falls
// behind, it drops whole lines and says how many.
type logBuffer struct {
	out io.Writer

	mu      sync.Mutex
	lines   []byte
	dropped int

	writing sync.Mutex // held for a whole batch
	spare   []byte
}

// Write takes one line.
func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.lines) == 0 {
		time.AfterFunc(logPause, b.flush)
	}
	if len(b.lines) < logCapacity {
		b.lines = append(b.lines, line...)
	} else {
		b.dropped++
	}
	return len(line), nil
}

func (b *logBuffer) flush() {
	b.writing.Lock()
	defer b.writing.Unlock()
	b.mu.Lock()
	batch, dropped := b.lines, b.dropped
	b.lines, b.dropped, b.spare = b.spare[:0], 0, batch
	b.mu.Unlock()
	if len(batch) > 0 {
		_, _ = b.out.Write(batch) // there is nowhere else to complain
	}
	if dropped > 0 {
		newLog(b.out).Warn("log lines dropped", "count", dropped)
	}
}

// finish writes the last lines, unless nobody is reading them.
func (b *logBuffer) finish() { waitAtMost(logTimeout, b.flush) }

// newLog returns a logger in the format of a server's log: a JSON object a line.
func newLog(w io.Writer) *slog.Logger { return slog.New(slog.NewJSONHandler(w, nil)) }

// waitAtMost runs f, and stops waiting for it after limit.
func waitAtMost(limit time.Duration, f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	select {
	case <-done:
	case <-time.After(limit):
	}
}

// go-redis writes to standard error each failure that it also returns, which would
// break a server's JSON log. Its one switch is for the whole process and has no
// lock, so it must be thrown before any client exists.
func init() { logging.Disable() }
