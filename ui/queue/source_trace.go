package queue

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
	"github.com/trustbench/trustbench/scheduling/trace"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/queue/ruleeditor"
	"github.com/trustbench/trustbench/ui/widgets"
)

// traceSource is the files of a log or a table. It can be played only once a command has read it.
type traceSource struct {
	sourceSettings
	desk      *desk.Desk
	replay    queuecmd.Replay
	preparing desk.Latest // the sample, or a preview

	load     queuecmd.Load
	key      stage.Key         // of the load
	loadedBy *queuecmd.Replay  // nil until a trace has been read
	untimed  *queuecmd.Inspect // the last inspection, if it found no service times

	file, from, to, service, column, columns, rules *form.Field

	fileName *widget.Label // since its field is too narrow to show where the path ends
}

// newTraceSource calls browse to ask for files, inspect when their columns have been chosen, and run to replay them.
func newTraceSource(d *desk.Desk, browse, inspect, run func()) *traceSource {
	s := &traceSource{
		sourceSettings: newSourceSettings(d.Prefs, "trace", "Trace from a file", slowSpeed),
		desk:           d, replay: *command.New[queuecmd.Replay](), fileName: widgets.Aside(""),
	}
	f, a := s.form, &s.replay
	parseService := func(text string) (sim.Service, error) { return sim.ParseService(strings.ReplaceAll(text, " ", "")) }
	s.file = form.Path(f, "File", &a.Traces, pathsKind(), func(func(string)) { browse() })
	s.from = form.Entry(f, "From", &a.From, boundKind("start, 90s or a date"))
	s.to = form.Entry(f, "To", &a.To, boundKind("end, 10m or a date"))
	s.service = form.Entry(f, "Service time", &a.Service, form.Optional(textKind(parseService, "as logged, or exp:10ms")))
	s.column = form.Entry(f, "or its column", &a.ServiceColumn,
		form.Optional(textKind(trace.ParseColumn, "request_time")))
	s.column.Check(func() error {
		if a.Service != (sim.Service{}) && a.ServiceColumn != (trace.Column{}) {
			return errors.New("give the service time or its column, not both")
		}
		return nil
	})
	main := rowsOf(remembered(s.file, s.from, s.to, s.service, s.column)...)
	sample := button(d, "Try the sample", nil, "Replay five minutes of a made-up bank's log, with a rush in the middle.",
		func() { s.openSample(run) })
	server := s.runSection(&a.RunFlags)
	s.rules = form.Path(f, "Rules file", &a.Rules, form.Text().Like("none: one class"),
		func(chosen func(string)) { d.ChooseFile([]string{".toml"}, chosen) })
	clients, rareClients := clientFields(f, &a.ClientFlags)
	s.columns = form.Path(f, "Columns", &a.Columns, form.Optional(textKind(trace.ParseColumns, "as the format says")),
		func(func(string)) { s.previewColumns(inspect) })
	more := remembered(
		s.columns.Hint("Which field holds what. The button shows the top of the file to choose from."),
		s.rules.Hint("It gives the classes and the weights: see the Rules page."),
		form.Entry(f, "Traffic ×", &a.Speed, form.Number(0.001, 1e9)).Hint("2 makes requests arrive twice as fast."),
		seedField(f, &a.Seed), tenantsField(f, &a.RunFlags),
	)
	more = append(remembered(rareClients...), more...)
	main = slices.Concat(main[:1], []fyne.CanvasObject{s.fileName}, main[1:], []fyne.CanvasObject{sample})
	s.layOut([]fyne.CanvasObject{frame.Section("Trace", main...),
		frame.Section("Clients", rowsOf(remembered(clients...)...)...), server}, more)
	s.edited()
	return s
}

// boundKind also takes an offset as the window writes times, such as "10 min".
func boundKind(example string) form.Kind[trace.Bound] {
	return form.Optional(textKind(func(text string) (trace.Bound, error) {
		bound, err := trace.ParseBound(text)
		if offset, notOne := form.Span(0).Parse(text); err != nil && notOne == nil {
			return trace.ParseBound(offset.String())
		}
		return bound, err
	}, example))
}

// pathSeparator stands between the paths of a trace, in their one field.
const pathSeparator = " | "

func pathsKind() form.Kind[[]string] {
	return form.Kind[[]string]{
		Example: "access.log",
		Format:  func(paths []string) string { return strings.Join(paths, pathSeparator) },
		Parse: func(text string) (paths []string, _ error) {
			for path := range strings.SplitSeq(text, pathSeparator) {
				if path = strings.TrimSpace(path); path != "" {
					paths = append(paths, path)
				}
			}
			return paths, nil
		},
	}
}

func (s *traceSource) flags(into *queuecmd.SourceFlags) queuecmd.RunFlags {
	into.Traces, into.TraceFlags, into.ServiceFlag = s.replay.Traces, s.replay.TraceFlags, s.replay.ServiceFlag
	return s.replay.RunFlags
}

func (s *traceSource) adopt(flags queuecmd.SourceFlags, run queuecmd.RunFlags) {
	s.replay = queuecmd.Replay{
		Traces: flags.Traces, TraceFlags: flags.TraceFlags, ServiceFlag: flags.ServiceFlag, RunFlags: run,
	}
	s.forget()
	s.form.Show()
	s.edited()
}

func (s *traceSource) edited() {
	widgets.SetText(s.fileName, shorten(queuecmd.TraceName(s.replay.Traces), 40))
	s.fileName.Hidden = len(s.replay.Traces) == 0
	s.revealFault()
}

func (s *traceSource) missing() string {
	return cmp.Or(s.missingFile(), view.When(s.lacksService(),
		"How long does a request take? Give a service time such as exp:10ms, or the column that has it."))
}

func (s *traceSource) missingFile() string {
	return view.When(len(s.replay.Traces) == 0, "Open a log or a table, drop one on the window, or try the sample.")
}

// lacksService reports whether the trace is known to have no service times, and none is set.
func (s *traceSource) lacksService() bool {
	a, seen := &s.replay, s.untimed
	return seen != nil && a.Service == sim.Service{} && slices.Equal(seen.Traces, a.Traces) &&
		seen.ServiceColumn == a.ServiceColumn && seen.Columns == a.Columns
}

func (s *traceSource) task() task { return taskOf(new(s.replay)) }

// readsAlike reports whether an action reads the same load as the present settings do.
func (s *traceSource) readsAlike(a *queuecmd.Replay) bool {
	return a != nil && slices.Equal(a.Traces, s.replay.Traces) &&
		a.TraceFlags == s.replay.TraceFlags && a.Service == s.replay.Service
}

// forget lets go of what was read, as the files may have changed.
func (s *traceSource) forget() { s.load, s.loadedBy = queuecmd.Load{}, nil }

func (s *traceSource) start() (feed, error) {
	if !s.readsAlike(s.loadedBy) {
		return nil, nil
	}
	load, err := s.replay.Apply(s.load)
	if err != nil {
		return nil, err
	}
	return newSimFeed(load, s.replay.RunFlags, s.key)
}

func (s *traceSource) end(result action.Result) feed {
	replayed := result.(*queuecmd.ReplayResult)
	s.load, s.loadedBy = replayed.Load, new(s.replay)
	ended := endedSimFeed(s.load, replayed.SimResult)
	s.key = ended.key()
	return ended
}

func (s *traceSource) tuning(earlier action.Action) (tuning, bool) {
	was, _ := earlier.(*queuecmd.Replay)
	load, err := s.replay.Apply(s.load)
	return tuning{settings: s.replay.Settings(load), clients: load.Clients, summary: load.Summary},
		err == nil && s.readsAlike(was) && was.Seed == s.replay.Seed && was.ByTenant == s.replay.ByTenant
}

func (s *traceSource) samplePath() string { return s.desk.OwnPath("sample-trace.log") }

// open names the files. If they take the place of others, it takes back what was said
// about those, which would be a guess about any other file's lines.
func (s *traceSource) open(paths []string) {
	s.preparing.Abandon()
	s.forgetSpeed()
	s.untimed = nil
	if slices.Contains(s.replay.Traces, s.samplePath()) {
		s.rules.Type("")
	}
	if len(s.replay.Traces) > 0 && !slices.Equal(s.replay.Traces, paths) {
		s.clearReading()
	}
	s.file.Type(pathsKind().Format(paths))
	s.edited() // which the tab calls only for the source in use
}

func (s *traceSource) clearReading() {
	for _, field := range []*form.Field{s.from, s.to, s.service, s.column, s.columns} {
		field.Type("")
	}
}

// openSample names the sample trace and the rule editor's example. Both become
// files first, since commands read nothing else.
func (s *traceSource) openSample(then func()) {
	log, rulesFile, folder := s.samplePath(), "", s.desk.OwnPath(ruleeditor.Folder)
	wanted := s.preparing.Begin()
	s.preparing.Job = s.desk.Work("Writing the sample trace", func(_ context.Context, env *action.Env) (err error) {
		if rulesFile, err = files.Keep(env.Files, folder, ".toml", []byte(ruleeditor.Starter())); err != nil {
			return err
		}
		return files.SaveBytes(env.Files, log, files.SaveOptions{Overwrite: true}, assets.SampleTrace())
	}, func(err error) {
		if err != nil || !wanted() {
			return
		}
		s.forgetSpeed()
		s.file.Type(log)
		s.clearReading()
		s.column.Type(assets.SampleTraceColumn)
		s.rules.Type(rulesFile)
		s.edited()
		then()
	})
}
