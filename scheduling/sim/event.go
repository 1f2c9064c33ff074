package sim

import (
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// An EventKind is what happens to a request.
type EventKind int

// The kinds of event. Each attempt arrives, and then starts, is rejected, is displaced or times out.
const (
	Arrived   EventKind = iota
	Started             // a worker has taken it
	Rejected            // it found the queue full
	Displaced           // it made room for the request that has just arrived
	TimedOut
	GaveUp    // its client has stopped waiting; the server does not know
	WillRetry // its client will send it again
)

// An Event is what [Simulator.Observe] is told.
type Event struct {
	At      time.Duration
	Kind    EventKind
	Request Request
	Reason  scheduling.Reason // why it has Started
	Place   int               // of the [Job] that has Started
	Until   time.Duration     // when what has Started ends, or when the client WillRetry
}

func (s *Simulator) tell(kind EventKind, r *Request, until time.Duration) {
	if s.Observe != nil {
		s.Observe(Event{At: s.now, Kind: kind, Request: *r, Until: until})
	}
}
