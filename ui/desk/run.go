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
		done(ended)
		if ended.Err == nil {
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
	var outcome command.Outcome
	latest.Job = d.Work(a.Title(), func(ctx context.Context, env *action.Env) error {
		outcome = d.Execute(ctx, env, a)
		return outcome.Err
	}, func(err error) {
		if err != nil {
			outcome = command.Outcome{Action: a, Err: err}
		}
		if value, _ := outcome.Result.(R); wanted() {
			done(Done[R]{outcome, value})
		}
	})
}
