package ui

import (
	"context"
	"errors"
	"reflect"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
)

// lesson is a scenario being shown, in tabs of its own.
type lesson struct {
	tabs     *tabSet
	player   *scenario.Player // touched only by the job that plays a step
	steps    []scenario.Step
	title    string
	onChange func()

	first    *scenario.Scratch // a copy from before the first step
	shown    []shownStep
	at       int    // the step on the bar; len(shown) while its question waits
	playing  bool   // a step is running
	feedback string // on the student's last try at a task
}

// shownStep is a step that has been played, with a copy of the scratch folder
// as it left it, where the user may try things.
type shownStep struct {
	scenario.Played
	scratch *scenario.Scratch
}

func (l *lesson) close() {
	l.tabs.close()
	errs := []error{l.first.Close(), l.player.Close()}
	for _, step := range l.shown {
		errs = append(errs, step.scratch.Close())
	}
	if err := errors.Join(errs...); err != nil {
		fyne.LogError("cleaning up after a lesson", err)
	}
}

// waiting reports whether the step on the bar has yet to be played.
func (l *lesson) waiting() bool { return l.at == len(l.shown) }

func (l *lesson) finished() bool { return !l.waiting() && l.at == len(l.steps)-1 }

func (l *lesson) next() {
	switch {
	case l.playing || l.finished():
	case l.waiting():
		l.play()
	default:
		l.goTo(l.at + 1)
	}
}

func (l *lesson) back() {
	if !l.playing && l.at > 0 {
		l.goTo(l.at - 1)
	}
}

// goTo shows a step. One that was played before shows its stored result and
// runs nothing; a new one that asks a question waits for Next.
func (l *lesson) goTo(step int) {
	l.at, l.feedback = step, ""
	switch {
	case !l.waiting():
		l.present()
	case l.steps[step].Ask == "":
		l.play()
	}
	l.onChange()
}

func (l *lesson) play() {
	var step shownStep
	l.playing = true
	l.onChange()
	l.tabs.desk.Work("Playing the step", func(ctx context.Context, env *action.Env) (err error) {
		l.player.Scratch.Env.Progress = env.Progress
		if len(l.player.Played) == len(l.shown) { // else only the copy failed last time
			if _, err = l.player.Next(ctx, false); err != nil {
				return err
			}
		}
		step.Played = l.player.Played[len(l.shown)]
		step.scratch, err = l.player.Scratch.Copy(ctx)
		return err
	}, func(err error) {
		l.playing = false
		if err == nil {
			l.shown = append(l.shown, step)
			l.present()
		}
		l.onChange()
	})
}

// present shows the latest result up to the current step.
func (l *lesson) present() {
	l.tabs.desk.Env = l.shown[l.at].scratch.Env
	for i := l.at; i >= 0; i-- {
		if outcome := l.shown[i].Outcome; outcome.Result != nil {
			l.tabs.show(outcome)
			return
		}
	}
}

// judge checks the student's own run against the task, if the step is one.
func (l *lesson) judge(o command.Outcome) {
	if l.waiting() || !l.steps[l.at].Task {
		return
	}
	ok, detail := l.steps[l.at].Judge(o.Result)
	if !ok && !isAttempt(o.Action, l.steps[l.at]) {
		return
	}
	if broken := l.steps[l.at].Expect.Explain(o.Result); len(broken) > 0 {
		detail = strings.Join(broken, "; ") + "."
	}
	l.feedback = "Not yet: " + detail
	if ok {
		l.feedback = "Solved. " + detail
	}
	l.onChange()
}

// isAttempt reports whether an action is the command that the task's solution uses.
// Any other, such as an audit after mending a file, is only a look around.
func isAttempt(a action.Action, task scenario.Step) bool {
	solution, _ := scenario.ParseLine(task.Solution) // checked when the scenario was read
	return reflect.TypeOf(a) == reflect.TypeOf(solution)
}

// solve runs the task's solution on the student's copy.
func (l *lesson) solve() {
	solution, err := scenario.ParseLine(l.steps[l.at].Solution)
	if err != nil {
		return // the step is no task
	}
	l.tabs.desk.RunAny(solution, func(o command.Outcome) {
		if o.Err == nil {
			l.tabs.show(o)
			l.judge(o)
		}
	})
}
