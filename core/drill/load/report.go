package load

import (
	"fmt"
	"sync"
	"time"

	"github.com/DataDog/sketches-go/ddsketch"

	"github.com/trustbench/trustbench/internal/percentile"
)

// Report is what a run measured.
type Report struct {
	Requests   int         `json:"requests"` // that were answered, with any status
	ElapsedS   float64     `json:"elapsed_s"`
	Rate       float64     `json:"rate"` // answers a second
	Latency    Latency     `json:"latency_ms"`
	Statuses   map[int]int `json:"statuses"`
	Errors     int         `json:"errors"` // attempts that got no full answer
	FirstError string      `json:"first_error,omitempty"`
}

// Latency is the time from sending a request to the end of its answer, in
// milliseconds. The mean and the maximum are exact, and a percentile is within 0.1%.
type Latency struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P90  float64 `json:"p90"`
	P99  float64 `json:"p99"`
	Max  float64 `json:"max"`
}

const percentileAccuracy = 0.001

// tally counts answers in memory that follows the range of their latencies, not
// their number. The sketch fails only on a bad accuracy, a value that is not
// finite, or a question about nothing, and none of these reaches it.
type tally struct {
	mu         sync.Mutex
	latencies  *ddsketch.DDSketchWithExactSummaryStatistics
	statuses   map[int]int
	errors     int
	firstError error
}

func newTally() *tally {
	sketch, _ := ddsketch.NewDefaultDDSketchWithExactSummaryStatistics(percentileAccuracy)
	return &tally{latencies: sketch, statuses: make(map[int]int)}
}

func (t *tally) add(status int, latency time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.statuses[status]++
	_ = t.latencies.Add(latency.Seconds() * 1000)
}

func (t *tally) fail(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.errors++; t.errors == 1 {
		t.firstError = err
	}
}

func (t *tally) report(elapsed time.Duration) (*Report, error) {
	if t.latencies.IsEmpty() {
		return nil, fmt.Errorf("no request was answered: %w", t.firstError)
	}
	answers := t.latencies.GetCount()
	p := func(q float64) float64 { return percentile.Of(t.latencies, q) }
	slowest, _ := t.latencies.GetMaxValue()
	report := &Report{
		Requests: int(answers), ElapsedS: elapsed.Seconds(), Rate: answers / elapsed.Seconds(),
		Latency:  Latency{Mean: t.latencies.GetSum() / answers, P50: p(0.5), P90: p(0.9), P99: p(0.99), Max: slowest},
		Statuses: t.statuses, Errors: t.errors,
	}
	if t.firstError != nil {
		report.FirstError = t.firstError.Error()
	}
	return report, nil
}
