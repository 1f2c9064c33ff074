package queuecmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trace"
)

// TraceFlags say how a trace becomes a load.
type TraceFlags struct {
	ServiceColumn trace.ServiceColumn `placeholder:"NAME|N:UNIT" help:"Where the trace has each request's service time: latency:ms, 10:s, request_time (nginx, whose times are ends) or %D (Apache). In a log, [...] and \"...\" are one field each."`
	Rules         string              `placeholder:"FILE" path:"in" help:"Rules file that gives the trace's requests their classes, and the weights."`
	Speed         float64             `default:"1" help:"How many times faster the trace's requests arrive. Their service takes as long as before."`
}

// TraceName names the files of a trace in a few words.
func TraceName(paths []string) string {
	if len(paths) == 0 {
		return "no file"
	}
	return filepath.Base(paths[0]) + view.When(len(paths) > 1, " and "+view.Count(len(paths)-1, "more file"))
}

// read returns the load of the named trace. The file is read once, however often the load is run.
func (f TraceFlags) read(ctx context.Context, env *action.Env, names []string, service sim.Service) (Load, error) {
	timed := f.ServiceColumn != trace.ServiceColumn{}
	switch given := service != (sim.Service{}); {
	case !given && !timed:
		return Load{}, view.Remedy{
			Goal:    "say how long a request takes",
			Flag:    "give --service, such as exp:10ms, or --service-column, such as request_time or latency:ms,",
			Control: "fill in Service time or its column",
		}.For(errors.New("a trace needs service times"))
	case given && timed:
		return Load{}, errors.New("give --service or --service-column, not both")
	}
	ruleSet, err := env.Rules(f.Rules)
	if err != nil {
		return Load{}, err
	}
	t, err := readTrace(ctx, env, names[0], trace.Options{Rules: ruleSet, Service: f.ServiceColumn})
	if err != nil {
		return Load{}, err
	}
	source := func(seed uint64) (sim.Source, error) {
		return t.Play(trace.Playback{Speed: f.Speed, Service: service, Seed: seed})
	}
	if _, err := source(0); err != nil {
		return Load{}, view.Remedy{Goal: "play it", Flag: "change --speed", Control: "change Traffic ×"}.For(err)
	}
	summary := summarize(service.Mean, "as set")
	if timed {
		summary = summarize(t.MeanService, "as read from the trace")
	}
	load := sim.Load{
		Classes: ruleSet.Classes(), Weights: ruleSet.Weights(), Reserves: ruleSet.Reserves(),
		Span: t.Length(f.Speed), Whole: true, Source: source,
	}
	return Load{Load: load, Summary: summary.withTrace(t, f.Speed), rules: ruleSet}, nil
}

func readTrace(ctx context.Context, env *action.Env, name string, options trace.Options) (*trace.Trace, error) {
	file, err := env.Open(ctx, name, "Reading the trace")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })() // which ends a wait on a pipe
	t, err := trace.ReadContext(ctx, file, options)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s: %w", name, err))
	}
	return t, nil
}
