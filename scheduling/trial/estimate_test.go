package trial

import (
	"math"
	"testing"
)

// Tables of Student's t have 2.776 for 4 degrees of freedom.
func TestEstimateIsStudentsInterval(t *testing.T) {
	e := Mean([]float64{1, 2, math.NaN(), 3, 4, 5}, math.Inf(1), func(v float64) float64 { return v })
	if margin := 2.776 * math.Sqrt(2.5/5); e.Mean != 3 || math.Abs(e.High-3-margin) > 1e-3 || math.Abs(3-e.Low-margin) > 1e-3 {
		t.Errorf("got %+v, want 3 ± %v", e, margin)
	}
}
