package live

import (
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// A Snapshot is the state of a [Scheduler] at one moment.
type Snapshot struct {
	Now        time.Duration // since the scheduler was made
	Config     Config
	Busy       int               // workers that are running a request
	Overloaded bool              // see [scheduling.Queue.Overloaded]
	Leader     Request           // see [scheduling.Queue.Next]; has number 0 if nobody waits
	Reason     scheduling.Reason // why the leader is next
	Classes    []ClassState      // those that have had a request, in a fixed order
	Recent     []Outcome         // the last requests to leave the queue, latest first
}

// A ClassState is what has become of the requests of one class.
type ClassState struct {
	Class   scheduling.Class
	Counts  scheduling.Counts
	Waits   scheduling.Waits
	Waiting []Request // oldest first; Counts.Left says how many there are in all
}

// A Request is one that waits, or waited, in the queue.
type Request struct {
	Number  uint64 // counts arrivals from 1
	Class   scheduling.Class
	Method  string        // empty unless it came through a [Handler]
	Path    string        // likewise
	Arrived time.Duration // on the clock of [Snapshot.Now]
	Waited  time.Duration
}

// An Outcome is a request that has left the queue.
type Outcome struct {
	Request
	Fate   scheduling.Fate
	Reason scheduling.Reason // why it was served, if it was
}

// Snapshot returns the scheduler's state, with at most limit waiting requests of each class.
func (s *Scheduler) Snapshot(limit int) Snapshot {
	s.lock()
	defer s.unlock()
	s.reclaimWorkers()
	snapshot := Snapshot{
		Now: s.now, Config: s.queue.Settings(), Busy: s.queue.Busy(), Overloaded: s.queue.Overloaded(),
		Recent: s.recent.latestFirst(),
	}
	leader, reason, found := s.queue.Next(s.now)
	snapshot.Reason = reason
	if found {
		snapshot.Leader = s.describe(leader)
	}
	for class := range s.queue.Classes() {
		if s.queue.Counts(class).Arrived > 0 {
			snapshot.Classes = append(snapshot.Classes, s.classState(class, limit))
		}
	}
	return snapshot
}

// ResetCounts forgets the requests that have left the queue.
func (s *Scheduler) ResetCounts() {
	s.lock()
	defer s.unlock()
	s.queue.ResetCounts()
	s.recent = history{}
}

func (s *Scheduler) classState(class, limit int) ClassState {
	state := ClassState{Class: s.queue.Class(class), Counts: s.queue.Counts(class), Waits: s.queue.Waits(class)}
	for request := range s.queue.Waiting(class) {
		if len(state.Waiting) >= limit {
			break
		}
		state.Waiting = append(state.Waiting, s.describe(request))
	}
	return state
}

func (s *Scheduler) describe(r scheduling.Request[caller]) Request {
	return Request{
		Number: r.Number, Class: s.queue.Class(r.Class), Method: r.Value.method, Path: r.Value.path,
		Arrived: r.Arrived, Waited: s.now - r.Arrived,
	}
}

// A history keeps the last outcomes. A server that keeps up has an empty queue,
// so they are all that a monitor can show of it.
type history struct {
	ring  [32]Outcome
	added int
}

func (h *history) add(outcome Outcome) {
	h.ring[h.added%len(h.ring)] = outcome
	h.added++
}

func (h *history) latestFirst() []Outcome {
	outcomes := make([]Outcome, min(h.added, len(h.ring)))
	for age := range outcomes {
		outcomes[age] = h.ring[(h.added-1-age)%len(h.ring)]
	}
	return outcomes
}
