package generate

import (
	"math"
	"sort"

	"github.com/trustbench/trustbench/netsim/topology"
)

// radio scatters points on a square that gives each about the same room
// whatever their number.
func (s *generator) radio() {
	side := int(spacing * math.Sqrt(float64(s.size)))
	points := make([]topology.Point, s.size)
	for i := range points {
		points[i] = topology.Point{X: float64(s.random.IntN(side)), Y: float64(s.random.IntN(side))}
		s.add(s.member().At(points[i]))
	}
	wanted := s.degree / float64(s.size-1)
	radius := sort.Search(2*side, func(r int) bool { return chanceWithin((float64(r)+0.5)/float64(side)) >= wanted })
	pairs, err := topology.WithinRadius(points, topology.Length{Value: float64(radius)})
	if err != nil {
		s.err = err
		return
	}
	for a, b := range pairs {
		s.link(int(a), int(b))
	}
}

// chanceWithin is the chance that two random points of the unit square are at
// most r apart. It is less than πr², because part of the disc may lie outside.
func chanceWithin(r float64) float64 {
	r2 := r * r
	switch {
	case r2 <= 1:
		return math.Pi*r2 - 8*r*r2/3 + r2*r2/2
	case r2 < 2:
		return 1.0/3 + (math.Pi-2-4*math.Acos(1/r))*r2 - r2*r2/2 + 4*(2*r2+1)*math.Sqrt(r2-1)/3
	}
	return 1
}
