package metrics

import (
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
)

// Live returns the queue as its scheduler would tell it, but for single requests. The
// levels are already weighted, and the percentiles are only as fine as the histograms.
func (s *Snapshot) Live() live.Snapshot {
	now := live.Snapshot{Busy: s.Running, Overloaded: s.Overloaded, Config: live.Config{
		Workers: s.Workers,
		Config: scheduling.Config{
			Policy: s.Policy, Capacity: s.Capacity, Timeout: s.Timeout, Weights: scheduling.Weights{Content: 1},
		},
	}}
	for _, c := range s.Classes {
		if c.Counts.Arrived > 0 {
			now.Classes = append(now.Classes, live.ClassState{
				Class:  scheduling.Class{Name: c.Name, Content: c.Level},
				Counts: c.Counts, Waits: s.Waits[c.Name].waits(),
			})
		}
	}
	return now
}

func (h Histogram) waits() scheduling.Waits {
	if h.Count == 0 {
		return scheduling.Waits{}
	}
	return scheduling.Waits{Mean: 1000 * h.Seconds / float64(h.Count), P50: h.percentile(0.5), P99: h.percentile(0.99)}
}

// percentile is in milliseconds. Like Prometheus, it spreads each bucket's durations
// evenly over it, and gives the last bound for those beyond.
func (h Histogram) percentile(share float64) float64 {
	rank, below := share*float64(h.Count), Bucket{}
	for _, b := range h.Buckets {
		if float64(b.Count) >= rank {
			within := (rank - float64(below.Count)) / float64(b.Count-below.Count)
			return scheduling.Milliseconds(below.UpTo) + within*scheduling.Milliseconds(b.UpTo-below.UpTo)
		}
		below = b
	}
	return scheduling.Milliseconds(below.UpTo)
}
