package ui

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/lesson"
	"github.com/trustbench/trustbench/ui/widgets"
)

// lessonRunner opens and closes lessons, one at a time.
type lessonRunner struct {
	desk      *desk.Desk // the user's
	tabs      *tabArea
	status    *statusBar
	newTabSet func(*desk.Desk) *tabSet
	report    func() // exports the lesson's report
	onClosed  func() // if set, is called once, when the user has left the lesson
}

// open starts the lesson of that name, or a scenario file.
func (r *lessonRunner) open(name string) {
	r.onClosed = nil
	var loaded *scenario.Scenario
	var inputs []scenario.Input
	r.desk.Work("Opening the lesson", func(ctx context.Context, env *action.Env) (err error) {
		if loaded, err = scenario.Load(env.Files, name); err != nil {
			return err
		}
		inputs, err = loaded.Survey(ctx, env)
		return err
	}, func(err error) {
		switch {
		case err != nil:
		case len(inputs) > 0:
			r.askAboutInputs(inputs, func() { r.setUp(loaded) })
		default:
			r.setUp(loaded)
		}
	})
}

// preview is [lessonRunner.open], and calls closed when the user has left that lesson.
func (r *lessonRunner) preview(name string, closed func()) {
	r.open(name)
	r.onClosed = closed
}

func (r *lessonRunner) setUp(loaded *scenario.Scenario) {
	var course *lesson.Course
	r.desk.Work("Opening the lesson", func(ctx context.Context, env *action.Env) (err error) {
		course, err = lesson.Begin(ctx, env, loaded)
		return err
	}, func(err error) {
		if err == nil {
			r.start(course)
		}
	})
}

func (r *lessonRunner) start(course *lesson.Course) {
	if r.tabs.lesson != nil {
		r.tabs.lesson.close()
		r.tabs.lesson = nil
	}
	r.tabs.own.setShown(false)
	l := &openLesson{tabs: r.newTabSet(r.desk.ForLesson(course.Env()))}
	l.Lesson = lesson.New(course, lesson.Host{
		User: r.desk, Desk: l.tabs.desk,
		Stage: func() {
			r.tabs.show(l.Screen(), nil)
			l.tabs.setShown(false)
			r.status.setQuiet(true)
		},
		Explore: func(o command.Outcome) {
			l.tabs.bringUp(l.tabs.named(course.Lab))
			if o.Result != nil {
				l.tabs.show(o)
			}
			r.status.setQuiet(false)
			r.tabs.show(l.tabs.content, l.Bar())
		},
		Close: r.close, Choose: r.choose, Report: r.report, Restart: func() { r.setUp(course.Scenario) },
	})
	r.tabs.lesson = l
	l.Start()
}

func (r *lessonRunner) close() {
	l := r.tabs.lesson
	if l == nil {
		return
	}
	r.tabs.lesson = nil
	l.close()
	r.status.setQuiet(false)
	r.tabs.showOwn("")
	if closed := r.onClosed; closed != nil {
		r.onClosed = nil
		closed()
	}
}

// typedKey hands the lesson a key that no control has used.
func (r *lessonRunner) typedKey(key *fyne.KeyEvent) {
	if r.tabs.lesson != nil && r.desk.Window.Canvas().Overlays().Top() == nil {
		r.tabs.lesson.TypedKey(key.Name)
	}
}

// askAboutInputs names every file and folder that a scenario takes, and calls
// open if the user agrees. Nothing has been copied or read before that.
func (r *lessonRunner) askAboutInputs(inputs []scenario.Input, open func()) {
	names := make([]string, len(inputs))
	for i, in := range inputs {
		names[i] = in.String()
	}
	list := widgets.NewLines()
	list.SetText(strings.Join(names, "\n"))
	about := fmt.Sprintf("This scenario works on copies of %s from your disk. "+
		"What they hold can appear in its results, and in a report.", view.Count(len(inputs), "input"))
	box := widgets.NewDialog(r.desk.Window, "Open this scenario?", "Cancel",
		widgets.Between(widgets.Paragraph(about), list, nil), widgets.PlainButton("Open", open).AsPrimary())
	box.Resize(fyne.NewSize(760, 340))
	widgets.ShowDialog(r.desk.Window, box)
}
