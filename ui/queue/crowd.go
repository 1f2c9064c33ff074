package queue

import (
	"math"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// A crowd is the waiting requests, sorted by class and age into stacks. Its size
// follows the room there is to draw it, not the length of the queue.
type crowd struct {
	span    time.Duration // the age at the last stack
	timeout bool          // whether span is the timeout
	stacks  [2][]stack    // by class, youngest first
}

// A stack is the requests of one class that are about as old as each other.
type stack struct {
	shown []request
	count int
}

// ageSteps gives the paper's experiment a stack for each turn of waiting.
const ageSteps = 50

// newCrowd shows at most height requests of a stack; the chosen one is among them.
func newCrowd(e *scheduling.Experiment, height int, chosen uint64) crowd {
	c := crowd{span: ageSpan(e)}
	c.timeout = c.span == e.Setup().Timeout
	for class := range c.stacks {
		c.stacks[class] = make([]stack, ageSteps+1)
		for r := range e.Waiting(class) {
			s := &c.stacks[class][int(math.Round(c.share(e.Now()-r.Arrived)*ageSteps))]
			if s.count++; len(s.shown) < height {
				s.shown = append(s.shown, r)
			} else if r.Number == chosen {
				s.shown[height-1] = r
			}
		}
	}
	return c
}

// ageSpan is the timeout, if requests come anywhere near it. Otherwise it is
// the time to serve a full queue, doubled until the oldest request fits, so
// that the axis seldom moves.
func ageSpan(e *scheduling.Experiment) time.Duration {
	setup := e.Setup()
	span := 2 * float64(setup.Capacity) * float64(setup.Service)
	for _, class := range []int{scheduling.High, scheduling.Low} {
		for oldest := range e.Waiting(class) {
			for span < float64(e.Now()-oldest.Arrived) {
				span *= 2
			}
			break
		}
	}
	limit := setup.Timeout
	if limit == 0 {
		limit = setup.Duration
	}
	if span >= float64(limit) {
		return limit
	}
	return time.Duration(span)
}

// share places an age on the axis, from 0 to 1.
func (c crowd) share(age time.Duration) float64 { return float64(age) / float64(c.span) }
