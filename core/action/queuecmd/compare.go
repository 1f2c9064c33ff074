package queuecmd

import (
	"context"
	"math"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/compare"
)

// Compare is the action "queue compare": every policy on the same arrivals and
// service times.
type Compare struct {
	SourceFlags
	WorkersFlag
	SeedFlags
}

// Title implements [action.Action].
func (c *Compare) Title() string { return "The policies side by side, on " + c.subject() }

// Run implements [action.Of].
func (c *Compare) Run(ctx context.Context, env *action.Env) (*CompareResult, error) {
	load, err := c.loadOf(ctx, env, c.SourceFlags)
	if err != nil {
		return nil, err
	}
	if err := checkWorkers(load.Reserves, c.Workers, "--workers", "Workers"); err != nil {
		return nil, err
	}
	t := c.trial(load, "", c.Workers)
	t.Progress = func(of scheduling.Settings, done, total int64) {
		env.Progress("Simulating "+string(of.Policy), done, total)
	}
	policies, err := compare.Policies(ctx, t)
	if err != nil {
		return nil, flagError(err)
	}
	result := &CompareResult{Workers: c.Workers, Runs: c.Runs, Policies: policies, LoadSummary: load.Summary}
	result.byCalls, result.load, result.trial = load.Clients.React(), load, c.trial(load, "", c.Workers)
	highest := math.Inf(-1)
	for _, i := range load.Weights.Ranked(load.Classes) {
		class := load.Classes[i]
		if policies[scheduling.FIFO].Classes[class.Name].Arrived == 0 {
			continue
		}
		result.ranked = append(result.ranked, class.Name)
		if level := load.Weights.Level(class); level >= highest {
			highest, result.top = level, len(result.ranked)
		}
	}
	return result, nil
}
