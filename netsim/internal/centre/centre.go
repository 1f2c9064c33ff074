// Package centre makes the officer's choice: the node of a component with the best mix of
// trust, resources and few hops to the others. Start at [NewMap], or at [NewReferee], which
// makes the same choice from a whole network in order to check an election.
package centre

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

// exactUpTo is the largest component whose centre is not found by sampling.
const exactUpTo = 10_000

// guidePivots are enough to start an exact search near the centre.
const guidePivots = 8

// Map is one component, with what has been measured of it. It is safe for concurrent use.
type Map struct {
	mu sync.Mutex
	totals
	estimates []int64 // in step with each node's total of hops
}

// NewMap finds the best-placed node of a component.
func NewMap(part *topology.Part) *Map {
	m := &Map{totals: newTotals(part)}
	if m.Sampled() || part.Len() <= batch {
		m.estimates = m.estimate(batch)
	} else {
		m.estimates = m.estimate(guidePivots)
	}
	m.findLeast()
	return m
}

// Reduced returns the map of what is left of m's component when some nodes and links are gone. That
// brings no two nodes nearer, so m's totals rule most nodes out. The first call measures them all.
func (m *Map) Reduced(part *topology.Part) *Map {
	if m.Sampled() || m.part.Len()-part.Len() > batch {
		return NewMap(part)
	}
	places := make([]int32, slices.Max(m.part.Nodes)+1) // in part, from 1
	for place, id := range part.Nodes {
		places[id] = int32(place) + 1
	}
	var gone []int32
	for i, id := range m.part.Nodes {
		if places[id] == 0 {
			gone = append(gone, int32(i))
		}
	}
	reduced, toGone := &Map{totals: newTotals(part)}, make([]int64, m.part.Len())
	m.mu.Lock()
	m.settle(func(int32) bool { return true }, func([]int32) {})
	m.from(gone, toGone)
	for i, id := range m.part.Nodes {
		if places[id] != 0 {
			reduced.atLeast[places[id]-1] = m.atLeast[i] - toGone[i]
		}
	}
	m.mu.Unlock()
	reduced.estimates = slices.Clone(reduced.atLeast)
	reduced.findLeast()
	return reduced
}

func (m *Map) findLeast() {
	m.measure(m.top(func(i int32) (int64, bool) { return -m.estimates[i], true }))
	if !m.Sampled() {
		m.settle(func(i int32) bool { return m.atLeast[i] < m.least }, func([]int32) {})
		return
	}
	// The pivots may all lean one way, so look around the best until none is better.
	for from := int32(-1); from != m.nearest; {
		from = m.nearest
		m.measure(m.around(from, func(int32) bool { return true }))
	}
}

// Sampled says that only the likeliest nodes are measured, so that a better one may exist.
func (m *Map) Sampled() bool { return m.part.Len() > exactUpTo }

// BestPlaced returns a node with the least mean hops to the others, and that mean.
func (m *Map) BestPlaced() (election.NodeID, float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.part.Nodes[m.nearest], float64(m.least) / float64(max(1, m.part.Len()-1))
}

// top returns a batch of the nodes with the highest values, among those that have one.
func (m *Map) top(value func(int32) (int64, bool)) []int32 {
	nodes, values := make([]int32, 0, batch+1), make([]int64, 0, batch+1)
	for i := range int32(m.part.Len()) {
		v, ok := value(i)
		if !ok || len(values) == batch && v <= values[batch-1] {
			continue
		}
		place, _ := slices.BinarySearchFunc(values, v, func(held, v int64) int { return cmp.Compare(v, held) })
		nodes, values = slices.Insert(nodes, place, i), slices.Insert(values, place, v)
		nodes, values = nodes[:min(len(nodes), batch)], values[:min(len(values), batch)]
	}
	return nodes
}

// Rating is what the officer knows of a node besides its place.
type Rating struct {
	Trust, Resources float64
	Eligible         bool
}

// Best returns the nodes with the highest score, among those that have
// enough links and that rate says have a claim. The vote's ranks decide among them.
func (m *Map) Best(s election.Settings, rate func(election.NodeID) (Rating, bool)) (tied []election.NodeID) {
	m.mu.Lock()
	defer m.mu.Unlock()
	score := func(i int32, least, total int64) (int64, bool) {
		if m.part.Degree(i) <= s.Tolerate {
			return 0, false
		}
		r, claims := rate(m.part.Nodes[i])
		closeness := float64(least) / float64(max(total, least))
		return s.Weights.HandOverScore(r.Trust, r.Resources, closeness, r.Eligible), claims
	}
	atMost := func(i int32) (int64, bool) { return score(i, m.least, m.atLeast[i]) }
	leastEstimate := slices.Min(m.estimates)
	m.measure(m.top(func(i int32) (int64, bool) { return score(i, leastEstimate, m.estimates[i]) }))

	best := int64(math.MinInt64)
	consider := func(i int32) {
		switch value, ok := atMost(i); {
		case ok && value > best:
			tied, best = append(tied[:0], m.part.Nodes[i]), value
		case ok && value == best:
			tied = append(tied, m.part.Nodes[i])
		}
	}
	for i, measured := range m.measured {
		if measured {
			consider(int32(i))
		}
	}
	if !m.Sampled() {
		mayWin := func(i int32) bool {
			value, ok := atMost(i)
			return ok && value >= best
		}
		m.settle(mayWin, func(nodes []int32) {
			for _, i := range nodes {
				consider(i)
			}
		})
	}
	return tied
}
