// Package commandtest lets a test run a command line.
package commandtest

import (
	"context"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
)

// Run is [command.Parse] and then [command.Run].
func Run(ctx context.Context, env *action.Env, args []string) command.Outcome {
	a, err := command.Parse(args)
	if err != nil {
		return command.Outcome{Err: err}
	}
	return command.Run(ctx, env, a)
}
