package queue

import (
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/stage"
)

type request = stage.Request

// A state is a queue at one moment, whatever feeds it.
type state struct {
	stage.State
	leader request           // the next to be served; has number 0 if nobody waits
	reason scheduling.Reason // why it is

	// departed are the last to leave, latest first, where the feed keeps them.
	departed []selection
	// readings counts the answers, good or bad, of a server that has to be asked.
	readings int
}

// longestWait returns the age of the oldest waiting request.
func (s state) longestWait() (longest time.Duration) {
	for class := range s.Classes {
		for oldest := range s.Waiting(class) {
			longest = max(longest, s.Now-oldest.Arrived)
			break
		}
	}
	return longest
}

// holds reports whether a request is still waiting.
func (s state) holds(r request) bool {
	for other := range s.Waiting(r.Class) {
		if other.Number == r.Number {
			return true
		}
	}
	return false
}

// departure returns what became of a request, if it is among the last to leave.
func (s state) departure(number uint64) (selection, bool) {
	if i := slices.IndexFunc(s.departed, func(c selection) bool { return c.Number == number }); i >= 0 {
		return s.departed[i], true
	}
	return selection{}, false
}
