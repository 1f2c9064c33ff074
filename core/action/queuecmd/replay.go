package queuecmd

import (
	"context"

	"github.com/trustbench/trustbench/core/action"
)

// Replay is the action "queue replay": one run of a whole trace.
type Replay struct {
	Traces []string `arg:"" name:"trace" sep:"none" path:"in" help:"Logs or tables, which may be gzipped. Several are one trace."`
	ServiceFlag
	TraceFlags
	RunFlags
}

// ReplayResult is what a trace held, and what became of its requests.
type ReplayResult struct {
	*SimResult

	// Load plays the trace again, for a live view.
	Load Load `json:"-"`
}

// Title implements [action.Action].
func (r *Replay) Title() string { return "A replay of " + TraceName(r.Traces) }

// Run implements [action.Of].
func (r *Replay) Run(ctx context.Context, env *action.Env) (*ReplayResult, error) {
	load, err := r.read(ctx, env, r.Traces, r.Service)
	if err != nil {
		return nil, err
	}
	simulated, err := r.simulate(ctx, env, load)
	if err != nil {
		return nil, err
	}
	return &ReplayResult{SimResult: simulated, Load: load}, nil
}
