package ui

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// lessonRunner opens and closes lessons, one at a time.
type lessonRunner struct {
	desk      *desk.Desk // the user's
	tabs      *tabArea
	status    *statusBar
	bar       *lessonBar
	newTabSet func(*desk.Desk) *tabSet
}

func newLessonRunner(d *desk.Desk, tabs *tabArea, status *statusBar, newTabSet func(*desk.Desk) *tabSet) *lessonRunner {
	r := &lessonRunner{desk: d, tabs: tabs, status: status, newTabSet: newTabSet}
	r.bar = newLessonBar(r)
	return r
}

// open starts the lesson of that name, or a scenario file.
func (r *lessonRunner) open(name string) {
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

func (r *lessonRunner) setUp(loaded *scenario.Scenario) {
	l := &lesson{}
	r.desk.Work("Opening the lesson", func(ctx context.Context, env *action.Env) (err error) {
		if l.player, err = scenario.Start(ctx, env, loaded); err != nil {
			return err
		}
		if l.first, err = l.player.Scratch.Copy(ctx); err != nil {
			return errors.Join(err, l.player.Close())
		}
		return nil
	}, func(err error) {
		if err == nil {
			r.start(l)
		}
	})
}

func (r *lessonRunner) start(l *lesson) {
	r.close()
	r.tabs.own.setShown(false)
	d := r.desk.ForLesson(l.first.Env)
	d.OnRun = l.judge
	l.tabs, l.steps, l.title = r.newTabSet(d), l.player.Scenario.Steps, l.player.Scenario.Title
	l.onChange = func() { r.bar.show(l) }
	r.tabs.lesson = l
	r.tabs.putInFront(l.tabs, l.player.Scenario.Lab)
	l.goTo(0)
}

func (r *lessonRunner) close() {
	r.bar.hide()
	r.desk.Window.Canvas().Unfocus() // or keys would go on to a control that is out of sight
	if l := r.tabs.lesson; l != nil {
		r.tabs.lesson = nil
		l.close()
		r.status.watch()
		r.tabs.putInFront(r.tabs.own, "")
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
