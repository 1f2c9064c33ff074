package centre

import (
	"math"
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
)

// totals holds what is known of each node's total of hops to the rest of a component.
type totals struct {
	*search
	measured []bool
	// atLeast is a measured node's total, and a lower bound on that of any other.
	atLeast []int64
	nearest int32 // the measured node with the least total
	least   int64
}

func newTotals(part *topology.Part) totals {
	n := part.Len()
	return totals{search: newSearch(part), measured: make([]bool, n), atLeast: make([]int64, n), least: math.MaxInt64}
}

// estimate measures so many pivots, and returns every node's sum of hops to them.
func (t *totals) estimate(pivots int) []int64 {
	n := t.part.Len()
	sources, sums := make([]int32, min(pivots, n)), make([]int64, n)
	for k := range sources {
		// Even steps through the breadth-first order cover a component better than chance does.
		sources[k] = int32((2*k + 1) * n / (2 * len(sources)))
	}
	if n <= exactUpTo {
		t.note(sources, t.from(sources, sums))
		return sums
	}
	// Pivots that lie far apart share little work, so two processors halve the time.
	first, second := sources[:len(sources)/2], sources[len(sources)/2:]
	more, found := make([]int64, n), make(chan [batch]int64)
	go func() { found <- newSearch(t.part).from(second, more) }()
	t.note(first, t.from(first, sums))
	t.note(second, <-found)
	for i := range sums {
		sums[i] += more[i]
	}
	return sums
}

// measure takes at most a batch of nodes.
func (t *totals) measure(nodes []int32) {
	nodes = slices.DeleteFunc(nodes, func(i int32) bool { return t.measured[i] })
	if len(nodes) > 0 {
		t.note(nodes, t.from(nodes, nil))
	}
}

func (t *totals) note(nodes []int32, found [batch]int64) {
	for k, i := range nodes {
		t.measured[i], t.atLeast[i] = true, found[k]
		if found[k] < t.least {
			t.nearest, t.least = i, found[k]
		}
	}
}

// settle measures nodes until none is left that matters, a batch of close ones at a time. It tells
// noted of each batch. A node may stop mattering as its bound rises, but must not start to.
func (t *totals) settle(matters func(int32) bool, noted func([]int32)) {
	open := func(i int32) bool { return !t.measured[i] && matters(i) }
	// The far end comes first, since a badly placed node rules out many around it.
	for seed := int32(t.part.Len() - 1); seed >= 0; seed-- {
		if open(seed) {
			nodes := t.around(seed, open)
			t.measure(nodes)
			noted(nodes)
			t.raiseBounds(nodes)
		}
	}
}

// around returns a batch of the wanted nodes that are nearest to a seed.
func (t *totals) around(seed int32, wanted func(int32) bool) (nodes []int32) {
	seen, queue := make([]bool, t.part.Len()), t.reached[:1]
	seen[seed], queue[0] = true, seed
	for next := 0; next < len(queue) && len(nodes) < batch; next++ {
		if wanted(queue[next]) {
			nodes = append(nodes, queue[next])
		}
		for _, j := range t.part.Neighbours(queue[next]) {
			if !seen[j] {
				seen[j], queue = true, append(queue, j)
			}
		}
	}
	return nodes
}

// raiseBounds spreads what follows from some nodes' totals: one hop changes a total by less than
// the number of nodes. A bound that is not above the least total rules nothing out.
func (t *totals) raiseBounds(queue []int32) {
	for next := 0; next < len(queue); next++ {
		bound := t.atLeast[queue[next]] - int64(t.part.Len())
		if bound <= t.least {
			continue
		}
		for _, j := range t.part.Neighbours(queue[next]) {
			if t.atLeast[j] < bound {
				t.atLeast[j], queue = bound, append(queue, j)
			}
		}
	}
}
