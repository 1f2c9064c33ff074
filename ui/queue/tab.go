// Package queue is the window's Queue tab. Its monitor shows who waits and who
// is served, in the paper's experiment, a synthetic load, a trace or the embedded
// server; its other pages compare policies, plan workers and edit rules.
//
// Start at [New]. The state is in model.go and playback.go, which know no
// widget, and each feed_ file makes one engine look like the others.
package queue

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/queue/ruleeditor"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Tab implements [desk.Tab], [desk.Opener] and [desk.Pictured]. It is a
// [desk.Editor] of its rules.
type Tab struct {
	desk.Editor
	desk      *desk.Desk
	model     *model
	animation *desk.Animation
	working   desk.Latest     // on the result of the settings
	outcome   command.Outcome // of the monitor's last command
	shown     bool
	stale     bool // the words and charts lag behind the requests

	content  fyne.CanvasObject
	toolbar  *toolbar
	headline *widgets.Headline
	form     *form
	remark   *widget.Label
	restore  *widgets.Button

	pages              *container.AppTabs
	monitor, rulesPage *container.TabItem
	answers            []*answerPage
	rules              *ruleeditor.Editor
	waiting            *waitingView
	priority           *priorityView
	results            *results
}

// New returns the tab at time 0 of the source and settings last used.
func New(d *desk.Desk) *Tab {
	t := &Tab{desk: d, priority: newPriorityView(), results: newResults(), remark: widgets.Paragraph("")}
	t.model = newModel(func() *demo.Queue { return d.Env.Server.Queue() })
	t.recall()
	t.animation = d.NewAnimation(desk.FrameInterval, t.frame)
	t.toolbar, t.restore = newToolbar(t), t.restoreButton()
	t.headline = widgets.NewHeadline(d.Window, "")
	t.waiting = newWaitingView(&t.model.playback, t.refresh)
	t.form = newForm(t.edited, t.Primary)
	t.remark.SizeName = theme.SizeNameCaptionText
	t.rules = ruleeditor.New(d, t.applyRules)
	t.Editor = t.rules
	t.layOutPages()
	t.content = widgets.Frame{
		Toolbar: t.toolbar.content, Headline: t.headline, Main: t.pages, Inspector: container.NewPadded(t.form.content),
	}.Build()
	if restored := t.rules.Start(); restored {
		t.pages.Select(t.rulesPage)
	}
	t.turned()
	return t
}

func (t *Tab) layOutPages() {
	rows := container.NewVSplit(container.NewBorder(nil, t.priority.content, nil, nil, t.waiting), t.results.content)
	rows.Offset = 0.52
	t.monitor, t.rulesPage = container.NewTabItem("Monitor", rows), container.NewTabItem("Rules", t.rules.Content())
	t.answers = []*answerPage{
		newAnswerPage(t.model.compare, "Compare", "Which policy suits this load? Press Run.",
			"All four policies meet the same arrivals and service times, once for each seed. Every figure comes with its confidence interval."),
		newAnswerPage(t.model.plan, "Plan", "How many workers does this load need? Set a goal, and press Run.",
			"A goal gives the longest waits and the least share served: p99=200ms,served=0.999. One class's own is written high:p99=50ms."),
	}
	t.pages = container.NewAppTabs(t.monitor, t.answers[0].item, t.answers[1].item, t.rulesPage)
	t.pages.OnSelected = func(*container.TabItem) { t.turned() }
}

// Content implements [desk.Tab].
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Pages implements [desk.Tab].
func (t *Tab) Pages() *container.AppTabs { return t.pages }

// Show implements [desk.Tab].
func (t *Tab) Show(outcome command.Outcome) {
	if outcome.Result == nil {
		return
	}
	t.working.Abandon()
	asked, on := t.model.adopt(outcome.Action), t.monitor
	for _, p := range t.answers {
		if p.question == asked {
			t.model.choose(t.model.source)
			p.show(t.model.asking(asked), outcome)
			on = p.item
		}
	}
	if asked == nil {
		t.model.conclude(outcome.Result)
		t.outcome, t.outcome.Args = outcome, t.model.line()
	}
	t.turnTo(on)
	t.desk.OnTurned(outcome) // with its own line, not the form's
}

// SetShown implements [desk.Tab]. Simulated time stands still while the tab is hidden.
func (t *Tab) SetShown(shown bool) {
	t.shown = shown
	t.followServer()
	t.animate()
}

// Primary implements [desk.Tab].
func (t *Tab) Primary() {
	if t.onRulesPage() {
		t.rules.Apply()
	} else {
		t.toolbar.run.Press()
	}
}

// New implements [desk.Editor], on the Rules page.
func (t *Tab) New() {
	t.turnTo(t.rulesPage)
	t.rules.New()
}

// Undo implements [desk.Editor]. It leaves rules that are out of sight alone.
func (t *Tab) Undo() {
	if t.onRulesPage() {
		t.rules.Undo()
	}
}

// Redo implements [desk.Editor], likewise.
func (t *Tab) Redo() {
	if t.onRulesPage() {
		t.rules.Redo()
	}
}

func (t *Tab) onRulesPage() bool { return t.pages.Selected() == t.rulesPage }

// Picture implements [desk.Pictured]: an answer's charts, or the
// waiting requests over the monitor's charts, at twice the screen's size. It is
// made of new widgets, since a widget can be on only one canvas.
func (t *Tab) Picture() image.Image {
	if p := t.answerInView(); p != nil && len(p.view.Charts) > 0 {
		charts := container.NewGridWithRows(1)
		for _, c := range p.view.Charts[:min(len(p.view.Charts), mostCharts)] {
			charts.Add(widgets.NewChart(c))
		}
		return widgets.Snapshot(charts, p.body.Size())
	}
	if t.pages.Selected() != t.monitor {
		return nil
	}
	p, priority, charts := &t.model.playback, newPriorityView(), container.NewGridWithRows(1)
	priority.show(p.choice(), p.scene, t.model.hasOneLevel())
	for _, c := range t.results.charts {
		charts.Add(widgets.NewChart(c.Data()))
	}
	waiting := container.NewBorder(nil, priority.content, nil, nil, newWaitingView(p, nil))
	return widgets.Snapshot(container.NewGridWithRows(2, waiting, charts), t.monitor.Content.Size())
}

// Close implements [desk.Tab].
func (t *Tab) Close() {
	t.working.Abandon()
	t.rules.Close()
	t.SetShown(false)
}

func (t *Tab) button(text string, icon fyne.Resource, hint string, do func()) *widgets.Button {
	return widgets.NewButton(func(text string) { t.desk.Status(text) }, text, icon, hint, do)
}

func (t *Tab) answerInView() *answerPage {
	for _, p := range t.answers {
		if p.item == t.pages.Selected() {
			return p
		}
	}
	return nil
}

// asked returns the question of the page in view, if it has one.
func (t *Tab) asked() *question {
	if p := t.answerInView(); p != nil {
		return p.question
	}
	return nil
}

func (t *Tab) turnTo(page *container.TabItem) {
	if t.pages.Selected() == page {
		t.turned()
	} else {
		t.pages.Select(page)
	}
}

// turned suits the controls to the page in view. A question needs arrivals that
// do not depend on the policy, which only a synthetic load or a trace has.
func (t *Tab) turned() {
	if m := t.model; t.asked() != nil && (m.source == m.paper || m.source == m.server) {
		m.choose(m.load)
	}
	if p := t.answerInView(); p != nil {
		t.desk.OnTurned(p.outcome)
	} else {
		t.desk.OnTurned(t.outcome)
	}
	t.layOutForm()
	t.refresh()
}

func (t *Tab) choose(s *source) {
	if s == t.model.source {
		return
	}
	t.working.Abandon()
	t.model.choose(s)
	t.remember()
	if t.asked() != nil && (s == t.model.paper || s == t.model.server) {
		t.turnTo(t.monitor)
	} else {
		t.turned()
	}
}

func (t *Tab) edited() {
	if err := t.model.edited(); err != nil {
		t.desk.Fail(err)
	}
	t.remember()
	t.refresh()
}
