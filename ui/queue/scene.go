package queue

import (
	"iter"
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

type request = scheduling.Request[struct{}]

// A scene is a queue at one moment, whatever feeds it.
type scene struct {
	now     time.Duration
	config  scheduling.Config
	classes []standing
	leader  request           // the next to be served; has number 0 if nobody waits
	reason  scheduling.Reason // why it is

	// departed are the last to leave, latest first, where the feed keeps them.
	departed []choice

	// waiting yields a class's requests, oldest first. A feed may leave out the
	// youngest of a very long line.
	waiting func(class int) iter.Seq[request]
}

// A standing is a class, and what has become of its requests so far.
type standing struct {
	scheduling.Class
	scheduling.Counts
}

// longestWait returns the age of the oldest waiting request.
func (s scene) longestWait() (longest time.Duration) {
	for class := range s.classes {
		for oldest := range s.waiting(class) {
			longest = max(longest, s.now-oldest.Arrived)
			break
		}
	}
	return longest
}

// total adds up the counts of all classes.
func (s scene) total() (sum scheduling.Counts) {
	for _, c := range s.classes {
		sum = sum.Plus(c.Counts)
	}
	return sum
}

// departure returns what became of a request, if it is among the last to leave.
func (s scene) departure(number uint64) (choice, bool) {
	if i := slices.IndexFunc(s.departed, func(c choice) bool { return c.Number == number }); i >= 0 {
		return s.departed[i], true
	}
	return choice{}, false
}
