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
}

// rerank orders the classes as the policy now in force does.
func (q *Queue[T]) rerank() {
	switch {
	case q.config.Policy == FIFO:
		q.ranking.worth = 0
	case q.config.Policy == Strict, q.overload.active, q.config.Weights.Wait == 0:
		q.ranking.worth = math.Inf(1)
	default:
		q.ranking.worth = float64(time.Millisecond) / q.config.Weights.Wait
	}
	q.ranking.rebuild()
}

func (q *Queue[T]) beginOverload() {
	if q.config.Policy == Adaptive && !q.overload.active {
		q.overload.active = true
		q.rerank()
	}
}

func (q *Queue[T]) endOverloadIfEmpty() {
	if q.overload.active && q.all.length == 0 {
		q.overload = overload{}
		q.rerank()
	}
}

// A Criterion is what a policy picks the next class by.
type Criterion int

// The criteria. Under each but the last, the oldest request wins a tie.
const (
	ByAge      Criterion = iota // FIFO
	ByLevel                     // Strict, and Adaptive under overload
	ByPriority                  // Paper, and Adaptive otherwise
	ByTurn                      // every tenth turn of Adaptive under overload: the class longest without one
)

// A Reason says why a request is the next to be served.
type Reason struct {
	Criterion Criterion
	Newest    bool // it is the newest of its class, whose oldest is stale
}

func (q *Queue[T]) criterion() Criterion {
	switch {
	case q.config.Policy == FIFO:
		return ByAge
	case q.overload.active && (q.overload.turns+1)%fairTurn == 0:
		return ByTurn
	case q.overload.active, q.config.Policy == Strict:
		return ByLevel
	}
	return ByPriority
}

// choose returns the slot of the request that gets the next turn. The queue must not be empty.
func (q *Queue[T]) choose(now time.Duration) int32 {
	l := &q.lines[q.ranking.leader()]
	if !q.overload.active {
		return l.oldest
	}
	if q.criterion() == ByTurn {
		l = q.mostNeglectedLine()
	}
	// A line that has fallen behind would serve each request just before its
	// timeout. Taking the newest serves as many, and serves them at once.
	if q.waited(now, l.oldest) > q.staleAfter() {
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

// mostNeglectedLine returns the waiting line that has gone longest without a turn.
func (q *Queue[T]) mostNeglectedLine() *line {
	var found *line
	for class := range q.lines {
		if l := &q.lines[class]; l.length > 0 && (found == nil || l.lastTurn < found.lastTurn) {
			found = l
		}
	}
	return found
}
