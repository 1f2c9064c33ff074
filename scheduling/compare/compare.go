// Package compare runs every policy on the same arrivals and service times, and ranks
// them as far as the confidence intervals allow. Start at [Policies], then see [Rank].
package compare

import (
	"context"
	"math"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// A Result is how the classes fared under one policy.
type Result struct {
	Classes map[string]Figures `json:"classes"`
	Overall Figures            `json:"overall"`
}

// Figures say how one class fared over the seeds. A figure that fewer than
// two runs have, such as the wait of a class that is never served, is nil.
type Figures struct {
	Arrived     int             `json:"arrived"` // in all runs together
	ServedShare *trial.Estimate `json:"served_share"`
	Wait        struct {
		Mean *trial.Estimate `json:"mean"`
		P50  *trial.Estimate `json:"p50"`
		P99  *trial.Estimate `json:"p99"`
	} `json:"wait_ms"`
}

// A sample is one class in one run.
type sample struct {
	counts scheduling.Counts
	waits  scheduling.Waits
}

// Policies runs the trial under each policy, in place of that of its settings.
func Policies(ctx context.Context, t trial.Trial) (map[scheduling.Policy]Result, error) {
	classes, results := t.Load.Classes, map[scheduling.Policy]Result{}
	observe := func(s *sim.Simulator) func() []sample {
		return func() (samples []sample) { // one for each class, and then one for all together
			for class := range classes {
				samples = append(samples, sample{s.Counts(class), s.Waits(class)})
			}
			counts, waits := s.Overall()
			return append(samples, sample{counts, waits})
		}
	}
	for _, policy := range scheduling.Policies() {
		t.Settings.Policy = policy
		runs, err := trial.Run(ctx, t, observe)
		if err != nil {
			return nil, err
		}
		result := Result{Classes: map[string]Figures{}, Overall: figuresOf(runs, len(classes))}
		for class, named := range classes {
			result.Classes[named.Name] = figuresOf(runs, class)
		}
		results[policy] = result
	}
	return results, nil
}

func figuresOf(runs [][]sample, class int) Figures {
	var f Figures
	var arrived []scheduling.Counts
	var served []scheduling.Waits
	for _, run := range runs {
		s := run[class]
		f.Arrived += s.counts.Arrived
		if s.counts.Arrived > 0 {
			arrived = append(arrived, s.counts)
		}
		if s.counts.Served > 0 {
			served = append(served, s.waits)
		}
	}
	f.ServedShare = trial.Mean(arrived, 1, scheduling.Counts.ServedShare)
	f.Wait.Mean = trial.Mean(served, math.Inf(1), func(w scheduling.Waits) float64 { return w.Mean })
	f.Wait.P50 = trial.Mean(served, math.Inf(1), func(w scheduling.Waits) float64 { return w.P50 })
	f.Wait.P99 = trial.Mean(served, math.Inf(1), func(w scheduling.Waits) float64 { return w.P99 })
	return f
}
