package queuecmd

import (
	"context"
	"time"

	"github.com/trustbench/trustbench/core/action"
)

// Sim is the action "queue sim": one run of a made-up load.
type Sim struct {
	ClassFlags
	ServiceFlag
	RunFlags
}

// Title implements [action.Action].
func (*Sim) Title() string { return "A simulated queue" }

// Run implements [action.Of].
func (s *Sim) Run(ctx context.Context, env *action.Env) (*SimResult, error) {
	load, err := s.load(s.Service)
	if err != nil {
		return nil, err
	}
	result, err := s.simulate(ctx, env, load)
	if err != nil {
		return nil, err
	}
	return result, nil
}

// simulate runs a load once, and keeps a timeline for the charts.
func (f RunFlags) simulate(ctx context.Context, env *action.Env, load Load) (*SimResult, error) {
	simulator, err := load.Charted(f.settings(load, f.Policy, f.Workers), f.Seed)
	if err != nil {
		return nil, err
	}
	progress := func(now time.Duration) { env.Progress("Simulating", int64(min(now, load.Span)), int64(load.Span)) }
	if err := simulator.Run(ctx, load.Span, progress); err != nil {
		return nil, err
	}
	timeline := simulator.Timeline() // a long backlog would push the arrivals out of it
	if err := simulator.Run(ctx, load.end(), progress); err != nil {
		return nil, err
	}
	result := NewSimResult(simulator)
	result.Seed, result.Simulator, result.timeline, result.LoadSummary = f.Seed, simulator, timeline, load.Summary
	return result, nil
}
