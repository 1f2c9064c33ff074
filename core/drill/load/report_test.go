package load

import (
	"math"
	"net/http"
	"testing"
	"time"
)

func TestPercentilesOfAKnownSeries(t *testing.T) {
	counts := newTally()
	for i := 1; i <= 100_000; i++ {
		counts.add(http.StatusOK, time.Duration(i)*time.Microsecond)
	}
	report, err := counts.report(4 * time.Second)
	if err != nil {
		t.Fatal(err)
	}
	got := report.Latency
	for want, got := range map[float64]float64{
		25_000: report.Rate, 50.0005: got.Mean, 50: got.P50, 90: got.P90, 99: got.P99, 100: got.Max,
	} {
		if math.Abs(got-want) > want*0.0011 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if n := testing.AllocsPerRun(1000, func() { counts.add(http.StatusOK, time.Millisecond) }); n != 0 {
		t.Errorf("counting an answer allocates %v times", n)
	}
}
