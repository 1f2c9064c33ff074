package scenariocmd

import (
	"context"
	"errors"
	"io"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/scenario"
)

// writeWorksheet plays a scenario as a student who solves no task, so that no picture shows a solution.
func writeWorksheet(ctx context.Context, env *action.Env, s *scenario.Scenario, w io.Writer) (err error) {
	player, err := scenario.Start(ctx, env, s)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, player.Close()) }()
	player.Filming = true
	afterTask := false
	for _, step := range s.Steps {
		afterTask = afterTask || step.Task
		if _, err := player.Next(ctx, false); err != nil && afterTask && ctx.Err() == nil {
			player.Skip() // it needs the solution, so it is printed with no picture
		} else if err != nil {
			return err
		}
	}
	return report.Worksheet(s, player.Played).WriteHTML(ctx, w)
}
