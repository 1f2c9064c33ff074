package scheduling

import (
	"iter"
	"time"
)

// A Request is one entry of a [Queue].
type Request[T any] struct {
	Number  uint64 // counts arrivals from 1
	Class   int    // an index into the queue's classes
	Tenant  Tenant
	Arrived time.Duration
	Value   T // the caller's own
}

// An entry is a waiting request. It is on two lists, both in order of arrival: that of
// its class, and that of its tenant.
type entry[T any] struct {
	Request[T]
	tenant int32 // in its line's tenants, while those are tracked
}

// The chains of an entry.
const (
	ofClass chain = iota
	ofTenant
)

// An arrival is what ranks a request within its level. It has number 0 if there is none.
type arrival struct {
	at     time.Duration
	number uint64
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
// What a request costs does not grow with the requests or tenants that wait.
type Queue[T any] struct {
	// Dropped, if set, hears of each request that leaves unserved. It must not
	// change the queue.
	Dropped func(Request[T], Fate)
	// Abandoned, if set, is asked about a request as it arrives and as its turn
	// comes. One that its sender has given up is counted as cancelled, and takes
	// neither a place nor a worker. It must not change the queue.
	Abandoned func(Request[T]) bool

	config    Config
	slab      slab[entry[T]]
	waiting   int
	lines     []line
	ranking   ranking
	crowding  crowding
	seniority seniority
	arrivals  uint64
	turns     uint64
	overload  overload

	prefetcher prefetcher
}

// A line is the requests of one class, and what became of the earlier ones.
type line struct {
	list
	class    Class
	tenants  tenants
	lastTurn uint64
	counts   Counts
	waits    *WaitHistogram
}

func newLine(class Class) line {
	return line{class: class, waits: NewWaitHistogram()}
}

// NewQueue returns an empty queue. Its methods name a class by its index in classes.
func NewQueue[T any](config Config, classes []Class) (*Queue[T], error) {
	if err := Require(len(classes) > 0, "classes", "must not be empty"); err != nil {
		return nil, err
	}
	q := &Queue[T]{
		slab:      newSlab[entry[T]](),
		ranking:   ranking{heads: make([]head, len(classes))},
		seniority: seniority{listed: make([]bool, len(classes))},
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
	if config.Policy != Adaptive {
		q.overload = overload{}
	} else if q.config.Policy != Adaptive {
		for class := range q.lines {
			q.trackTenants(&q.lines[class])
		}
	}
	q.config = config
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

// Push is [Queue.PushFrom] for a class that has one tenant.
func (q *Queue[T]) Push(now time.Duration, class int, value T) Ticket {
	return q.PushFrom(now, class, 0, value)
}

// PushFrom admits a request. If the queue is full, this request or, under
// [Adaptive], another is rejected.
func (q *Queue[T]) PushFrom(now time.Duration, class int, tenant Tenant, value T) Ticket {
	return q.push(now, class, tenant, value, q.config.Capacity)
}

func (q *Queue[T]) push(now time.Duration, class int, tenant Tenant, value T, capacity int) Ticket {
	q.Expire(now)
	q.arrivals++
	q.lines[class].counts.Arrived++
	at := q.slab.take()
	r := &q.slab.at(at).Request // in place, since copying a request costs a simulation a tenth of its time
	r.Number, r.Class, r.Tenant, r.Arrived, r.Value = q.arrivals, class, tenant, now, value

	full := capacity > 0 && q.waiting >= capacity
	switch {
	case q.abandoned(r):
		return q.turnAway(at, Cancelled)
	case full && q.config.Policy != Adaptive:
		return q.turnAway(at, Rejected)
	case full:
		q.dismiss(q.lines[q.crowding.longest()].ofFullestTenant().oldest, Rejected)
		q.beginOverload()
	}
	q.insert(at)
	return Ticket{slot: at, number: q.arrivals}
}

// turnAway drops a request that has a slot, but is on no list.
func (q *Queue[T]) turnAway(at int32, fate Fate) Ticket {
	q.drop(q.slab.at(at).Request, fate)
	q.slab.release(at)
	return Ticket{}
}

// Pop returns the request to serve now, or false if none is waiting. It never
// returns one that has timed out.
func (q *Queue[T]) Pop(now time.Duration) (request Request[T], found bool) {
	q.Expire(now)
	for !found && q.waiting > 0 {
		at, _ := q.choose(now, q.nextLine())
		q.spendTurn()
		found = q.serve(now, at, &request)
	}
	return request, found
}

func (q *Queue[T]) abandoned(request *Request[T]) bool {
	return q.Abandoned != nil && q.Abandoned(*request)
}

// serve takes a request out of the queue, and hands it over unless it was abandoned.
func (q *Queue[T]) serve(now time.Duration, at int32, to *Request[T]) bool {
	e := q.slab.at(at)
	if q.abandoned(&e.Request) {
		q.dismiss(at, Cancelled)
		q.endOverloadIfEmpty()
		return false
	}
	*to = e.Request
	q.turns++
	l := &q.lines[e.Class]
	l.lastTurn = q.turns
	l.counts.Served++
	l.waits.Add(now - e.Arrived)
	l.tenants.noteTurn(e.tenant)
	q.remove(at)
	q.endOverloadIfEmpty()
	return true
}

// Expire drops the requests that have waited more than the timeout. Push and
// Pop begin with it, so it is needed only while neither is called.
func (q *Queue[T]) Expire(now time.Duration) {
	for q.config.Timeout > 0 && q.waiting > 0 && now-q.seniority.bound().at > q.config.Timeout {
		oldest := q.seniority.oldest(q.ranking.heads)
		if now-oldest.at <= q.config.Timeout {
			return
		}
		q.dismiss(q.lines[oldest.class].oldest, TimedOut)
		q.beginOverload()
		q.endOverloadIfEmpty()
	}
}

// UntilExpiry returns how long after now the next request will time out, or
// false if none will.
func (q *Queue[T]) UntilExpiry(now time.Duration) (time.Duration, bool) {
	if q.config.Timeout == 0 || q.waiting == 0 {
		return 0, false
	}
	return q.config.Timeout - (now - q.seniority.oldest(q.ranking.heads).at) + time.Nanosecond, true
}

// Cancel withdraws a request, and reports whether it was still waiting.
func (q *Queue[T]) Cancel(t Ticket) bool {
	if t.slot == 0 || q.slab.at(t.slot).Number != t.number {
		return false
	}
	q.dismiss(t.slot, Cancelled)
	q.endOverloadIfEmpty()
	return true
}

// Overloaded reports whether [Adaptive] has left the order of [Paper].
func (q *Queue[T]) Overloaded() bool { return q.overload.active }

// Len returns the number of waiting requests.
func (q *Queue[T]) Len() int { return q.waiting }

// Next returns the request that a worker would take now, and why, or false if
// none is waiting. It drops nothing, so call [Queue.Expire] first.
func (q *Queue[T]) Next(now time.Duration) (Request[T], Reason, bool) {
	if q.waiting == 0 {
		return Request[T]{}, Reason{Criterion: q.criterion()}, false
	}
	at, reason := q.choose(now, q.nextLine())
	return q.slab.at(at).Request, reason, true
}

// Waiting yields the waiting requests of a class, oldest first. The queue must
// not change meanwhile.
func (q *Queue[T]) Waiting(class int) iter.Seq[Request[T]] {
	return func(yield func(Request[T]) bool) {
		at := q.lines[class].oldest
		for at != 0 && yield(q.slab.at(at).Request) {
			at = q.slab.slots[at].links[ofClass].newer
		}
	}
}

func (q *Queue[T]) waited(now time.Duration, at int32) time.Duration {
	return now - q.slab.at(at).Arrived
}

func (q *Queue[T]) insert(at int32) {
	request := &q.slab.at(at).Request
	l := &q.lines[request.Class]
	q.joinTenant(l, at)
	if l.length == 0 {
		q.ranking.update(request.Class, q.arrivalOf(at))
		q.seniority.note(request.Class, q.arrivalOf(at))
	}
	q.waiting++
	q.slab.append(&l.list, ofClass, at)
	q.crowding.update(request.Class, l.length)
}

func (q *Queue[T]) remove(at int32) {
	class := q.slab.at(at).Class
	l := &q.lines[class]
	wasOldest := at == l.oldest
	q.waiting--
	q.slab.unlink(&l.list, ofClass, at)
	if wasOldest {
		q.ranking.update(class, q.arrivalOf(l.oldest))
		if l.length > 1 {
			q.prefetchSecond(l)
		}
	}
	if l.tenants.tracked {
		q.leaveTenant(l, at)
	}
	q.slab.release(at)
	q.crowding.update(class, l.length)
}

// dismiss drops a waiting request.
func (q *Queue[T]) dismiss(at int32, fate Fate) {
	request := q.slab.at(at).Request
	if fate != Cancelled {
		q.lines[request.Class].tenants.noteLoss(q.slab.at(at).tenant)
	}
	q.remove(at)
	q.drop(request, fate)
}

// arrivalOf returns none for slot 0, which ends a list.
func (q *Queue[T]) arrivalOf(at int32) arrival {
	r := q.slab.at(at)
	return arrival{r.Arrived, r.Number}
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
