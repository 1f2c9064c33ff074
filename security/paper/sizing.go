package paper

import "time"

// The paper's figures for choosing a window.
const (
	// TransitTime is the lower bound: a request must be able to arrive in time.
	TransitTime = 1200 * time.Millisecond
	// RecommendedWindow is the paper's choice between the bounds.
	RecommendedWindow = 10 * time.Second
	// KeyBytes is the size of a key in Redis, as the paper reckons it.
	KeyBytes = 128
)

// Sizing describes a cache and its load. Every field must be above 0.
type Sizing struct {
	Memory   float64 // bytes in all
	KeyBytes float64
	Rate     float64 // requests a second
}

// LongestWindow is the upper bound, in seconds: the window whose keys just fill the memory.
func (s Sizing) LongestWindow() float64 { return s.Memory / (s.KeyBytes * s.Rate) }

// MemoryFor returns the bytes that the keys of a window of so many seconds take.
func (s Sizing) MemoryFor(seconds float64) float64 {
	return s.KeyBytes * s.Rate * seconds
}
