package queuecmd

import (
	"context"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/scheduling/trace"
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
	Format       trace.Format `json:"format"`
	Requests     int          `json:"requests"`
	SkippedLines int          `json:"skipped_lines"`
	FirstSkipped string       `json:"first_skipped,omitempty"` // its number, and what is wrong with it
	FirstTime    time.Time    `json:"first_time"`
	LastTime     time.Time    `json:"last_time"`
	SpanSeconds  float64      `json:"span_seconds"` // as recorded, whatever the speed
	Speed        float64      `json:"speed"`
	*SimResult

	// Load plays the trace again, for a live view.
	Load Load `json:"-"`
}

// Run implements [action.Action].
func (r *Replay) Run(ctx context.Context, env *action.Env) (action.Result, error) {
	load, t, err := r.read(ctx, env, r.Trace, r.Service)
	if err != nil {
		return nil, err
	}
	simulated, err := r.simulate(ctx, env, load)
	if err != nil {
		return nil, err
	}
	result := &ReplayResult{
		Format: t.Format, Requests: t.Len(), SkippedLines: t.Skipped,
		FirstTime: t.Start(), LastTime: t.Start().Add(t.Span()), SpanSeconds: float64(t.Span()) / float64(time.Second),
		Speed: r.Speed, SimResult: simulated, Load: load,
	}
	if t.Skipped > 0 {
		result.FirstSkipped = t.FirstSkipped.Error()
	}
	return result, nil
}
