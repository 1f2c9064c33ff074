// Package plan finds the fewest workers that meet a [Goal] on a load. Start at [Workers].
package plan

import (
	"context"
	"errors"
	"slices"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// A Result says how many workers a goal takes.
type Result struct {
	Workers *int  // nil if no count that was allowed meets the goal
	Goal    Goal  // with the share served that a wait implies
	Rows    []Row // fewest workers first
}

// A Row is one count of workers that was tried.
type Row struct {
	Workers     int                        `json:"workers"`
	Meets       bool                       `json:"meets"`        // every mean meets the goal
	Sure        bool                       `json:"sure"`         // and so does all of every interval
	Figures     map[string]*trial.Estimate `json:"figures"`      // by the targets' names; waits are in milliseconds
	ServedShare *trial.Estimate            `json:"served_share"` // of all requests, or of all calls
}

// Workers runs the trial with up to most workers, in place of those of its settings,
// from the least count that its reserves allow. Where clients retry or give up, the goal is for their calls.
func Workers(ctx context.Context, t trial.Trial, goal Goal, most int) (Result, error) {
	reserved := t.Settings.Reserved()
	switch {
	case most < 1 || most > scheduling.MaxWorkers:
		return Result{}, &scheduling.SettingError{Setting: "max-workers", Problem: "must be from 1 to 1,000,000"}
	case most <= reserved:
		return Result{}, &scheduling.SettingError{Setting: "max-workers", Problem: "must be more than the reserves"}
	case len(goal.targets) == 0:
		return Result{}, &scheduling.SettingError{Setting: "goal", Problem: "must not be empty"}
	}
	if err := goal.Check(t.Load.Classes); err != nil {
		return Result{}, err
	}
	t.Load.Whole = true // or those still waiting at the end would count against any number of workers
	result := Result{Goal: goal.withLossLimits()}
	var err error
	result.Workers, err = leastAbove(reserved, most, func(workers int) (bool, error) {
		t.Settings.Workers = workers
		row, err := try(ctx, t, result.Goal)
		result.Rows = append(result.Rows, row)
		return row.Meets, err
	})
	slices.SortFunc(result.Rows, func(a, b Row) int { return a.Workers - b.Workers })
	return result, err
}

// leastAbove is [least] for counts above floor.
func leastAbove(floor, most int, enough func(int) (bool, error)) (*int, error) {
	more, err := least(most-floor, func(more int) (bool, error) { return enough(floor + more) })
	if more == nil {
		return nil, err
	}
	return new(floor + *more), nil
}

// least returns the least count up to most that is enough, or nil. It doubles
// and then halves, so a count it returns was tried, and so was the one below.
func least(most int, enough func(int) (bool, error)) (*int, error) {
	tooFew, ample := 0, most+1
	for ample-tooFew > 1 {
		count := (tooFew + ample) / 2
		if ample > most {
			count = min(max(1, 2*tooFew), most)
		}
		switch ok, err := enough(count); {
		case err != nil:
			return nil, err
		case ok:
			ample = count
		default:
			tooFew = count
		}
	}
	if ample > most {
		return nil, nil
	}
	return &ample, nil
}

// try measures each target, and the share of all that were served, over the seeds.
func try(ctx context.Context, t trial.Trial, goal Goal) (Row, error) {
	measured := append(goal.Targets(), Target{metric: shareServed})
	runs, err := trial.Run(ctx, t, func(s *sim.Simulator) func() []float64 { return watch(s, measured) })
	row := Row{Workers: t.Settings.Workers, Figures: map[string]*trial.Estimate{}}
	if errors.Is(err, sim.ErrBacklog) {
		return row, nil // too few workers, which is an answer
	}
	if err != nil {
		return row, err
	}
	figure := func(i int) *trial.Estimate {
		return trial.Mean(runs, measured[i].most(), func(run []float64) float64 { return run[i] })
	}
	row.ServedShare, row.Meets, row.Sure = figure(len(goal.targets)), true, true
	for i, target := range goal.targets {
		e := figure(i)
		if e == nil && (row.ServedShare == nil || row.ServedShare.Mean == 1) {
			return row, &TargetError{target, "too few such requests arrive to measure it"}
		}
		row.Figures[target.Name] = e
		row.Meets = row.Meets && e != nil && target.MetBy(e.Mean)
		row.Sure = row.Sure && row.Meets && target.MetBy(e.Low) && target.MetBy(e.High)
	}
	return row, nil
}
