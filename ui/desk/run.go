package desk

import (
	"context"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
)

// Done is an action that has ended. If it failed, the user has been told, and Value is zero.
type Done[R action.Result] struct {
	command.Outcome
	Value R // the outcome's Result, under its own type
}

// Run runs an action in the background, with progress and a Cancel button. The action
// is read on another goroutine, so hand over a copy of one that a form is bound to.
//
// done is called unless latest, which may be nil, has begun other work meanwhile.
func Run[R action.Result](d *Desk, latest *Latest, a action.Of[R], done func(Done[R])) {
	RunAside(d, latest, a, func(ended Done[R]) {
		if done(ended); ended.Err == nil {
			d.OnRun(ended.Outcome)
		}
	})
}

// RunAside is [Run] for side work, such as an export, which no lesson takes for an answer.
func RunAside[R action.Result](d *Desk, latest *Latest, a action.Of[R], done func(Done[R])) {
	if latest == nil {
		latest = new(Latest)
	}
	wanted := latest.Begin()
	latest.Job = d.RunAny(a, func(o command.Outcome) {
		if value, _ := o.Result.(R); wanted() {
			done(Done[R]{o, value})
		}
	})
}

// RunAny is [RunAside] for an action whose type is not known, such as a lesson's.
func (d *Desk) RunAny(a action.Action, done func(command.Outcome)) *Job {
	var outcome command.Outcome
	return d.Work(a.Title(), func(ctx context.Context, env *action.Env) error {
		outcome = d.Execute(ctx, env, a)
		return outcome.Err
	}, func(err error) {
		if err != nil {
			outcome = command.Outcome{Action: a, Err: err}
		}
		done(outcome)
	})
}
