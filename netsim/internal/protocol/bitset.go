package protocol

// bitSet is a set of small numbers. The first 64 take no memory of their own.
type bitSet struct {
	first uint64
	rest  []uint64
}

func (s *bitSet) has(i int32) bool { return s.word(int(i/64))&(1<<(i%64)) != 0 }

func (s *bitSet) word(k int) uint64 {
	switch {
	case k == 0:
		return s.first
	case k <= len(s.rest):
		return s.rest[k-1]
	}
	return 0
}

func (s *bitSet) add(i int32) {
	if i < 64 {
		s.first |= 1 << i
		return
	}
	for int(i/64) > len(s.rest) {
		s.rest = append(s.rest, 0)
	}
	s.rest[i/64-1] |= 1 << (i % 64)
}
