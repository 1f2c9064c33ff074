package scheduling

// A slab holds items on up to two doubly linked lists each, from anywhere in
// which an item leaves in constant time.
//
// Slots are reused, so a slab allocates only when it is fuller than ever before.
// Slot 0 is never taken: a link to it ends a list.
type slab[E any] struct {
	slots []slot[E]
	free  []int32
}

type slot[E any] struct {
	item  E
	links [2]link // indexed by a list's chain
}

type link struct{ older, newer int32 }

// A chain says which of a slot's links a list uses.
type chain uint8

type list struct {
	oldest, newest int32
	length         int
}

func newSlab[E any]() slab[E] { return slab[E]{slots: make([]slot[E], 1)} }

func (m *slab[E]) at(at int32) *E { return &m.slots[at].item }

// take returns a slot that is on no list, with a zero item.
func (m *slab[E]) take() int32 {
	if n := len(m.free); n > 0 {
		at := m.free[n-1]
		m.free = m.free[:n-1]
		return at
	}
	if n := len(m.slots); n == cap(m.slots) { // append would grow it by only a quarter, and copy it five times over
		m.slots = append(make([]slot[E], 0, 2*n), m.slots...)
	}
	m.slots = append(m.slots, slot[E]{})
	return int32(len(m.slots) - 1)
}

// release frees a slot that is on no list, and lets go of its item.
func (m *slab[E]) release(at int32) {
	var none E
	m.slots[at].item = none
	m.free = append(m.free, at)
}

func (m *slab[E]) append(l *list, by chain, at int32) {
	m.slots[at].links[by] = link{older: l.newest}
	if l.length == 0 {
		l.oldest = at
	} else {
		m.slots[l.newest].links[by].newer = at
	}
	l.newest = at
	l.length++
}

func (m *slab[E]) unlink(l *list, by chain, at int32) {
	around := m.slots[at].links[by]
	if at == l.oldest {
		l.oldest = around.newer
	} else {
		m.slots[around.older].links[by].newer = around.newer
	}
	if at == l.newest {
		l.newest = around.older
	} else {
		m.slots[around.newer].links[by].older = around.older
	}
	l.length--
}
