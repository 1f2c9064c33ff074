package scheduling

// A prefetcher brings slots into the processor's cache before they are needed.
//
// The front of a long line has long left the cache, and reaching it took a quarter of the
// time of a simulation. Go has no instruction for this, but reads that do not depend on
// each other wait for memory together. So slots are noted, and read several at a time.
type prefetcher struct {
	slots [16]int32
	noted int
	sum   uint64 // of what was read, or the compiler would leave the reads out
}

// prefetchSecond notes the request behind the oldest of a line.
func (q *Queue[T]) prefetchSecond(l *line) {
	p := &q.prefetcher
	p.slots[p.noted] = q.slab.slots[l.oldest].links[ofClass].newer
	if p.noted++; p.noted < len(p.slots) {
		return
	}
	for _, at := range p.slots {
		s := &q.slab.slots[at]
		p.sum += s.item.Number + uint64(s.links[ofTenant].newer) // its first and last bytes
	}
	p.noted = 0
}
