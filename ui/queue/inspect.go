package queue

import (
	"context"
	"errors"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling/trace"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
)

// inspectedTrace is the trace as the Inspect page needs it, which is with or without service times.
type inspectedTrace struct{ *traceSource }

func (s inspectedTrace) missing() string { return s.missingFile() }

// newInspectPage returns the page that says what a trace holds. Its second button calls replay.
func newInspectPage(d *desk.Desk, s *traceSource, replay func()) *questionPage {
	q := newQuestionPage(d, inspectedTrace{s}, "Inspect", "What does this trace hold? Press Run.",
		frame.Intro("A log is read as it comes, and several files are one trace.\n"+
			"This page gives its format, rates, service times and clients, and what each rule matches.",
			"Open a log, or drop some on the window."))
	q.section = frame.Section("Trace", slices.Concat(rowsOf(s.file), []fyne.CanvasObject{s.fileName},
		rowsOf(s.from, s.to, s.service, s.column, s.columns, s.rules))...)
	q.Buttons = []fyne.CanvasObject{button(d, "Replay", nil, "Play this trace to the queue, on the Monitor page.", replay)}
	q.task = func() task {
		a := &queuecmd.Inspect{Traces: s.replay.Traces, ReadFlags: s.replay.ReadFlags}
		return task{action: a, run: func(_ *desk.Desk, latest *desk.Latest, done func(command.Outcome)) {
			s.inspect(a, latest, done, q.Primary.Press)
		}}
	}
	return q
}

// inspect is [desk.Run], but for a trace whose columns are in doubt it shows
// the preview in place of the error, and calls again once they are chosen.
func (s *traceSource) inspect(a *queuecmd.Inspect, latest *desk.Latest, done func(command.Outcome), again func()) {
	var outcome command.Outcome
	var doubt *trace.ColumnsError
	wanted := latest.Begin()
	latest.Job = s.desk.Work(a.Title(), func(ctx context.Context, env *action.Env) error {
		outcome = s.desk.Execute(ctx, env, a)
		if found, ok := errors.AsType[*trace.ColumnsError](outcome.Err); ok && len(found.Preview.Rows) > 0 {
			doubt = found
			return nil // the user can say
		}
		return outcome.Err
	}, func(error) {
		if !wanted() {
			return
		}
		if result, ok := outcome.Result.(*queuecmd.InspectResult); ok && outcome.Err == nil {
			s.untimed = nil
			if result.Service == nil {
				s.untimed = a
			}
			defer s.desk.OnRun(outcome)
		}
		done(outcome)
		if doubt != nil {
			why := "In " + queuecmd.TraceName(a.Traces) + ": " + doubt.Error()
			if len(a.Traces) > 1 {
				why = "In " + outcome.Err.Error() // which names the file at fault
			}
			s.askColumns(doubt.Preview, doubt.Try, view.Printable(why)+".", again)
		}
	})
}
