package queuecmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trace"
)

// TraceFlags say how a trace becomes a load.
type TraceFlags struct {
	ServiceColumn string  `placeholder:"NAME|N:UNIT" help:"Where the trace has each request's service time: latency:ms, 10:s, request_time or %D. In a log, [...] and \"...\" are one field each."`
	Rules         string  `placeholder:"FILE" path:"in" help:"Rules file that gives the trace's requests their classes, and the weights."`
	Speed         float64 `default:"1" help:"How many times faster the trace's requests arrive. Their service takes as long as before."`
}

// read returns the load of the named trace, given the text of --service. The
// file is read once, however often the load is run.
func (f TraceFlags) read(ctx context.Context, env *action.Env, name, serviceText string) (Load, *trace.Trace, error) {
	service, column, err := f.service(serviceText)
	if err != nil {
		return Load{}, nil, err
	}
	ruleSet, err := env.Rules(f.Rules)
	if err != nil {
		return Load{}, nil, err
	}
	t, err := readTrace(ctx, env, name, trace.Options{Rules: ruleSet, Service: column})
	if err != nil {
		return Load{}, nil, err
	}
	source := func(seed uint64) (sim.Source, error) {
		return t.Play(trace.Playback{Speed: f.Speed, Service: service, Seed: seed})
	}
	if _, err := source(0); err != nil {
		return Load{}, nil, flagError(err)
	}
	return Load{
		Classes: ruleSet.Classes(), Weights: ruleSet.Weights(),
		Span: t.Length(f.Speed), Whole: true, Requests: t.Len(), Notes: traceNotes(t, f.Speed), Source: source,
	}, t, nil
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
	t, err := trace.Read(file, options)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s: %w", name, err))
	}
	return t, nil
}

func traceNotes(t *trace.Trace, speed float64) []string {
	span := fmt.Sprintf("The trace has %s over %s", action.Count(t.Len(), "request"), t.Span().Round(time.Millisecond))
	if speed != 1 {
		span += fmt.Sprintf(", played at %g times their speed", speed)
	}
	notes := []string{span + "."}
	if t.Skipped > 0 {
		notes = append(notes, fmt.Sprintf("%s could not be read, first %v.", action.Count(t.Skipped, "line"), t.FirstSkipped))
	}
	if unit := map[time.Duration]string{time.Second: "second", time.Minute: "minute"}[t.Grain]; unit != "" {
		notes = append(notes, fmt.Sprintf("Its times are whole %ss, so requests that share one are spread over that %[1]s at random.", unit))
	}
	if len(t.EmptyColumns) > 0 {
		notes = append(notes, fmt.Sprintf("Some rules can match nothing, since the trace has no column %s.", strings.Join(t.EmptyColumns, " or ")))
	}
	return notes
}
