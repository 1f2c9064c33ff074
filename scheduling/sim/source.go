// Package sim runs a [scheduling.Queue] in simulated time, to learn what a
// load, a policy or a number of workers would do before any real request waits.
//
// Start with [New]. A [Simulator] takes arrivals from a [Source], such as
// [Poisson], and can be stepped, changed and read at any moment.
package sim

import (
	"math"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// Forever is later than any arrival.
const Forever = time.Duration(math.MaxInt64)

// An Arrival is a request that has yet to reach the queue. It brings its own
// service time, so that every policy meets the very same work.
type Arrival struct {
	At      time.Duration     // since the simulation began
	Class   int               // an index into the simulator's classes
	Tenant  scheduling.Tenant // who sends it
	Service time.Duration     // how long it keeps a worker busy
}

// A Source streams arrivals in order of time.
type Source interface {
	// Next returns the next arrival, or false if there are no more.
	Next() (Arrival, bool)
}

// Until returns the arrivals of source up to the given time.
func Until(source Source, end time.Duration) Source { return ending{source, end} }

type ending struct {
	source Source
	end    time.Duration
}

func (e ending) Next() (Arrival, bool) {
	arrival, ok := e.source.Next()
	return arrival, ok && arrival.At <= e.end
}
