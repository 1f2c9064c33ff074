package sim

import (
	"iter"
	"math/bits"

	"github.com/trustbench/trustbench/netsim/election"
)

// wheel holds events in a bucket per tick, each in order of arrival. Buckets
// are chains of recycled chunks, so a running wheel allocates nothing, and its
// memory follows the events that are pending rather than each bucket's peak.
type wheel[T any] struct {
	buckets []bucket[T] // a power of two of them
	spare   *chunk[T]
}

type bucket[T any] struct {
	first, last *chunk[T]
	events      int
}

type chunk[T any] struct {
	used   int
	next   *chunk[T]
	events [127]T // with the two fields above, this fills an allocation size class
}

// newWheel returns a wheel for events up to horizon ticks ahead.
func newWheel[T any](horizon election.Tick) wheel[T] {
	return wheel[T]{buckets: make([]bucket[T], 1<<bits.Len64(uint64(horizon)))}
}

func (w *wheel[T]) bucket(at election.Tick) *bucket[T] {
	return &w.buckets[int(at)&(len(w.buckets)-1)]
}

func (w *wheel[T]) add(at election.Tick, event T) {
	b := w.bucket(at)
	if b.last == nil || b.last.used == len(b.last.events) {
		w.extend(b)
	}
	b.last.events[b.last.used] = event
	b.last.used++
	b.events++
}

func (w *wheel[T]) extend(b *bucket[T]) {
	c := w.spare
	if c == nil {
		c = new(chunk[T])
	}
	w.spare, c.next = c.next, nil
	if b.last == nil {
		b.first = c
	} else {
		b.last.next = c
	}
	b.last = c
}

// drain removes the events of a tick and hands them to handle, which may add
// events for later ticks.
func (w *wheel[T]) drain(at election.Tick, handle func([]T)) {
	b := w.bucket(at)
	c := b.first
	*b = bucket[T]{}
	for c != nil {
		handle(c.events[:c.used])
		clear(c.events[:c.used])
		next := c.next
		c.used, c.next, w.spare = 0, w.spare, c
		c = next
	}
}

func (w *wheel[T]) count(at election.Tick) int { return w.bucket(at).events }

// at yields the events of a tick, and leaves them in place.
func (w *wheel[T]) at(tick election.Tick) iter.Seq[T] {
	return func(yield func(T) bool) {
		for c := w.bucket(tick).first; c != nil; c = c.next {
			for _, event := range c.events[:c.used] {
				if !yield(event) {
					return
				}
			}
		}
	}
}
