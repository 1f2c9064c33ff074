package paper

import "math"

// Bounds are the limits that a cache puts on the window, in seconds.
type Bounds struct {
	Shortest float64 // the time in transit
	Longest  float64 // in whole seconds, as in the paper, from the recommended window up
	// Recommended is the paper's window, or the longest in whole seconds that
	// fits. It is 0 if no window lies between the bounds.
	Recommended float64
}

// Bounds works out which windows the cache can afford.
func (s Sizing) Bounds() Bounds {
	longest := s.LongestWindow()
	b := Bounds{Shortest: TransitTime.Seconds(), Longest: math.Round(longest), Recommended: RecommendedWindow.Seconds()}
	if longest < b.Recommended {
		b.Longest = math.Floor(longest*1000) / 1000
		b.Recommended = max(math.Floor(longest), b.Shortest)
	}
	if longest < b.Shortest {
		b.Recommended = 0
	}
	return b
}
