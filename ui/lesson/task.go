package lesson

import (
	"context"
	"errors"
	"maps"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
)

// A task is an exercise, and how the student has got on with it.
type task struct {
	*scenario.Task
	values map[string]string // of its controls, by flag
	links  []link
	// controls are kept from beat to beat, with what is being typed in them. They are nil until they are shown.
	controls fyne.CanvasObject

	last       *scenario.Played // the try that is on the stage
	own        *scenario.Played // the student's that counts: the latest that solved it, or else the latest
	refusal    string           // why the last try did not count
	bySolution bool             // last is the lesson's own solution
	hinted     bool
}

func newTask(t *scenario.Task) *task { return &task{Task: t, values: map[string]string{}} }

// isFree reports whether anything may change, so that the task is worked in the tabs.
func (t *task) isFree() bool { return len(t.Controls()) == 0 && !t.AddsLinks() }

func (t *task) solved() bool { return t.own != nil && t.own.OK }

// adopt puts a try that was not made with the controls on the stage, and sets them to it.
func (t *task) adopt(try *scenario.Played) {
	t.last, t.values, t.links, t.controls = try, t.ValuesOf(try.Outcome.Action), slices.Clone(try.Links), nil
}

// toggle adds a link, or takes it away again.
func (t *task) toggle(l link) {
	if i := slices.IndexFunc(t.links, func(old link) bool { return old == l || old == link{l[1], l[0]} }); i >= 0 {
		t.links = slices.Delete(t.links, i, i+1)
	} else if l[0] != l[1] {
		t.links = append(t.links, l)
	}
}

// currentTask returns the task that is shown and can be worked on now, or nil.
func (l *Lesson) currentTask() *task {
	if s := l.step(); s != nil && !l.busy && s.isOpenTask() {
		return s.task
	}
	return nil
}

// edited takes the last try off the stage, since its verdict is not that of the controls any more.
func (l *Lesson) edited() {
	if t := l.currentTask(); t != nil {
		t.last, t.refusal, t.bySolution = nil, "", false
		l.goTo(l.at, setUp)
	}
}

// try plays the task as its controls now stand.
func (l *Lesson) try() {
	if t := l.currentTask(); t != nil {
		values, links := maps.Clone(t.values), slices.Clone(t.links)
		l.attempt(false, func(ctx context.Context) (scenario.Attempt, error) { return t.With(ctx, values, links) })
	}
}

// solve plays the lesson's own solution, which earns the student nothing.
func (l *Lesson) solve() {
	if l.currentTask() == nil || l.step().Solution == "" {
		return
	}
	solution := scenario.Attempt{Run: l.step().Solution}
	l.attempt(true, func(context.Context) (scenario.Attempt, error) { return solution, nil })
}

func (l *Lesson) hint() {
	if t := l.currentTask(); t != nil {
		t.hinted = !t.hinted
		l.refresh()
	}
}

// judge takes what the student has run in the tabs for an attempt at the task.
func (l *Lesson) judge(o command.Outcome) {
	t, s := l.currentTask(), l.step()
	if t == nil || !t.IsAttempt(o) {
		return
	}
	l.attempt(false, func(ctx context.Context) (scenario.Attempt, error) {
		return t.AttemptOf(ctx, o.Action, s.scratch)
	})
}

// attempt plays an attempt from the task's start, just as marking will.
func (l *Lesson) attempt(bySolution bool, made func(context.Context) (scenario.Attempt, error)) {
	var attempt scenario.Attempt
	var played scenario.Played
	var refusal error
	t := l.step().task
	l.busy = true
	l.host.Desk.Work("Trying it", func(ctx context.Context, _ *action.Env) error {
		if attempt, refusal = made(ctx); refusal == nil {
			played, refusal = t.Try(ctx, attempt)
		}
		return ctx.Err()
	}, func(err error) {
		l.busy, t.refusal = false, ""
		switch {
		case err != nil || errors.Is(refusal, context.Canceled):
		case refusal != nil:
			t.refusal = view.Explain(refusal, view.Window)
		default:
			t.last, t.bySolution = &played, bySolution
			if bySolution || l.exploring {
				t.adopt(&played)
			}
			if bySolution {
				t.links = nil // the student draws their own
			}
			if !bySolution && (played.OK || !t.solved()) {
				t.own, l.work.Tasks[l.at+1] = &played, attempt
				l.saveWork()
			}
			l.showTry()
		}
		l.refresh()
	})
}

func (l *Lesson) showTry() {
	l.reveal()
	l.cue()
	switch t := l.step().task; {
	case !l.exploring || t.bySolution:
		l.backToStage()
		l.playback.play()
	default:
		l.playback.show(l.playback.length())
	}
}
