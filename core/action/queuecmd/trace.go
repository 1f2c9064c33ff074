package queuecmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trace"
)

// ReadFlags say how to read the files of a trace.
type ReadFlags struct {
	Columns       trace.Columns `placeholder:"time=ts,path=uri,service=took:ms" help:"Which field holds what, for a format that is not known: time (or end, for a time of completion), service, total, path, method, client, key, forwarded, host, destination and port."`
	ServiceColumn trace.Column  `placeholder:"NAME|N:UNIT" help:"Where the trace has each request's service time: latency:ms, 10:s, request_time (nginx, whose times are ends) or %D (Apache). In a log, [...] and \"...\" are one field each."`
	From          trace.Bound   `placeholder:"TIME" help:"Leave out the requests that arrive before this time: a date and time, or an offset from the first request such as 90s."`
	To            trace.Bound   `placeholder:"TIME" help:"Leave out those that arrive at this time or later."`
	Rules         string        `placeholder:"FILE" path:"in" help:"Rules file that gives the trace's requests their classes, and the weights and reserves."`
}

// TraceFlags say how a trace becomes a load.
type TraceFlags struct {
	ReadFlags
	Speed float64 `default:"1" help:"How many times faster the trace's requests arrive. Their service takes as long as before."`
}

// TraceName names the files of a trace in a few words.
func TraceName(paths []string) string {
	if len(paths) == 0 {
		return "no file"
	}
	return filepath.Base(paths[0]) + view.When(len(paths) > 1, " and "+view.Count(len(paths)-1, "more file"))
}

// read returns the load of a trace. Its files are read once, however often the load is run.
func (f TraceFlags) read(ctx context.Context, env *action.Env, names []string, service sim.Service) (Load, error) {
	given := service != sim.Service{}
	if given && f.ServiceColumn != (trace.Column{}) {
		return Load{}, errors.New("give --service or --service-column, not both")
	}
	options, err := f.options(env)
	if err != nil {
		return Load{}, err
	}
	t, err := readTrace(ctx, env, names, options)
	switch {
	case err != nil:
		return Load{}, err
	case !given && !t.Timed():
		return Load{}, serviceRemedy("say how long a request takes").
			For(fmt.Errorf("a trace needs service times, and none were found in %s", TraceName(names)))
	}
	ruleSet := options.Rules
	source := func(seed uint64) (sim.Source, error) {
		return t.Play(trace.Playback{Speed: f.Speed, Service: service, Seed: seed})
	}
	if _, err := source(0); err != nil {
		return Load{}, view.Remedy{Goal: "play it", Flag: "change --speed", Control: "change Traffic ×"}.For(err)
	}
	summary := summarize(t.MeanService, "as read from the trace")
	if given {
		summary = summarize(service.Mean, "as set"+view.When(t.Timed(), ", in place of the trace's own"))
	} else if t.Untimed > 0 {
		summary.notes = append(summary.notes, untimedNote(t))
	}
	load := sim.Load{
		Classes: ruleSet.Classes(), Weights: ruleSet.Weights(), Reserves: ruleSet.Reserves(),
		Span: t.Length(f.Speed), Whole: true, Source: source,
	}
	if t.HasTenants() {
		load.Tenant = t.TenantName
	}
	summary = summary.withTrace(t, names, f.Speed)
	switch {
	case given:
	case t.Coarse:
		summary.doubt = "Many of its service times are rounded down to 0, so the work may be more."
	case 2*t.Untimed > t.Len():
		summary.doubt = "Most of its requests have no service time, so the work is a guess."
	}
	return Load{Load: load, Summary: summary, reservable: ruleSet.Reservable()}, nil
}

func serviceRemedy(goal string) view.Remedy {
	return view.Remedy{
		Goal:    goal,
		Flag:    "give --service (such as exp:10ms) or --service-column (such as request_time or latency:ms)",
		Control: "fill in Service time or its column",
	}
}

func (f ReadFlags) options(env *action.Env) (trace.Options, error) {
	if f.ServiceColumn != (trace.Column{}) && f.Columns.Service != (trace.Column{}) {
		return trace.Options{}, errors.New("give --service-column or service= in --columns, not both")
	}
	ruleSet, err := env.Rules(f.Rules)
	return trace.Options{Rules: ruleSet, Service: f.ServiceColumn, Columns: f.Columns, From: f.From, To: f.To}, err
}

func readTrace(ctx context.Context, env *action.Env, names []string, options trace.Options) (*trace.Trace, error) {
	var parts []trace.File
	for i, name := range names {
		doing := "Reading the trace" + view.When(len(names) > 1, fmt.Sprintf(", file %d of %d", i+1, len(names)))
		parts = append(parts, trace.File{Name: name, Open: func() (io.ReadCloser, error) {
			file, err := env.Open(ctx, name, doing)
			if err != nil {
				return nil, err
			}
			return interruptible{file, context.AfterFunc(ctx, func() { _ = file.Close() })}, nil
		}})
	}
	t, err := trace.ReadFiles(ctx, parts, options)
	if doubt, ok := errors.AsType[*trace.ColumnsError](err); ok {
		err = columnsRemedy(doubt.Try).For(err)
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return t, nil
}

// An interruptible file is closed once its context is done, which ends a wait on a pipe.
type interruptible struct {
	io.ReadCloser
	stop func() bool
}

func (f interruptible) Close() error {
	f.stop()
	return f.ReadCloser.Close()
}

func columnsRemedy(try trace.Columns) view.Remedy {
	flag := "give --columns time=FIELD,service=FIELD:UNIT, with each field's name or number,"
	if try != (trace.Columns{}) {
		flag = "try --columns " + shell.Join([]string{try.String()})
	}
	return view.Remedy{Goal: "say which field holds what", Flag: flag, Control: "press the button beside Columns"}
}
