package queuecmd

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// Plan is the action "queue plan": the fewest workers that meet a goal.
type Plan struct {
	Goal string `required:"" placeholder:"p99=200ms,served=0.999" help:"The longest waits (mean, or any percentile) and the least share served, which is 0.99 unless given. A class's own is written high:p99=50ms."`
	SourceFlags
	Policy     scheduling.Policy `default:"fifo" help:"Who is served next: fifo, strict, paper or adaptive."`
	MaxWorkers int               `default:"10000" help:"The most workers to try."`
	SeedFlags
}

// Title implements [action.Action].
func (*Plan) Title() string { return "Workers for a goal" }

// Run implements [action.Of].
func (p *Plan) Run(ctx context.Context, env *action.Env) (*PlanResult, error) {
	if p.MaxWorkers < 1 || p.MaxWorkers > scheduling.MaxWorkers {
		return nil, errors.New("--max-workers must be from 1 to 1,000,000")
	}
	load, err := p.open(ctx, env)
	if err != nil {
		return nil, err
	}
	load.Whole = true // or those still waiting at the end would count against any number of workers
	goal, err := parseGoal(p.Goal, load.Classes)
	if err != nil {
		return nil, err
	}
	result := &PlanResult{Goal: goalText(goal), Policy: p.Policy, Runs: p.Runs, goal: goal, LoadSummary: load.Summary}
	result.Workers, err = least(p.MaxWorkers, func(workers int) (bool, error) {
		row, err := p.try(ctx, env, load, goal, workers)
		result.Rows = append(result.Rows, row)
		return row.Meets, err
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(result.Rows, func(a, b PlanRow) int { return a.Workers - b.Workers })
	return result, nil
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
func (p *Plan) try(ctx context.Context, env *action.Env, load Load, goal []target, workers int) (PlanRow, error) {
	measured := append(slices.Clone(goal), target{class: allClasses, metric: shareServed})
	t := trial{"Trying " + view.Count(workers, "worker"), load, p.settings(load, p.Policy, workers)}
	runs, err := overSeeds(ctx, env, p.SeedFlags, t, func(s *sim.Simulator) func() []float64 { return watchAll(s, measured) })
	row := PlanRow{Workers: workers, Figures: map[string]*Estimate{}}
	if errors.Is(err, sim.ErrBacklog) {
		return row, nil // too few workers, which is an answer
	}
	if err != nil {
		return row, err
	}
	figure := func(i int) *Estimate {
		return estimate(runs, measured[i].most(), func(run []float64) float64 { return run[i] })
	}
	row.ServedShare, row.Meets, row.Sure = figure(len(goal)), true, true
	for i, t := range goal {
		e := figure(i)
		if e == nil && (row.ServedShare == nil || row.ServedShare.Mean == 1) {
			return row, fmt.Errorf("--goal %s: too few such requests arrive to measure it", t.name)
		}
		row.Figures[t.name] = e
		row.Meets = row.Meets && e != nil && t.metBy(e.Mean)
		row.Sure = row.Sure && row.Meets && t.metBy(e.Low) && t.metBy(e.High)
	}
	return row, nil
}
