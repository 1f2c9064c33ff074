package queue

import (
	"iter"
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

type request = scheduling.Request[struct{}]

// A state is a queue at one moment, whatever feeds it.
type state struct {
	now     time.Duration
	config  scheduling.Config
	classes []classState
	leader  request           // the next to be served; has number 0 if nobody waits
	reason  scheduling.Reason // why it is

	// departed are the last to leave, latest first, where the feed keeps them.
	departed []selection

	// waiting yields a class's requests, oldest first. A feed may leave out the
	// youngest of a very long line.
	waiting func(class int) iter.Seq[request]
}

// A classState is a class, and what has become of its requests so far.
type classState struct {
	scheduling.Class
	scheduling.Counts
}

// longestWait returns the age of the oldest waiting request.
func (s state) longestWait() (longest time.Duration) {
	for class := range s.classes {
		for oldest := range s.waiting(class) {
			longest = max(longest, s.now-oldest.Arrived)
			break
		}
	}
	return longest
}

// total adds up the counts of all classes.
func (s state) total() (sum scheduling.Counts) {
	for _, c := range s.classes {
		sum = sum.Plus(c.Counts)
	}
	return sum
}

// departure returns what became of a request, if it is among the last to leave.
func (s state) departure(number uint64) (selection, bool) {
	if i := slices.IndexFunc(s.departed, func(c selection) bool { return c.Number == number }); i >= 0 {
		return s.departed[i], true
	}
	return selection{}, false
}
