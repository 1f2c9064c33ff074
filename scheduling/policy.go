package scheduling

import (
	"math"
	"time"
)

// The constants of the Adaptive policy.
const (
	fairTurn            = 10 // one turn in so many ignores levels
	staleShare          = 10 // a request is stale after this fraction of the timeout
	staleWithoutTimeout = 50 * time.Millisecond
)

// overload is the state in which Adaptive differs from Paper.
type overload struct {
	active bool
	turns  int // since it began
	// These are kept up only while it is active.
	longest, neglected tournament
}

// rerank orders the classes as the policy now in force does.
func (q *Queue[T]) rerank() {
	switch {
	case q.config.Policy == FIFO:
		q.worth = 0
	case q.config.Policy == Strict, q.overload.active, q.config.Weights.Wait == 0:
		q.worth = math.Inf(1)
	default:
		q.worth = float64(time.Millisecond) / q.config.Weights.Wait
	}
	q.ranking.playAll(len(q.lines))
	if q.overload.active {
		q.overload.longest.playAll(len(q.lines))
		q.overload.neglected.playAll(len(q.lines))
	}
}

// outranks reports whether class a's oldest request has a higher priority than
// b's. Waiting raises all priorities alike, so the answer changes only when one
// of them has a new oldest request.
func (q *Queue[T]) outranks(a, b int) bool {
	x, y := &q.lines[a].head, &q.lines[b].head
	if x.number == 0 || y.number == 0 {
		return y.number == 0
	}
	if level := q.lines[a].level - q.lines[b].level; level != 0 {
		// Comparing whole nanoseconds keeps a tie from turning on rounding error.
		headStart := math.RoundToEven(level * q.worth)
		if later := float64(x.arrived - y.arrived); headStart != later {
			return headStart > later
		}
	}
	return x.number < y.number
}

// longer reports whether class a has more waiting than b, or as many at a lower level.
func (q *Queue[T]) longer(a, b int) bool {
	switch x, y := &q.lines[a], &q.lines[b]; {
	case x.length != y.length:
		return x.length > y.length
	case x.level != y.level:
		return x.level < y.level
	}
	return a < b
}

// moreNeglected reports whether class a waits, and has gone longer without a turn than b.
func (q *Queue[T]) moreNeglected(a, b int) bool {
	switch x, y := &q.lines[a], &q.lines[b]; {
	case x.length == 0 || y.length == 0:
		return y.length == 0
	case x.lastTurn != y.lastTurn:
		return x.lastTurn < y.lastTurn
	}
	return a < b
}

// resized takes in that a class has one request more or less.
func (q *Queue[T]) resized(class int) {
	if !q.overload.active {
		return
	}
	q.overload.longest.replay(class)
	if q.lines[class].length <= 1 {
		q.overload.neglected.replay(class)
	}
}

func (q *Queue[T]) beginOverload() {
	if q.config.Policy == Adaptive && !q.overload.active {
		q.overload.active, q.overload.turns = true, 0
		q.rerank()
	}
}

func (q *Queue[T]) endOverloadIfEmpty() {
	if q.overload.active && q.all.length == 0 {
		q.overload.active = false
		q.rerank()
	}
}

// choose spends a turn, and returns the seat of the request that gets it.
func (q *Queue[T]) choose(now time.Duration) int32 {
	l := &q.lines[q.ranking.leader()]
	if !q.overload.active {
		return l.oldest
	}
	if q.overload.turns++; q.overload.turns%fairTurn == 0 {
		l = &q.lines[q.overload.neglected.leader()]
	}
	// A line that has fallen behind would serve each request just before its
	// timeout. Taking the newest serves as many, and serves them at once.
	if now-l.head.arrived > q.staleAfter() {
		return l.newest
	}
	return l.oldest
}

func (q *Queue[T]) staleAfter() time.Duration {
	if q.config.Timeout == 0 {
		return staleWithoutTimeout
	}
	return q.config.Timeout / staleShare
}
