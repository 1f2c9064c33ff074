package queuecmd

import (
	"context"
	"math"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// Compare is the action "queue compare": every policy on the same arrivals and
// service times.
type Compare struct {
	SourceFlags
	WorkersFlag
	SeedFlags
}

// Title implements [action.Action].
func (*Compare) Title() string { return "The policies side by side" }

// Run implements [action.Of].
func (c *Compare) Run(ctx context.Context, env *action.Env) (*CompareResult, error) {
	load, err := c.open(ctx, env)
	if err != nil {
		return nil, err
	}
	result := &CompareResult{Workers: c.Workers, Runs: c.Runs, Policies: map[scheduling.Policy]PolicyResult{}, LoadSummary: load.Summary}
	for _, policy := range scheduling.Policies() {
		t := trial{"Simulating " + string(policy), load, c.settings(load, policy, c.Workers)}
		runs, err := overSeeds(ctx, env, c.SeedFlags, t, func(s *sim.Simulator) func() *SimResult {
			return func() *SimResult { return NewSimResult(s) }
		})
		if err != nil {
			return nil, err
		}
		result.Policies[policy] = newPolicyResult(runs)
	}
	for _, class := range byLevel(load.Classes, load.Weights) {
		if name := load.Classes[class].Name; result.Policies[scheduling.FIFO].Classes[name].Arrived > 0 {
			result.ranked = append(result.ranked, name)
		}
	}
	return result, nil
}

// PolicyResult is how the classes fared under one policy.
type PolicyResult struct {
	Classes map[string]ClassEstimate `json:"classes"`
	Overall ClassEstimate            `json:"overall"`
}

// ClassEstimate is how one class fared over the seeds. A figure that fewer than
// two runs have, such as the wait of a class that is never served, is nil.
type ClassEstimate struct {
	Arrived     int       `json:"arrived"` // in all runs together
	ServedShare *Estimate `json:"served_share"`
	Wait        struct {
		Mean *Estimate `json:"mean"`
		P50  *Estimate `json:"p50"`
		P99  *Estimate `json:"p99"`
	} `json:"wait_ms"`
}

func newPolicyResult(runs []*SimResult) PolicyResult {
	result := PolicyResult{
		Classes: map[string]ClassEstimate{},
		Overall: estimateClass(runs, func(r *SimResult) ClassResult { return r.Overall }),
	}
	for name := range runs[0].Classes {
		result.Classes[name] = estimateClass(runs, func(r *SimResult) ClassResult { return r.Classes[name] })
	}
	return result
}

func estimateClass(runs []*SimResult, class func(*SimResult) ClassResult) ClassEstimate {
	var e ClassEstimate
	var arrived, served []ClassResult
	for _, run := range runs {
		c := class(run)
		if e.Arrived += c.Arrived; c.Arrived > 0 {
			arrived = append(arrived, c)
		}
		if c.Served > 0 {
			served = append(served, c)
		}
	}
	e.ServedShare = estimate(arrived, 1, func(c ClassResult) float64 { return c.ServedShare })
	e.Wait.Mean = estimate(served, math.Inf(1), func(c ClassResult) float64 { return c.Wait.Mean })
	e.Wait.P50 = estimate(served, math.Inf(1), func(c ClassResult) float64 { return c.Wait.P50 })
	e.Wait.P99 = estimate(served, math.Inf(1), func(c ClassResult) float64 { return c.Wait.P99 })
	return e
}
