package metrics

import "github.com/trustbench/trustbench/netsim/topology"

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
		part: part, order: make([]int32, 0, n), onward: make([]arc, 0, part.Links()),
		hops: make([]int32, n), paths: make([]float64, n), share: make([]float64, n),
	}
}

// from finds the distances from source.
func (s *search) from(source int32) {
	const unreached = -1
	hops := s.hops
	for i := range hops {
		hops[i] = unreached
	}
	hops[source] = 0
	order, onward := s.order[:1], s.onward[:0]
	order[0] = source
	for next := 0; next < len(order); next++ {
		i := order[next]
		further := hops[i] + 1
		for _, j := range s.part.Neighbours(i) {
			if hops[j] == unreached {
				hops[j], order = further, append(order, j)
			}
			if hops[j] == further {
				onward = append(onward, arc{i, j})
			}
		}
	}
	s.order, s.onward = order, onward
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
