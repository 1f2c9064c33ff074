package desk

import (
	"context"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
)

// RunLine is [Run] for a tab that still builds a command line.
func (d *Desk) RunLine(args []string, done func(command.Outcome)) *Job {
	return d.RunLineAside(args, func(outcome command.Outcome) {
		if done(outcome); outcome.Err == nil {
			d.OnRun(outcome)
		}
	})
}

// RunLineAside is [RunAside] for such a tab.
func (d *Desk) RunLineAside(args []string, done func(command.Outcome)) *Job {
	a, err := command.Parse(args)
	if err != nil {
		return d.Work(args[0], func(context.Context, *action.Env) error { return err }, func(error) { done(command.Outcome{Args: args, Err: err}) })
	}
	return d.RunAny(a, func(o command.Outcome) {
		o.Args = args
		done(o)
	})
}
