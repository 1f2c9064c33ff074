// Package compare runs every policy on the same arrivals and service times, and ranks
// them as far as the confidence intervals allow. Start at [Policies], then see [Rank].
package compare

import (
	"cmp"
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
	Wait        Waits           `json:"wait_ms"`
	sim.Calls                   // in all runs together

	// Those above the calls are of attempts. These are nil unless clients retry or give up.
	SucceededShare *trial.Estimate `json:"succeeded_share,omitempty"` // of the calls
	WastedShare    *trial.Estimate `json:"wasted_share,omitempty"`    // of the attempts that were served
	CallWait       *Waits          `json:"call_wait_ms,omitempty"`    // of those that succeeded, from the first attempt
}

// Waits are in milliseconds, up to the start of service.
type Waits struct {
	Mean *trial.Estimate `json:"mean"`
	P50  *trial.Estimate `json:"p50"`
	P99  *trial.Estimate `json:"p99"`
}

// Share returns the part of the calls that got an answer in time. Unless clients retry
// or give up, that is the share served.
func (f Figures) Share() *trial.Estimate {
	if f.CallWait != nil {
		return f.SucceededShare
	}
	return f.ServedShare
}

// Waits returns how long the calls of [Figures.Share] waited.
func (f Figures) Waits() Waits { return *cmp.Or(f.CallWait, &f.Wait) }

// A sample is one class in one run.
type sample struct {
	counts    scheduling.Counts
	waits     scheduling.Waits
	calls     sim.Calls
	callWaits scheduling.Waits
}

// Policies runs the trial under each policy, in place of that of its settings.
func Policies(ctx context.Context, t trial.Trial) (map[scheduling.Policy]Result, error) {
	classes, results := t.Load.Classes, map[scheduling.Policy]Result{}
	byCalls := t.Load.Clients.React()
	observe := func(s *sim.Simulator) func() []sample {
		var callWaits trial.CallWaits
		if byCalls {
			callWaits = trial.WatchCalls(s)
		}
		return func() (samples []sample) { // one for each class, and then one for all together
			for class := range classes {
				samples = append(samples,
					sample{s.Counts(class), s.Waits(class), s.Calls(class), callWaits.Of(class).Summary()})
			}
			counts, waits := s.Overall()
			return append(samples, sample{counts, waits, s.OverallCalls(), callWaits.Of(trial.AllClasses).Summary()})
		}
	}
	for _, policy := range scheduling.Policies() {
		t.Settings.Policy = policy
		runs, err := trial.Run(ctx, t, observe)
		if err != nil {
			return nil, err
		}
		result := Result{Classes: map[string]Figures{}, Overall: figuresOf(runs, len(classes), byCalls)}
		for class, named := range classes {
			result.Classes[named.Name] = figuresOf(runs, class, byCalls)
		}
		results[policy] = result
	}
	return results, nil
}

func figuresOf(runs [][]sample, class int, byCalls bool) Figures {
	var f Figures
	var arrived, served []sample
	var waits, callWaits []scheduling.Waits
	for _, run := range runs {
		s := run[class]
		f.Arrived += s.counts.Arrived
		f.Calls = s.calls.Plus(f.Calls)
		if s.counts.Arrived > 0 {
			arrived = append(arrived, s)
		}
		if s.counts.Served > 0 {
			served, waits = append(served, s), append(waits, s.waits)
		}
		if s.calls.Succeeded > 0 {
			callWaits = append(callWaits, s.callWaits)
		}
	}
	f.ServedShare = trial.Mean(arrived, 1, func(s sample) float64 { return s.counts.ServedShare() })
	f.Wait = waitsOf(waits)
	if byCalls {
		f.SucceededShare = trial.Mean(arrived, 1, func(s sample) float64 { return s.calls.SucceededShare() })
		f.WastedShare = trial.Mean(served, 1, func(s sample) float64 {
			return float64(s.calls.Wasted) / float64(s.counts.Served)
		})
		f.CallWait = new(waitsOf(callWaits))
	}
	return f
}

func waitsOf(runs []scheduling.Waits) Waits {
	return Waits{
		Mean: trial.Mean(runs, math.Inf(1), func(w scheduling.Waits) float64 { return w.Mean }),
		P50:  trial.Mean(runs, math.Inf(1), func(w scheduling.Waits) float64 { return w.P50 }),
		P99:  trial.Mean(runs, math.Inf(1), func(w scheduling.Waits) float64 { return w.P99 }),
	}
}
