package queuecmd

import (
	"context"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
)

// Replay is the action "queue replay": one run of a whole trace.
type Replay struct {
	Trace string `arg:"" path:"in" help:"Access log in common or combined format, or CSV with a time column. It may be gzipped."`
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
func (r *Replay) Title() string { return "A replay of " + filepath.Base(r.Trace) }

// Run implements [action.Of].
func (r *Replay) Run(ctx context.Context, env *action.Env) (*ReplayResult, error) {
	load, err := r.read(ctx, env, r.Trace, r.Service)
	if err != nil {
		return nil, err
	}
	simulated, err := r.simulate(ctx, env, load)
	if err != nil {
		return nil, err
	}
	return &ReplayResult{SimResult: simulated, Load: load}, nil
}
