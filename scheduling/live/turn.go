package live

import (
	"net/http"
	"sync/atomic"
	"time"
)

// readerPatience is how long, in all, a worker waits for a client to take its reply.
const readerPatience = 100 * time.Millisecond

// A turn is the writer of a request that has a worker. Waiting for a client is
// not work, so the turn gives the worker up when the client reads too slowly,
// and the rest of the reply goes out without one.
type turn struct {
	http.ResponseWriter
	scheduler *Scheduler
	over      atomic.Bool
	waited    time.Duration
	alarm     *time.Timer // runs only during a write
}

func (t *turn) end() {
	if !t.over.Swap(true) {
		t.scheduler.release()
	}
}

func (t *turn) startWaiting() time.Time {
	if t.alarm == nil {
		t.alarm = time.AfterFunc(readerPatience, t.end)
	} else if !t.over.Load() {
		t.alarm.Reset(readerPatience - t.waited)
	}
	return time.Now()
}

func (t *turn) stopWaiting(since time.Time) {
	t.alarm.Stop()
	t.waited += time.Since(since)
}

// Write implements [http.ResponseWriter].
func (t *turn) Write(p []byte) (int, error) {
	defer t.stopWaiting(t.startWaiting())
	return t.ResponseWriter.Write(p)
}

// FlushError is what [http.ResponseController.Flush] calls.
func (t *turn) FlushError() error {
	defer t.stopWaiting(t.startWaiting())
	return http.NewResponseController(t.ResponseWriter).Flush()
}

// Flush implements [http.Flusher].
func (t *turn) Flush() { _ = t.FlushError() }

// Unwrap lets an [http.ResponseController] reach the connection.
func (t *turn) Unwrap() http.ResponseWriter { return t.ResponseWriter }
