package trial

import (
	"math"

	"github.com/DataDog/sketches-go/ddsketch"

	"github.com/trustbench/trustbench/internal/percentile"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// AllClasses stands for a class where a figure is wanted of all together.
const AllClasses = -1

// CallWaits are how long the calls that succeeded had waited, in milliseconds: from the first
// attempt to the start of the service that answered. The zero value has none.
type CallWaits struct {
	classes []*histogram // nil until a call of the class succeeds
}

// A histogram fails only on a bad accuracy or a value that is not finite, and neither reaches it.
type histogram = ddsketch.DDSketchWithExactSummaryStatistics

func newHistogram() *histogram {
	const accuracy = 0.001
	h, _ := ddsketch.NewDefaultDDSketchWithExactSummaryStatistics(accuracy)
	return h
}

// WatchCalls keeps the waits of a simulator that has yet to run.
func WatchCalls(s *sim.Simulator) *CallWaits {
	w := &CallWaits{make([]*histogram, len(s.Classes()))}
	s.Succeeded = func(r sim.Request) {
		if w.classes[r.Class] == nil {
			w.classes[r.Class] = newHistogram()
		}
		_ = w.classes[r.Class].Add(scheduling.Milliseconds(r.Value.Delay + s.Now() - r.Arrived))
	}
	return w
}

func (w *CallWaits) of(class int) *histogram {
	sum := newHistogram()
	for i, own := range w.classes {
		if own != nil && (class == AllClasses || class == i) {
			_ = sum.MergeWith(own)
		}
	}
	return sum
}

// Mean returns a class's mean wait, or NaN if none of its calls succeeded.
func (w *CallWaits) Mean(class int) float64 {
	h := w.of(class)
	return h.GetSum() / h.GetCount()
}

// Quantile is like Mean, for a quantile from 0 to 1. It is within 0.1%.
func (w *CallWaits) Quantile(class int, quantile float64) float64 {
	return percentile.Of(w.of(class), quantile)
}

// Summary returns a class's usual figures, which are 0 if none of its calls succeeded.
func (w *CallWaits) Summary(class int) scheduling.Waits {
	mean := w.Mean(class)
	if math.IsNaN(mean) {
		return scheduling.Waits{}
	}
	return scheduling.Waits{Mean: mean, P50: w.Quantile(class, 0.5), P99: w.Quantile(class, 0.99)}
}
