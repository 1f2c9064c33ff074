package queue

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// A histogram is the waiting requests, sorted by class into lanes and by age into
// stacks. Its size follows the room there is to draw it, not the length of the
// queue or the number of classes.
type histogram struct {
	span    time.Duration // the age at the last stack
	timeout bool          // whether span is the timeout
	lanes   []lane
}

// A lane has one class, unless it is the last and more did not fit.
type lane struct {
	classes []int
	waiting int
	stacks  [ageSteps + 1]stack // youngest first
}

// A stack is the requests of one lane that are about as old as each other.
type stack struct {
	shown []request
	count int
}

// ageSteps gives the paper's experiment a stack for each turn of waiting.
const ageSteps = 50

// lanesOf returns at most so many empty lanes, the highest level first.
func lanesOf(s state, most int) []lane {
	order := prominent(s)
	lanes := make([]lane, min(len(order), most))
	for rank, class := range order {
		l := &lanes[min(rank, most-1)]
		l.classes = append(l.classes, class)
		l.waiting += s.Classes[class].Left
	}
	return lanes
}

// fewClasses can all be shown, even those that no request has come in.
const fewClasses = 4

// prominent returns the classes that are worth showing, the highest level first.
func prominent(s state) []int {
	var order []int
	all := len(s.Classes) <= fewClasses || s.Total().Arrived == 0
	for class, c := range s.Classes {
		if all || c.Arrived > 0 {
			order = append(order, class)
		}
	}
	level := func(class int) float64 { return s.Settings.Weights.Level(s.Classes[class].Class) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(level(b), level(a)) })
	return order
}

// newHistogram fills the lanes. It shows at most height requests of a stack; the
// chosen one is among them.
func newHistogram(s state, lanes []lane, height int, chosen uint64) histogram {
	c := histogram{span: ageSpan(s), lanes: lanes}
	c.timeout = c.span == s.Settings.Timeout
	for i := range lanes {
		for _, class := range lanes[i].classes {
			for r := range s.Waiting(class) {
				lanes[i].stacks[c.step(s.Now-r.Arrived)].add(r, height, chosen)
			}
			if s.Classes[class].Left > 0 {
				continue // those that have left would be in the way
			}
			for _, gone := range s.departed {
				if gone.Class == class {
					lanes[i].stacks[c.step(gone.waited)].add(gone.request, height, chosen)
				}
			}
		}
	}
	return c
}

func (s *stack) add(r request, height int, chosen uint64) {
	if s.count++; len(s.shown) < height {
		s.shown = append(s.shown, r)
	} else if r.Number == chosen {
		s.shown[height-1] = r
	}
}

// ageSpan is the timeout, if it is short or requests come near it. Otherwise it
// is half a second, doubled until the oldest request fits, so that the axis
// seldom moves.
func ageSpan(s state) time.Duration {
	span, oldest := 500*time.Millisecond, s.longestWait()
	for span < oldest && span < math.MaxInt64/2 {
		span *= 2
	}
	if s.Settings.Timeout > 0 && s.Settings.Timeout/2 <= span {
		return s.Settings.Timeout
	}
	return span
}

// step returns the stack of an age. One past a timeout that was just shortened is in the last.
func (c histogram) step(age time.Duration) int {
	return int(math.Round(min(max(float64(age)/float64(c.span), 0), 1) * ageSteps))
}
