package scheduling

import (
	"iter"
	"time"
)

// A Request is one entry of a [Queue].
type Request[T any] struct {
	Number  uint64 // counts arrivals from 1
	Class   int    // an index into the queue's classes
	Arrived time.Duration
	Value   T // the caller's own
}

// A Ticket names a request, so that it can be cancelled.
type Ticket struct {
	slot   int32
	number uint64
}

// A Queue holds requests until they are served or dropped, and counts both.
//
// It is a state machine, not safe for concurrent use. Its caller tells it the
// time, as a duration since any fixed moment, and that time must not go back.
// No change to a Queue takes longer because more requests are waiting.
type Queue[T any] struct {
	// Dropped, if set, hears of each request that leaves unserved. It must not
	// change the queue.
	Dropped func(Request[T], Fate)
	// Abandoned, if set, is asked about a request as it arrives and as its turn
	// comes. One that its sender has given up is counted as cancelled, and takes
	// neither a place nor a worker. It must not change the queue.
	Abandoned func(Request[T]) bool

	config   Config
	slab     slab[T]
	all      list
	lines    []line
	ranking  ranking
	crowding crowding
	arrivals uint64
	turns    uint64
	overload overload
}

// A line is the requests of one class, and what became of the earlier ones.
type line struct {
	list
	class    Class
	lastTurn uint64
	counts   Counts
	waits    waits
}

func newLine(class Class) line {
	return line{list: list{chain: ofClass}, class: class, waits: newWaits()}
}

// NewQueue returns an empty queue. Its methods name a class by its index in classes.
func NewQueue[T any](config Config, classes []Class) (*Queue[T], error) {
	if err := Require(len(classes) > 0, "classes", "must not be empty"); err != nil {
		return nil, err
	}
	q := &Queue[T]{
		slab:    slab[T]{slots: make([]slot[T], 1)},
		all:     list{chain: ofAll},
		ranking: ranking{heads: make([]head, len(classes))},
	}
	for _, class := range classes {
		if err := class.validate(); err != nil {
			return nil, err
		}
		q.lines = append(q.lines, newLine(class))
	}
	if err := q.Configure(config); err != nil {
		return nil, err
	}
	return q, nil
}

// Configure changes the settings, for the requests already waiting too. A
// smaller capacity turns none of them out. Wrong settings change nothing.
func (q *Queue[T]) Configure(config Config) error {
	if err := config.validate(); err != nil {
		return err
	}
	q.config = config
	if config.Policy != Adaptive {
		q.overload = overload{}
	}
	q.relevel()
	return nil
}

// relevel takes in a change to the weights or the classes.
func (q *Queue[T]) relevel() {
	for class := range q.lines {
		q.ranking.heads[class].level = q.config.Weights.Level(q.lines[class].class)
	}
	q.crowding.rebuild(q.lines, q.ranking.heads)
	q.rerank()
}

// Push admits a request. If the queue is full, this request or, under
// [Adaptive], another is rejected.
func (q *Queue[T]) Push(now time.Duration, class int, value T) Ticket {
	q.Expire(now)
	q.arrivals++
	request := Request[T]{Number: q.arrivals, Class: class, Arrived: now, Value: value}
	l := &q.lines[class]
	l.counts.Arrived++

	if q.abandoned(request) {
		q.drop(request, Cancelled)
		return Ticket{}
	}
	if q.config.Capacity > 0 && q.all.length >= q.config.Capacity {
		if q.config.Policy != Adaptive {
			q.drop(request, Rejected)
			return Ticket{}
		}
		q.drop(q.remove(q.lines[q.crowding.longest()].oldest), Rejected)
		q.beginOverload()
	}

	return Ticket{slot: q.insert(request), number: request.Number}
}

// Pop returns the request to serve now, or false if none is waiting. It never
// returns one that has timed out.
func (q *Queue[T]) Pop(now time.Duration) (Request[T], bool) {
	q.Expire(now)
	for q.all.length > 0 {
		request := q.remove(q.choose(now))
		if q.overload.active {
			q.overload.turns++
		}
		q.endOverloadIfEmpty()
		if !q.abandoned(request) {
			q.serve(now, request)
			return request, true
		}
		q.drop(request, Cancelled)
	}
	return Request[T]{}, false
}

func (q *Queue[T]) abandoned(request Request[T]) bool {
	return q.Abandoned != nil && q.Abandoned(request)
}

func (q *Queue[T]) serve(now time.Duration, request Request[T]) {
	q.turns++
	l := &q.lines[request.Class]
	l.lastTurn = q.turns
	l.counts.Served++
	l.waits.add(now - request.Arrived)
}

// Expire drops the requests that have waited more than the timeout. Push and
// Pop begin with it, so it is needed only while neither is called.
func (q *Queue[T]) Expire(now time.Duration) {
	for q.config.Timeout > 0 && q.all.length > 0 && q.waited(now, q.all.oldest) > q.config.Timeout {
		q.drop(q.remove(q.all.oldest), TimedOut)
		q.beginOverload()
		q.endOverloadIfEmpty()
	}
}

// UntilExpiry returns how long after now the next request will time out, or
// false if none will.
func (q *Queue[T]) UntilExpiry(now time.Duration) (time.Duration, bool) {
	if q.config.Timeout == 0 || q.all.length == 0 {
		return 0, false
	}
	return q.config.Timeout - q.waited(now, q.all.oldest) + time.Nanosecond, true
}

// Cancel withdraws a request, and reports whether it was still waiting.
func (q *Queue[T]) Cancel(t Ticket) bool {
	if t.slot == 0 || q.slab.slots[t.slot].Number != t.number {
		return false
	}
	q.drop(q.remove(t.slot), Cancelled)
	q.endOverloadIfEmpty()
	return true
}

// Overloaded reports whether [Adaptive] has left the order of [Paper].
func (q *Queue[T]) Overloaded() bool { return q.overload.active }

// Len returns the number of waiting requests.
func (q *Queue[T]) Len() int { return q.all.length }

// Next returns the request that a worker would take now, and why, or false if
// none is waiting. It drops nothing, so call [Queue.Expire] first.
func (q *Queue[T]) Next(now time.Duration) (Request[T], Reason, bool) {
	reason := Reason{Criterion: q.criterion()}
	if q.all.length == 0 {
		return Request[T]{}, reason, false
	}
	at := q.choose(now)
	request := q.slab.slots[at].Request
	reason.Newest = at != q.lines[request.Class].oldest
	return request, reason, true
}

// Waiting yields the waiting requests of a class, oldest first. The queue must
// not change meanwhile.
func (q *Queue[T]) Waiting(class int) iter.Seq[Request[T]] {
	return func(yield func(Request[T]) bool) {
		at := q.lines[class].oldest
		for at != 0 && yield(q.slab.slots[at].Request) {
			at = q.slab.slots[at].links[ofClass].newer
		}
	}
}

func (q *Queue[T]) waited(now time.Duration, at int32) time.Duration {
	return now - q.slab.slots[at].Arrived
}

func (q *Queue[T]) insert(request Request[T]) (at int32) {
	at, l := q.slab.take(request), &q.lines[request.Class]
	q.follow(request.Class, l.newest, arrival{request.Arrived, request.Number})
	q.slab.append(&q.all, at)
	q.slab.append(&l.list, at)
	q.crowding.update(request.Class, l.length)
	return at
}

func (q *Queue[T]) remove(at int32) Request[T] {
	leaving := &q.slab.slots[at]
	request, l := leaving.Request, &q.lines[leaving.Class]
	q.follow(request.Class, leaving.links[ofClass].older, leaving.next)
	q.slab.unlink(&q.all, at)
	q.slab.unlink(&l.list, at)
	q.slab.release(at)
	q.crowding.update(request.Class, l.length)
	return request
}

// follow records who comes next in a class after a slot. After slot 0 comes its head.
func (q *Queue[T]) follow(class int, after int32, next arrival) {
	if after == 0 {
		q.ranking.update(class, next)
	} else {
		q.slab.slots[after].next = next
	}
}

func (q *Queue[T]) drop(request Request[T], fate Fate) {
	switch counts := &q.lines[request.Class].counts; fate {
	case TimedOut:
		counts.TimedOut++
	case Rejected:
		counts.Rejected++
	default:
		counts.Cancelled++
	}
	if q.Dropped != nil {
		q.Dropped(request, fate)
	}
}
