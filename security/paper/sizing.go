package paper

import (
	"math"
	"time"
)

// The paper's figures for choosing a window.
const (
	// transitTime is the lower bound: a request must be able to arrive in time.
	transitTime = 1200 * time.Millisecond
	// recommendedWindow is the paper's choice between the bounds.
	recommendedWindow = 10 * time.Second
	// KeyBytes is the size of a key in Redis, as the paper reckons it.
	KeyBytes = 128
)

// Sizing describes a cache and its load. Every field must be above 0.
type Sizing struct {
	Memory   float64 // bytes in all
	KeyBytes float64
	Rate     float64 // requests a second
}

// MemoryFor returns the bytes that the keys of a window of so many seconds take.
func (s Sizing) MemoryFor(seconds float64) float64 {
	return s.KeyBytes * s.Rate * seconds
}

// Bounds are the limits that a cache puts on the window, in seconds.
type Bounds struct {
	Shortest float64 // the time in transit
	Longest  float64 // rounded as in the paper from 100 up, and else rounded down
	// Recommended is the paper's window, or the longest in whole seconds that
	// fits. It is 0 if no window lies between the bounds.
	Recommended float64
}

// Bounds works out which windows the cache can afford.
func (s Sizing) Bounds() Bounds {
	longest := s.Memory / (s.KeyBytes * s.Rate) // the window whose keys just fill the memory
	b := Bounds{Shortest: transitTime.Seconds(), Longest: math.Round(longest), Recommended: recommendedWindow.Seconds()}
	if longest < 100 { // where half a second too long would be felt
		b.Longest = math.Floor(longest)
	}
	if longest < b.Recommended {
		b.Longest = math.Floor(longest*1000) / 1000
		b.Recommended = max(math.Floor(longest), b.Shortest)
	}
	if longest < b.Shortest {
		b.Recommended = 0
	}
	return b
}
