package queuecmd

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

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

// An Estimate is a mean over seeds, with its 95% confidence interval.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// estimate returns Student's interval for a figure that lies from 0 to most.
// NaN stands for a run without the figure; with fewer than two left, it returns nil.
func estimate[T any](runs []T, most float64, figure func(T) float64) *Estimate {
	values := make([]float64, len(runs))
	for i, run := range runs {
		values[i] = figure(run)
	}
	if values = slices.DeleteFunc(values, math.IsNaN); len(values) < 2 {
		return nil
	}
	if slices.Min(values) == slices.Max(values) {
		return &Estimate{values[0], values[0], values[0]} // without the rounding error of a sum
	}
	n := float64(len(values))
	mean, deviation := stat.MeanStdDev(values, nil)
	margin := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * stat.StdErr(deviation, n)
	return &Estimate{Mean: mean, Low: max(0, mean-margin), High: min(most, mean+margin)}
}

// text writes "mean (low to high)", or less where that says the same.
func (e *Estimate) text(format func(float64) string) string {
	switch {
	case e == nil:
		return "-"
	case format(e.Low) == format(e.High):
		return format(e.Mean)
	}
	return fmt.Sprintf("%s (%s to %s)", format(e.Mean), format(e.Low), format(e.High))
}

func intervalNote(runs int) string {
	return fmt.Sprintf("Each figure is the mean of %s, with its 95%% confidence interval in brackets.", action.Count(runs, "seed"))
}
