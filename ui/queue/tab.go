// Package queue is the window's Queue tab. Its monitor shows who waits and who
// is served, in the paper's experiment, a synthetic load, a trace or the embedded
// server; its other pages compare policies, plan workers and edit rules.
//
// Start at [New]. A source turns its settings into an action and into a feed, which
// makes one engine look like the others. A player runs the feed, and another policy beside
// it, and knows no widget. Package scheduling/stage draws them.
package queue

import (
	"image"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/queue/ruleeditor"
	"github.com/trustbench/trustbench/ui/widgets"
)

const sourceKey = "queue.source"

// Tab implements [desk.Tab] and [desk.Pictured]. It is a [desk.Editor] of its rules.
type Tab struct {
	*frame.Frame
	desk.Editor
	desk  *desk.Desk
	shown bool

	paper   *paperSource
	load    *loadSource
	samples []source
	trace   *traceSource
	server  *serverSource
	gateway *gatewaySource
	source  source // the one of those in use
	chooser *widgets.Select

	inspector *fyne.Container // shared by the pages that work on the source
	monitor   *monitorPage
	inspect   *questionPage
	compare   *comparePage
	plan      *planPage
	rules     *ruleeditor.Editor
}

// New returns the tab at time 0 of the source and settings last used.
func New(d *desk.Desk) *Tab {
	t := &Tab{desk: d, inspector: frame.Inspector(), chooser: widgets.NewSelect(nil, nil)}
	t.paper, t.load, t.samples = newPaperSource(d), newLoadSource(d), newSamples(d)
	t.trace = newTraceSource(d, t.browseTrace, t.inspectTrace, t.runTrace)
	t.server = newServerSource(d, func() { t.applyRules("") })
	t.gateway, t.source = newGatewaySource(d), t.paper
	for _, s := range t.sources() {
		own := s.settings()
		own.form.OnChanged, own.form.OnSubmit = t.edited, func() { t.Primary() }
		t.chooser.Options = append(t.chooser.Options, own.title)
		if own.name == d.Prefs.String(sourceKey) {
			t.source = s
		}
	}
	t.chooser.OnChanged = func(string) {
		if s := t.sources()[t.chooser.SelectedIndex()]; s != t.source {
			t.choose(s)
		}
	}

	t.monitor, t.compare, t.plan = newMonitorPage(d, t.source), newComparePage(d, t.load), newPlanPage(d, t.load)
	t.monitor.Inspector, t.compare.Inspector, t.plan.Inspector = t.inspector, t.inspector, t.inspector
	t.inspect = newInspectPage(d, t.trace, t.runTrace)
	t.inspect.Inspector = t.inspector
	t.rules = ruleeditor.New(d, t.applyRules)
	t.Editor = t.rules
	pages := []*frame.Page{t.monitor.Page, t.compare.Page, t.plan.Page, t.inspect.Page, t.rules.Page}
	t.Frame = frame.New(d, t.chooser, pages...)
	for _, p := range pages {
		p.OnFront = t.turned
	}
	t.choose(t.source)
	if restored := t.rules.Start(); restored {
		t.TurnTo(t.rules.Page)
	}
	return t
}

func (t *Tab) sources() []source {
	return append([]source{t.paper, t.load, t.trace, t.server, t.gateway}, t.samples...)
}

func (t *Tab) questions() []*questionPage {
	return []*questionPage{t.compare.questionPage, t.plan.questionPage, t.inspect}
}

// question returns the page in front, if that is Compare, Plan or Inspect.
func (t *Tab) question() *questionPage {
	for _, q := range t.questions() {
		if q.Page == t.Front() {
			return q
		}
	}
	return nil
}

// choose puts a source on show: the server as it runs, and any other at time 0.
func (t *Tab) choose(s source) {
	t.source = s
	t.desk.Prefs.SetString(sourceKey, s.settings().name)
	t.chooser.SetSelectedIndex(slices.Index(t.sources(), s))
	t.monitor.watch(s)
	if recorded, ok := s.(loadOrTrace); ok {
		t.compare.source, t.plan.source = recorded, recorded
	} else if t.question() != nil {
		t.TurnTo(t.monitor.Page)
	}
	if t.question() == t.inspect && s != source(t.trace) {
		t.TurnTo(t.monitor.Page)
	}
	t.turned()
}

// turned suits the inspector to the page in front. A question needs arrivals that
// do not depend on the policy, which only a synthetic load or a trace has.
func (t *Tab) turned() {
	q, own := t.question(), t.source.settings()
	if q == t.inspect && t.source != source(t.trace) {
		t.choose(t.trace)
		return
	}
	if _, ok := t.source.(loadOrTrace); q != nil && !ok {
		t.choose(t.load)
		return
	}
	own.offer(q == nil, q != t.plan.questionPage)
	t.inspector.Objects = []fyne.CanvasObject{own.content}
	if q != nil {
		t.inspector.Objects = []fyne.CanvasObject{q.section, own.content}
		q.refresh()
	}
	if q == t.inspect { // which has no use for a server or clients
		t.inspector.Objects = []fyne.CanvasObject{q.section}
	}
	t.inspector.Refresh()
	t.rules.SetTarget(t.source == source(t.trace))
	t.SetShown(t.shown)
}

func (t *Tab) edited() {
	t.source.edited()
	t.monitor.edited()
	if q := t.question(); q != nil {
		q.refresh()
	}
}

// Show implements [desk.Tab].
func (t *Tab) Show(outcome command.Outcome) {
	if outcome.Result == nil {
		return
	}
	recorded := func(flags queuecmd.SourceFlags, run queuecmd.RunFlags) source {
		s := loadOrTrace(t.load)
		if len(flags.Traces) > 0 {
			s = t.trace
		}
		s.adopt(flags, run)
		return s
	}
	flags, run := command.New[queuecmd.Compare]().SourceFlags, command.New[queuecmd.Sim]().RunFlags
	page, show, s := t.monitor.Page, t.monitor.show, source(nil)
	switch a := outcome.Action.(type) {
	case *queuecmd.Paper:
		s = t.paper
		t.paper.adopt(*a)
	case *queuecmd.Demo:
		s = t.server
		t.server.adopt(a)
	case *queuecmd.Sim:
		flags.ClassFlags, flags.ServiceFlag = a.ClassFlags, a.ServiceFlag
		s = recorded(flags, a.RunFlags)
	case *queuecmd.Replay:
		flags.Traces, flags.TraceFlags, flags.ServiceFlag = a.Traces, a.TraceFlags, a.ServiceFlag
		s = recorded(flags, a.RunFlags)
	case *queuecmd.Inspect:
		flags.Traces, flags.ReadFlags = a.Traces, a.ReadFlags
		page, show, s = t.inspect.Page, t.inspect.show, recorded(flags, run)
	case *queuecmd.Compare:
		run.WorkersFlag, run.QueueFlags, t.compare.action = a.WorkersFlag, a.QueueFlags, *a
		page, show, s = t.compare.Page, t.compare.show, recorded(a.SourceFlags, run)
		t.compare.form.Show()
	case *queuecmd.Plan:
		run.QueueFlags, t.plan.action = a.QueueFlags, *a
		page, show, s = t.plan.Page, t.plan.show, recorded(a.SourceFlags, run)
		t.plan.form.Show()
	default:
		return
	}
	t.choose(s)
	t.TurnTo(page)
	show(outcome)
}

// SetShown implements [desk.Tab]. Simulated time stands still while the monitor is out of sight.
func (t *Tab) SetShown(shown bool) {
	t.shown = shown
	t.monitor.visible = shown && t.Front() == t.monitor.Page
	t.monitor.refresh()
}

// Browse implements [desk.Opener]: it asks for a trace, or on the Rules page for rules.
func (t *Tab) Browse() {
	if t.Front() == t.rules.Page {
		t.rules.Browse()
	} else {
		t.browseTrace()
	}
}

// browseTrace offers every file, since a log may be called anything.
func (t *Tab) browseTrace() { t.desk.ChooseFiles(t.OpenTrace) }

// Open implements [desk.Opener].
func (t *Tab) Open(path string) {
	if strings.EqualFold(filepath.Ext(path), ".toml") {
		t.TurnTo(t.rules.Page)
		t.rules.Open(path)
		return
	}
	t.OpenTrace([]string{path})
}

// OpenTrace takes files as one trace, and says what they hold.
func (t *Tab) OpenTrace(paths []string) {
	for _, path := range paths {
		t.desk.OnOpened(path)
	}
	t.trace.open(paths)
	t.inspectTrace()
}

func (t *Tab) inspectTrace() {
	t.trace.forget()
	t.choose(t.trace)
	t.TurnTo(t.inspect.Page)
	for _, q := range t.questions() { // their answers were of other requests
		q.clear()
	}
	t.Primary()
}

// runTrace reads the trace afresh. If it lacks a service time, it asks for that instead.
func (t *Tab) runTrace() {
	t.trace.forget()
	t.choose(t.trace)
	t.TurnTo(t.monitor.Page)
	if t.trace.lacksService() {
		t.Unfold()
		widgets.FocusEntry(t.desk.Window, t.trace.service.Entry)
	} else if problemOf(t.trace) == "" {
		t.Primary()
	}
}

// applyRules gives a rules file to the trace, if that is the source, and otherwise
// to the embedded server: the other sources have nothing to classify.
func (t *Tab) applyRules(path string) {
	if t.source == source(t.trace) {
		t.trace.rules.Type(path)
		t.runTrace()
		return
	}
	t.server.useRules(path, func(outcome command.Outcome) {
		t.choose(t.server)
		t.TurnTo(t.monitor.Page)
		t.monitor.keep(outcome)
		t.desk.Status("The embedded server now classifies by these rules.")
	})
}

// New implements [desk.Editor], on the Rules page.
func (t *Tab) New() {
	t.TurnTo(t.rules.Page)
	t.rules.New()
}

// Undo implements [desk.Editor]. It leaves rules that are out of sight alone.
func (t *Tab) Undo() {
	if t.Front() == t.rules.Page {
		t.rules.Undo()
	}
}

// Redo implements [desk.Editor], likewise.
func (t *Tab) Redo() {
	if t.Front() == t.rules.Page {
		t.rules.Redo()
	}
}

// Picture implements [desk.Pictured]: an answer's charts, or the monitor's machines over what its drawer draws.
func (t *Tab) Picture() image.Image {
	if q := t.question(); q != nil {
		return q.picture()
	}
	if t.Front() == t.monitor.Page {
		return t.monitor.machines.export(t.monitor.Headline.Shown().Sentence, t.monitor.drawer.drawn())
	}
	return nil
}

// Close implements [desk.Tab].
func (t *Tab) Close() {
	for _, work := range []*desk.Latest{
		&t.monitor.command.latest, &t.inspect.latest, &t.compare.latest, &t.plan.latest, &t.trace.preparing,
	} {
		work.Abandon()
	}
	t.rules.Close()
	t.SetShown(false)
}
