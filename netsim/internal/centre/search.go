package centre

import (
	"math/bits"

	"github.com/trustbench/trustbench/netsim/topology"
)

// batch is how many sources one search takes: a bit of a word for each.
const batch = 64

// search is a breadth-first search from many sources at once. Sources that lie close
// together, or in a small world, reach a node in the same few steps and share the work.
type search struct {
	part    *topology.Part
	nodes   []reach
	front   []wave
	reached []int32
	set     []uint64 // for sort, and empty outside it
}

// reach says which sources have come to a node, and which of them in the present step.
type reach struct{ ever, now uint64 }

// wave is the sources that came to a node in the last step.
type wave struct {
	node    int32
	sources uint64
}

func newSearch(part *topology.Part) *search {
	n := part.Len()
	return &search{part: part, nodes: make([]reach, n), reached: make([]int32, n+1), set: make([]uint64, n/64+1)}
}

// from returns each source's total of hops to the other nodes. If sums is not nil,
// it adds to each node's entry its hops to all the sources.
func (s *search) from(sources []int32, sums []int64) (totals [batch]int64) {
	clear(s.nodes)
	for k, i := range sources {
		s.nodes[i].ever = 1 << k
		s.front = append(s.front, wave{i, 1 << k})
	}
	for hops := int64(1); len(s.front) > 0; hops++ {
		reached := s.step()
		// Where the part outgrows the cache, a wide front is worth sorting: the next step then reads memory in order.
		if len(s.nodes) > exactUpTo && len(reached) > len(s.set) {
			s.sort(reached)
		}
		s.front = s.front[:0]
		var count counters
		for _, i := range reached {
			arrived := s.nodes[i].now
			s.nodes[i].now = 0
			s.front = append(s.front, wave{i, arrived})
			count.add(arrived)
			if sums != nil {
				sums[i] += hops * int64(bits.OnesCount64(arrived))
			}
		}
		count.addTo(&totals, hops)
	}
	return totals
}

// step moves every wave one hop on, and returns the nodes that a new source has come to.
func (s *search) step() []int32 {
	nodes, reached, count := s.nodes, s.reached, 0
	for _, w := range s.front {
		for _, j := range s.part.Neighbours(w.node) {
			// Each neighbour is written down, and kept only if it counts. That beats a
			// branch on each, which the processor could not predict.
			r := &nodes[j]
			fresh, before := w.sources&^r.ever, r.now
			r.ever, r.now, reached[count] = r.ever|fresh, before|fresh, j
			count += nonZero(fresh) &^ nonZero(before)
		}
	}
	return reached[:count]
}

// sort takes distinct nodes, and a step for each and for every word of the set.
func (s *search) sort(nodes []int32) {
	for _, i := range nodes {
		s.set[i/64] |= 1 << (i & 63)
	}
	nodes = nodes[:0]
	for k, word := range s.set {
		for s.set[k] = 0; word != 0; word &= word - 1 {
			nodes = append(nodes, int32(64*k+bits.TrailingZeros64(word)))
		}
	}
}

func nonZero(x uint64) int { return int((x | -x) >> 63) }

// counters are one number for each source. Word k holds bit k of them all, so that
// adding one to any set of them takes a step or two.
type counters [21]uint64

// The build fails here if a count could outgrow them.
const _ uint = 1<<len(counters{}) - 1 - topology.MaxNodes

func (c *counters) add(sources uint64) {
	for k := 0; sources != 0; k++ {
		c[k], sources = c[k]^sources, c[k]&sources
	}
}

func (c *counters) addTo(totals *[batch]int64, factor int64) {
	for k, word := range c {
		for ; word != 0; word &= word - 1 {
			totals[bits.TrailingZeros64(word)] += factor << k
		}
	}
}
