package metrics

import (
	"testing"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

func TestAPercentileLiesWithinItsBucket(t *testing.T) {
	h := Histogram{Count: 100, Seconds: 3, Buckets: []Bucket{{10 * time.Millisecond, 20}, {50 * time.Millisecond, 80}, {time.Second, 90}}}
	if got, want := h.waits(), (scheduling.Waits{Mean: 30, P50: 30, P99: 1000}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
