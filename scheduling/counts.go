package scheduling

import (
	"time"

	"github.com/DataDog/sketches-go/ddsketch"

	"github.com/trustbench/trustbench/internal/percentile"
)

// A Fate is the way in which a request left a queue.
type Fate string

// Every request meets exactly one of these. All but the first count as dropped.
const (
	Served    Fate = "served"    // it got its turn
	TimedOut  Fate = "timed out" // it waited more than the timeout
	Rejected  Fate = "rejected"  // the queue was full
	Cancelled Fate = "cancelled" // its sender gave it up
)

// Counts says what became of the requests of one class. Each request that
// arrived is in exactly one of the other counts.
type Counts struct {
	Arrived   int `json:"arrived"`
	Served    int `json:"served"`
	TimedOut  int `json:"timed_out"`
	Rejected  int `json:"rejected"`
	Cancelled int `json:"cancelled,omitempty"`
	Left      int `json:"left"` // still waiting
}

// Plus returns the counts of two classes together.
func (c Counts) Plus(d Counts) Counts {
	return Counts{
		Arrived: c.Arrived + d.Arrived, Served: c.Served + d.Served, TimedOut: c.TimedOut + d.TimedOut,
		Rejected: c.Rejected + d.Rejected, Cancelled: c.Cancelled + d.Cancelled, Left: c.Left + d.Left,
	}
}

// ServedShare returns the part of those that arrived that were served, or 0 if none did.
func (c Counts) ServedShare() float64 { return float64(c.Served) / float64(max(c.Arrived, 1)) }

// Dropped returns how many have left unserved.
func (c Counts) Dropped() int { return c.TimedOut + c.Rejected + c.Cancelled }

// Waits says how long served requests had waited, in milliseconds. The mean is
// exact, and a percentile is within 0.1%. All are 0 until a request is served.
type Waits struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P99  float64 `json:"p99"`
}

const percentileAccuracy = 0.001

// A WaitHistogram sums up waits, in milliseconds. Its size follows their range, not their number.
// Reading it changes it too, so it is not safe for concurrent use.
type WaitHistogram struct {
	// It fails only on a bad or unlike accuracy, or a value that is not finite, and none of these reaches it.
	sketch *ddsketch.DDSketchWithExactSummaryStatistics
	// pending are not in the sketch yet. The sketches of many classes do not all fit
	// the processor's cache, so each is reached once for many waits.
	pending []time.Duration
}

// NewWaitHistogram returns an empty one.
func NewWaitHistogram() *WaitHistogram {
	sketch, _ := ddsketch.NewDefaultDDSketchWithExactSummaryStatistics(percentileAccuracy)
	return &WaitHistogram{sketch: sketch}
}

// Add counts one wait.
func (h *WaitHistogram) Add(wait time.Duration) {
	const batch = 512
	if h.pending = append(h.pending, wait); len(h.pending) == batch {
		h.whole()
	}
}

// whole returns the sketch, with every wait in it.
func (h *WaitHistogram) whole() *ddsketch.DDSketchWithExactSummaryStatistics {
	for _, wait := range h.pending {
		_ = h.sketch.Add(Milliseconds(wait))
	}
	h.pending = h.pending[:0]
	return h.sketch
}

// Merge counts the waits of another too.
func (h *WaitHistogram) Merge(other *WaitHistogram) { _ = h.whole().MergeWith(other.whole()) }

// Mean is exact, or NaN if there are no waits.
func (h *WaitHistogram) Mean() float64 { return h.whole().GetSum() / h.whole().GetCount() }

// Quantile takes a share from 0 to 1. It is within 0.1%, or NaN if there are no waits.
func (h *WaitHistogram) Quantile(share float64) float64 { return percentile.Of(h.whole(), share) }

// Summary returns the usual figures.
func (h *WaitHistogram) Summary() Waits {
	if h.whole().IsEmpty() {
		return Waits{}
	}
	return Waits{Mean: h.Mean(), P50: h.Quantile(0.5), P99: h.Quantile(0.99)}
}
