package metrics

import (
	"math"

	"github.com/trustbench/trustbench/netsim/topology"
)

// mostPaths caps the count of shortest paths that a node passes on. Across a
// grid 500 nodes wide, the true count would overflow a float64.
const mostPaths = 1e290

// search is a breadth-first search of one component, reused from source to source.
type search struct {
	part      *topology.Part
	order     []int32   // nearest first
	hops      []int32   // from the source
	paths     []float64 // how many shortest paths arrive
	onward    []arc     // the links that lead one hop further, nearest first
	share     []float64
	saturated bool // some count passed mostPaths, so shares are approximate
}

type arc struct{ from, to int32 }

func newSearch(part *topology.Part) *search {
	n := part.Len()
	return &search{
		part: part, order: make([]int32, 0, n+1), onward: make([]arc, 0, part.Links()+1),
		hops: make([]int32, n), paths: make([]float64, n), share: make([]float64, n),
	}
}

// from finds the distances from source.
func (s *search) from(source int32) {
	const unreached = math.MaxInt32
	hops := s.hops
	for i := range hops {
		hops[i] = unreached
	}
	hops[source] = 0
	// Each neighbour is written down, and kept only if it counts. That beats a
	// branch on each, which the processor could not predict.
	order, onward, reached, arcs := s.order[:cap(s.order)], s.onward[:cap(s.onward)], 1, 0
	order[0] = source
	for next := 0; next < reached; next++ {
		i := order[next]
		further := hops[i] + 1
		for _, j := range s.part.Neighbours(i) {
			known := hops[j]
			hops[j], order[reached], onward[arcs] = min(known, further), j, arc{i, j}
			reached += oneIf(known > further)
			arcs += oneIf(known >= further)
		}
	}
	s.order, s.onward = order[:reached], onward[:arcs]
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (s *search) meanHops() float64 {
	sum := 0
	for _, hops := range s.hops {
		sum += int(hops)
	}
	return float64(sum) / float64(max(1, len(s.hops)-1))
}

// dependencies returns each node's part in the shortest paths from the source,
// by Brandes's method. A path credits a node by how far along it the node lies,
// as Geisberger, Sanders and Schultes propose. The two directions of a path then
// add up to one, and a sample does not flatter the neighbours of its sources.
func (s *search) dependencies() []float64 {
	clear(s.paths)
	clear(s.share)
	s.paths[s.order[0]] = 1
	passed := func(i int32) float64 {
		if s.paths[i] > mostPaths {
			s.saturated = true
			return mostPaths
		}
		return s.paths[i]
	}
	for _, a := range s.onward {
		s.paths[a.to] += passed(a.from)
	}
	for k := len(s.onward) - 1; k >= 0; k-- {
		a := s.onward[k]
		s.share[a.from] += passed(a.from) / s.paths[a.to] * (1/float64(s.hops[a.to]) + s.share[a.to])
	}
	for i, hops := range s.hops {
		s.share[i] *= float64(hops)
	}
	return s.share
}
