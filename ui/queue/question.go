package queue

import (
	"cmp"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/plan"
	"github.com/trustbench/trustbench/scheduling/trial"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A questionPage asks something of a synthetic load or a trace. The answer's charts
// are on its stage, and its table is in the open drawer.
type questionPage struct {
	*frame.Page
	desk    *desk.Desk
	source  loadOrTrace
	form    *form.Form        // its own settings
	section fyne.CanvasObject // their part of the inspector
	task    func() task       // of the present settings
	prompt  string            // the headline until there is an answer

	latest  desk.Latest
	working bool
	asked   task // what gave the answer
	charts  *fyne.Container
	intro   fyne.CanvasObject // in their place until there is an answer
}

func newQuestionPage(d *desk.Desk, s loadOrTrace, name, prompt string, intro fyne.CanvasObject) *questionPage {
	q := &questionPage{desk: d, source: s, prompt: prompt, form: form.New(d.Prefs, "queue."+name)}
	q.intro, q.charts = intro, container.NewPadded(intro)
	q.Page = &frame.Page{
		Name: name, Primary: button(d, "Run", nil, "Work out the answer for these settings.", q.run),
		Headline: frame.NewHeadline(d, prompt), Stage: q.charts, Drawer: frame.NewDrawer(),
	}
	q.form.OnChanged, q.form.OnSubmit = q.refresh, q.Primary.Press
	return q
}

func (q *questionPage) run() {
	asked := q.task()
	q.working = true
	asked.run(q.desk, &q.latest, func(outcome command.Outcome) {
		q.working = false
		if outcome.Err == nil {
			q.present(asked, outcome)
		}
		q.refresh()
	})
	q.refresh()
}

// show presents the answer for the present settings, which was made elsewhere.
func (q *questionPage) show(outcome command.Outcome) {
	q.latest.Abandon()
	q.working = false
	q.present(q.task(), outcome)
	q.refresh()
}

// clear lets go of the answer.
func (q *questionPage) clear() {
	q.Headline.Prompt(q.prompt)
	q.charts.Objects = []fyne.CanvasObject{q.intro}
	q.charts.Refresh()
	q.Drawer.SetPanels()
	q.refresh()
}

func (q *questionPage) present(asked task, outcome command.Outcome) {
	q.asked = asked
	q.Headline.Show(outcome)
	v := q.Headline.Shown()
	q.charts.Objects = []fyne.CanvasObject{chartRow(v.Charts)}
	q.charts.Refresh()
	q.Drawer.SetPanels(frame.PanelsOf(view.View{Tables: v.Tables})...)
	q.Drawer.Open("")
}

func (q *questionPage) refresh() {
	q.form.Recheck()
	problem, outcome := cmp.Or(problemOf(q.source), q.form.Problem()), q.Headline.Outcome()
	q.Primary.DisableBecause(problem)
	instead := cmp.Or(
		problem, view.When(q.working, "Working…"), view.When(outcome.Result == nil, q.prompt),
		view.When(!q.task().is(q.asked.action), "The settings have changed since this answer. Press Run."),
	)
	if instead != "" {
		q.Headline.Tell(view.View{Sentence: instead})
	} else {
		q.Headline.Show(outcome)
	}
}

func (q *questionPage) picture() image.Image {
	if result := q.Headline.Outcome().Result; result != nil && len(result.View().Charts) > 0 {
		return widgets.Snapshot(chartRow(result.View().Charts), fyne.NewSize(960, 400))
	}
	return nil
}

func (q *questionPage) seedsField(runs *int) *form.Field {
	return form.Slider(q.form, "Seeds", runs, form.Whole(2, trial.MaxRuns), 2, 3, 5, 10, 20, 50, 100)
}

// comparePage asks which policy suits the load.
type comparePage struct {
	*questionPage
	action queuecmd.Compare // for what the source does not set
}

func newComparePage(d *desk.Desk, s loadOrTrace) *comparePage {
	defaults := *command.New[queuecmd.Compare]()
	p := &comparePage{action: defaults, questionPage: newQuestionPage(d, s, "Compare",
		"Which policy suits this load? Press Run.",
		frame.Intro("All four policies meet the same arrivals and service times, once for each seed.\n"+
			"Every figure comes with its confidence interval.", "Describe the load, and press Run."))}
	p.section = frame.Section("Comparison", p.seedsField(&p.action.Runs).Remembered().Row)
	p.task = func() task {
		a := defaults
		run := p.source.flags(&a.SourceFlags)
		a.Runs, a.WorkersFlag, a.QueueFlags = p.action.Runs, run.WorkersFlag, run.QueueFlags
		return taskOf(&a)
	}
	return p
}

// planPage asks how many workers the load needs.
type planPage struct {
	*questionPage
	action queuecmd.Plan // for what the source does not set
}

func newPlanPage(d *desk.Desk, s loadOrTrace) *planPage {
	const example = "p99=200ms,served=0.999"
	defaults := *command.New[queuecmd.Plan]()
	p := &planPage{action: defaults, questionPage: newQuestionPage(d, s, "Plan",
		"How many workers does this load need? Set a goal, and press Run.",
		frame.Intro("The load is simulated with more and more workers, to find the fewest that meet a goal.\n"+
			"The goal "+example+" asks that 99% wait at most 200 ms, and that 99.9% are served.\n"+
			"One class's own is written high:p99=50ms.", "Set a goal, and press Run."))}
	own := &p.action
	own.Goal, _ = plan.ParseGoal(example) // which is right
	goal := form.Entry(p.form, "Goal", &own.Goal, textKind(plan.ParseGoal, example)).Unlabelled().Check(func() error {
		if synthetic, ok := p.source.(*loadSource); ok { // a trace's classes are known only once it is read
			if load, err := synthetic.current().Load(); err == nil {
				return own.Goal.Check(load.Classes)
			}
		}
		return nil
	})
	p.section = frame.Section("Goal", rowsOf(remembered(
		goal, policyField(p.form, &own.Policy),
		form.Entry(p.form, "Most workers", &own.MaxWorkers, form.Whole(1, scheduling.MaxWorkers)), p.seedsField(&own.Runs),
	)...)...)
	p.task = func() task {
		a := *own
		a.SourceFlags = defaults.SourceFlags
		a.QueueFlags = p.source.flags(&a.SourceFlags).QueueFlags
		return taskOf(&a)
	}
	return p
}
