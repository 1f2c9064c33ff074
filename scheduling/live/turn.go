package live

import (
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

const (
	// readerPatience is how long, in all, a worker waits for a client to take its reply.
	readerPatience = 100 * time.Millisecond
	// patrolInterval is how often the scheduler looks for workers whose patience has run out.
	patrolInterval = 10 * time.Millisecond
)

// A turn is the writer of a request that has a worker. Waiting for a client is
// not work, so the scheduler takes the worker back when the client reads too
// slowly, and the rest of the reply goes out without one.
//
// A timer for each write would cost more than all the rest of the queue. So a
// turn only posts its deadline, and the scheduler looks while somebody waits.
type turn struct {
	http.ResponseWriter
	scheduler *Scheduler
	worker    scheduling.Worker
	patience  time.Duration // what is left of it
	deadline  atomic.Int64  // on the scheduler's clock; 0 between writes, while patience lasts
	place     int           // in the scheduler's turns, or -1 once it is over; guarded by its mutex
}

func (t *turn) startWaiting() (deadline time.Duration) {
	deadline = max(t.scheduler.clock()+t.patience, 1)
	t.deadline.Store(int64(deadline))
	return deadline
}

func (t *turn) stopWaiting(deadline time.Duration) {
	if t.patience = deadline - t.scheduler.clock(); t.patience > 0 {
		t.deadline.Store(0)
	}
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

// finish frees the worker of a request that has been answered.
func (s *Scheduler) finish(t *turn) {
	s.lock()
	defer s.unlock()
	s.end(t)
}

// reclaimWorkers takes back the workers whose patience has run out.
func (s *Scheduler) reclaimWorkers() {
	for _, t := range slices.Backward(s.turns) {
		if deadline := time.Duration(t.deadline.Load()); deadline != 0 && deadline <= s.now {
			s.end(t)
		}
	}
}

// end frees a turn's worker, unless that has been done.
func (s *Scheduler) end(t *turn) {
	if t.place < 0 {
		return
	}
	last := len(s.turns) - 1
	s.turns[t.place] = s.turns[last]
	s.turns[t.place].place = t.place
	s.turns = slices.Delete(s.turns, last, last+1)
	t.place = -1
	s.queue.Finish(t.worker)
}
