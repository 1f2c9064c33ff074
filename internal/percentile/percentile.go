// Package percentile reads percentiles from a sketch by nearest rank.
package percentile

import "math"

// Sketch is a DDSketch, with or without exact sums.
type Sketch interface {
	GetCount() float64
	GetValueAtQuantile(q float64) (float64, error)
}

// Of returns the least value that the share q of all values do not exceed, or
// NaN if there are none. The sketch's own rank is rounded down, which leaves the
// slowest of three requests out of their 99th percentile.
func Of(s Sketch, q float64) float64 {
	n := s.GetCount()
	rank := max(math.Ceil(q*n-1e-9), 1)
	value, err := s.GetValueAtQuantile(min((rank-0.5)/max(n-1, 1), 1))
	if err != nil {
		return math.NaN()
	}
	return value
}
