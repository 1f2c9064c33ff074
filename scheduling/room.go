package scheduling

import "time"

// A room holds the waiting requests, each on two doubly linked lists: that of
// all requests, which finds the next to time out, and that of its class. Both
// are in order of arrival, and a request leaves from anywhere in constant time.
//
// Seats are reused, so a room allocates only when it is fuller than ever before.
// Seat 0 is never taken: a link to it ends a list.
type room[T any] struct {
	seats []seat[T]
	free  []int32
}

type seat[T any] struct {
	Request[T]
	links [2]link // indexed by a list's chain
	// next is the next request of its class. With this copy, a long line gets its
	// new head without waiting for a seat that has long left the processor's cache.
	next arrival
}

// An arrival is what ranks a request within its level. It has number 0 if there is none.
type arrival struct {
	at     time.Duration
	number uint64
}

type link struct{ older, newer int32 }

// A chain says which of a seat's links a list uses.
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

// take gives r a seat that is on no list yet.
func (m *room[T]) take(r Request[T]) int32 {
	if n := len(m.free); n > 0 {
		at := m.free[n-1]
		m.free = m.free[:n-1]
		m.seats[at] = seat[T]{Request: r}
		return at
	}
	m.seats = append(m.seats, seat[T]{Request: r})
	return int32(len(m.seats) - 1)
}

// vacate frees a seat that is on no list, and lets go of the caller's value.
func (m *room[T]) vacate(at int32) {
	m.seats[at].Request = Request[T]{}
	m.free = append(m.free, at)
}

func (m *room[T]) append(l *list, at int32) {
	m.seats[at].links[l.chain] = link{older: l.newest}
	if l.length == 0 {
		l.oldest = at
	} else {
		m.seats[l.newest].links[l.chain].newer = at
	}
	l.newest = at
	l.length++
}

func (m *room[T]) unlink(l *list, at int32) {
	around := m.seats[at].links[l.chain]
	if at == l.oldest {
		l.oldest = around.newer
	} else {
		m.seats[around.older].links[l.chain].newer = around.newer
	}
	if at == l.newest {
		l.newest = around.older
	} else {
		m.seats[around.newer].links[l.chain].older = around.older
	}
	l.length--
}
