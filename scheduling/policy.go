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
	if q.overload.active && q.waiting == 0 {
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

// A TenantTurn is how a tenant was picked within its class.
type TenantTurn int

// The ways in which [Adaptive] picks a tenant under overload.
const (
	AnyTenant       TenantTurn = iota // none was picked: there is no overload, or only one waits
	LongestUnserved                   // of those that have had no turn since they began to wait
	NewestUnserved                    // of the same, since the one that has waited longest is stale
	InRotation                        // all have had a turn, and this one's was longest ago
)

// A Reason says why a request is the next to be served.
type Reason struct {
	Criterion Criterion
	Turn      TenantTurn
	Newest    bool // it is the newest of its tenant, whose oldest is stale
	Reserved  bool // it gets a worker that is kept for it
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

// nextLine returns the line that gets the next turn. The queue must not be empty.
func (q *Queue[T]) nextLine() *line {
	if q.overload.active && q.criterion() == ByTurn {
		return q.mostNeglectedLine()
	}
	return &q.lines[q.ranking.leader()]
}

func (q *Queue[T]) spendTurn() {
	if q.overload.active {
		q.overload.turns++
	}
}

// choose returns the slot of the request that a line's turn goes to.
func (q *Queue[T]) choose(now time.Duration, l *line) (int32, Reason) {
	reason := Reason{Criterion: q.criterion()}
	if !q.overload.active {
		return l.oldest, reason
	}
	requests := &l.list
	if l.tenants.tracked && l.tenants.byID.count > 1 {
		requests, reason.Turn = q.chooseTenant(now, &l.tenants)
	}
	// A list that has fallen behind would serve each request just before its
	// timeout. Taking the newest serves as many, and serves them at once.
	if reason.Newest = requests.length > 1 && q.stale(now, requests); reason.Newest {
		return requests.newest, reason
	}
	return requests.oldest, reason
}

// chooseTenant returns the requests of the tenant whose turn it is. Plain rotation would
// be FIFO among clients that ask only once, so those that have had no turn follow the
// same rule as requests do: the newest, once the oldest is stale.
func (q *Queue[T]) chooseTenant(now time.Duration, ts *tenants) (*list, TenantTurn) {
	if ts.unserved.length == 0 {
		return &ts.slab.at(ts.served.oldest).requests, InRotation
	}
	longest := &ts.slab.at(ts.unserved.oldest).requests
	if ts.unserved.length > 1 && q.stale(now, longest) {
		return &ts.slab.at(ts.unserved.newest).requests, NewestUnserved
	}
	return longest, LongestUnserved
}

func (q *Queue[T]) stale(now time.Duration, requests *list) bool {
	return q.waited(now, requests.oldest) > q.staleAfter()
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
