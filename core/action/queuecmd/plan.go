package queuecmd

import (
	"context"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/plan"
)

// Plan is the action "queue plan": the fewest workers that meet a goal.
type Plan struct {
	Goal plan.Goal `required:"" placeholder:"p99=200ms,served=0.999" help:"The longest waits (mean, or any percentile) and the least share served, which is 0.99 unless given. A class's own is written high:p99=50ms."`
	SourceFlags
	Policy     scheduling.Policy `default:"fifo" help:"Who is served next: fifo, strict, paper or adaptive."`
	MaxWorkers int               `default:"10000" help:"The most workers to try."`
	SeedFlags
}

// Title implements [action.Action].
func (p *Plan) Title() string { return "Workers for a goal, on " + p.subject() }

// Run implements [action.Of].
func (p *Plan) Run(ctx context.Context, env *action.Env) (*PlanResult, error) {
	load, err := p.loadOf(ctx, env, p.SourceFlags)
	if err != nil {
		return nil, err
	}
	if err := checkWorkers(load.Reserves, p.MaxWorkers, "--max-workers", "Most workers"); err != nil {
		return nil, err
	}
	t := p.trial(load, p.Policy, 0)
	t.Progress = func(of scheduling.Settings, done, total int64) {
		env.Progress("Trying "+view.Count(of.Workers, "worker"), done, total)
	}
	found, err := plan.Workers(ctx, t, p.Goal, p.MaxWorkers)
	if err != nil {
		return nil, flagError(err)
	}
	t.Progress = func(of scheduling.Settings, done, total int64) {
		env.Progress("Trying a reserve among "+view.Count(of.Workers, "worker"), done, total)
	}
	saving, err := plan.Reserve(ctx, t, found, load.reservable)
	if err != nil {
		return nil, err
	}
	return &PlanResult{
		Workers: found.Workers, Goal: found.Goal, Policy: p.Policy, Runs: p.Runs, Rows: found.Rows, Reserve: saving,
		LoadSummary: load.Summary, load: load, trial: p.trial(load, p.Policy, 0),
	}, nil
}
