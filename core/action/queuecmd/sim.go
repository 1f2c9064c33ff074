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
func (s *Sim) Title() string { return "A simulated queue under " + string(s.Policy) }

// Load returns the requests that the simulation is given.
func (s *Sim) Load() (Load, error) {
	load, err := s.load(s.Service)
	if err != nil {
		return Load{}, err
	}
	return s.Apply(load)
}

// Run implements [action.Of].
func (s *Sim) Run(ctx context.Context, env *action.Env) (*SimResult, error) {
	load, err := s.load(s.Service)
	if err != nil {
		return nil, err
	}
	return s.simulate(ctx, env, load)
}

// simulate runs a load once with the flags' clients, and keeps a timeline for the charts.
func (f RunFlags) simulate(ctx context.Context, env *action.Env, load Load) (*SimResult, error) {
	load, err := f.Apply(load)
	if err != nil {
		return nil, err
	}
	simulator, err := load.Charted(f.Settings(load), f.Seed)
	if err != nil {
		return nil, err
	}
	var tenants func() map[string]TenantResult
	if f.ByTenant {
		tenants = countTenants(simulator, load)
	}
	progress := func(now time.Duration) { env.Progress("Simulating", int64(min(now, load.Span)), int64(load.Span)) }
	if err := simulator.Run(ctx, load.Span, progress); err != nil {
		return nil, err
	}
	timeline := simulator.Timeline() // a long backlog would push the arrivals out of it
	if err := simulator.Run(ctx, load.End(), progress); err != nil {
		return nil, err
	}
	result := NewSimResult(simulator, load, f.Seed)
	result.timeline = timeline
	if f.ByTenant {
		result.listTenants(tenants())
	}
	return result, nil
}
