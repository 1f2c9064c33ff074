package scheduling

import "time"

// A slab holds the waiting requests, each on two doubly linked lists: that of
// all requests, which finds the next to time out, and that of its class. Both
// are in order of arrival, and a request leaves from anywhere in constant time.
//
// Slots are reused, so a slab allocates only when it is fuller than ever before.
// Slot 0 is never taken: a link to it ends a list.
type slab[T any] struct {
	slots []slot[T]
	free  []int32
}

type slot[T any] struct {
	Request[T]
	links [2]link // indexed by a list's chain
	// next is the next request of its class. With this copy, a long line gets its
	// new head without waiting for a slot that has long left the processor's cache.
	next arrival
}

// An arrival is what ranks a request within its level. It has number 0 if there is none.
type arrival struct {
	at     time.Duration
	number uint64
}

type link struct{ older, newer int32 }

// A chain says which of a slot's links a list uses.
type chain uint8

const (
	ofAll chain = iota
	ofClass
)

type list struct {
	chain          chain
	oldest, newest int32
	length         int
}

// take gives r a slot that is on no list yet.
func (m *slab[T]) take(r Request[T]) int32 {
	if n := len(m.free); n > 0 {
		at := m.free[n-1]
		m.free = m.free[:n-1]
		m.slots[at] = slot[T]{Request: r}
		return at
	}
	m.slots = append(m.slots, slot[T]{Request: r})
	return int32(len(m.slots) - 1)
}

// release frees a slot that is on no list, and lets go of the caller's value.
func (m *slab[T]) release(at int32) {
	m.slots[at].Request = Request[T]{}
	m.free = append(m.free, at)
}

func (m *slab[T]) append(l *list, at int32) {
	m.slots[at].links[l.chain] = link{older: l.newest}
	if l.length == 0 {
		l.oldest = at
	} else {
		m.slots[l.newest].links[l.chain].newer = at
	}
	l.newest = at
	l.length++
}

func (m *slab[T]) unlink(l *list, at int32) {
	around := m.slots[at].links[l.chain]
	if at == l.oldest {
		l.oldest = around.newer
	} else {
		m.slots[around.older].links[l.chain].newer = around.newer
	}
	if at == l.newest {
		l.newest = around.older
	} else {
		m.slots[around.newer].links[l.chain].older = around.older
	}
	l.length--
}
