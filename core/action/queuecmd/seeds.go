package queuecmd

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// SeedFlags are the flags of an answer that rests on several runs.
type SeedFlags struct {
	Runs int `default:"5" help:"Runs behind each figure, with seeds counted up from --seed."`
	QueueFlags
}

// A trial is one server under one load, to be run once for each seed.
type trial struct {
	what     string // for the progress bar
	load     Load
	settings scheduling.Settings
}

// overSeeds runs a trial for each seed, on all cores. observe is handed each
// simulator before it runs, and returns what reads it afterwards.
func overSeeds[T any](ctx context.Context, env *action.Env, f SeedFlags, t trial, observe func(*sim.Simulator) func() T) ([]T, error) {
	if f.Runs < 2 || f.Runs > 1000 {
		return nil, errors.New("--runs must be from 2 to 1,000, as an interval needs at least two")
	}
	const steps = 1000 // of progress in one run
	var done atomic.Int64
	results := make([]T, f.Runs)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for run := range results {
		group.Go(func() error {
			simulator, err := t.load.start(t.settings, f.Seed+uint64(run))
			if err != nil {
				return err
			}
			read, reached := observe(simulator), int64(0)
			err = simulator.Run(ctx, t.load.end(), func(now time.Duration) {
				step := int64(steps * min(1, float64(now)/float64(max(t.load.Span, 1))))
				env.Progress(t.what, done.Add(step-reached), int64(steps*f.Runs))
				reached = step
			})
			done.Add(steps - reached)
			results[run] = read()
			return err
		})
	}
	return results, group.Wait()
}
