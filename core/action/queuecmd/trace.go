package queuecmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trace"
)

// TraceFlags say how a trace becomes a load.
type TraceFlags struct {
	ServiceColumn string  `placeholder:"NAME|N:UNIT" help:"Where the trace has each request's service time: latency:ms, 10:s, request_time (nginx, whose times are ends) or %D (Apache). In a log, [...] and \"...\" are one field each."`
	Rules         string  `placeholder:"FILE" path:"in" help:"Rules file that gives the trace's requests their classes, and the weights."`
	Speed         float64 `default:"1" help:"How many times faster the trace's requests arrive. Their service takes as long as before."`
}

// read returns the load of the named trace, given the text of --service. The
// file is read once, however often the load is run.
func (f TraceFlags) read(ctx context.Context, env *action.Env, name, serviceText string) (Load, error) {
	service, column, err := f.service(serviceText)
	if err != nil {
		return Load{}, err
	}
	ruleSet, err := env.Rules(f.Rules)
	if err != nil {
		return Load{}, err
	}
	t, err := readTrace(ctx, env, name, trace.Options{Rules: ruleSet, Service: column})
	if err != nil {
		return Load{}, err
	}
	source := func(seed uint64) (sim.Source, error) {
		return t.Play(trace.Playback{Speed: f.Speed, Service: service, Seed: seed})
	}
	if _, err := source(0); err != nil {
		return Load{}, flagError(err)
	}
	summary := summarize(service.Mean, "as set")
	if f.ServiceColumn != "" {
		summary = summarize(t.MeanService, "as read from the trace")
	}
	return Load{
		Classes: ruleSet.Classes(), Weights: ruleSet.Weights(),
		Span: t.Length(f.Speed), Whole: true, Summary: summary.withTrace(t, f.Speed), Source: source,
	}, nil
}

// service returns the one source of service times that was given.
func (f TraceFlags) service(text string) (service sim.Service, column trace.ServiceColumn, err error) {
	switch {
	case text == "" && f.ServiceColumn == "":
		err = errors.New("a trace needs service times: give --service, such as exp:10ms, or --service-column, such as request_time or latency:ms")
	case text != "" && f.ServiceColumn != "":
		err = errors.New("give --service or --service-column, not both")
	case text != "":
		service, err = sim.ParseService(text)
	default:
		if column, err = trace.ParseServiceColumn(f.ServiceColumn); err != nil {
			err = fmt.Errorf("--service-column: %w", err)
		}
	}
	return service, column, flagError(err)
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
