// Package trial repeats a simulation over several seeds, and estimates its figures
// with confidence intervals. Packages compare and plan are built on it. Start at [Run].
package trial

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// MaxRuns bounds [Trial.Runs].
const MaxRuns = 1000

// A Trial is one server under one load, to be run once for each seed.
type Trial struct {
	Load     sim.Load
	Settings scheduling.Settings
	Seed     uint64 // of the first run; the others count up from it
	Runs     int

	// Progress, if set, is told how far the runs have come, from several goroutines.
	Progress func(of scheduling.Settings, done, total int64)
}

// Run runs a trial on all cores. observe is handed each simulator before it runs,
// and returns what reads it afterwards.
func Run[T any](ctx context.Context, t Trial, observe func(*sim.Simulator) func() T) ([]T, error) {
	const problem = "must be from 2 to 1,000, as an interval needs at least two"
	if err := scheduling.Require(2 <= t.Runs && t.Runs <= MaxRuns, "runs", problem); err != nil {
		return nil, err
	}
	const steps = 1000 // of progress in one run
	var done atomic.Int64
	results := make([]T, t.Runs)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for run := range results {
		group.Go(func() error {
			simulator, err := t.Load.Start(t.Settings, t.Seed+uint64(run))
			if err != nil {
				return err
			}
			read, reached := observe(simulator), int64(0)
			err = simulator.Run(ctx, t.Load.End(), func(now time.Duration) {
				step := int64(steps * min(1, float64(now)/float64(max(t.Load.Span, 1))))
				all := done.Add(step - reached)
				reached = step
				if t.Progress != nil {
					t.Progress(t.Settings, all, int64(steps*t.Runs))
				}
			})
			done.Add(steps - reached)
			results[run] = read()
			return err
		})
	}
	return results, group.Wait()
}
