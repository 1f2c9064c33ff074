package homework

import (
	"context"
	"errors"
	"fmt"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/scenario"
)

// lessonFaults names what makes the lesson unfit to mark by.
func (g *grader) lessonFaults(ctx context.Context, env *action.Env) ([]string, error) {
	faults, err := g.questionFaults(ctx, env)
	if err != nil {
		return nil, err
	}
	for i, step := range g.lesson.Steps {
		if !step.Task {
			continue
		}
		switch fault, err := g.taskFault(ctx, i+1, step); {
		case err != nil:
			return nil, err
		case fault != "":
			faults = append(faults, fault)
		}
	}
	return faults, nil
}

// questionFaults names the questions whose step does not end as it expects, so that their answer is in doubt.
func (g *grader) questionFaults(ctx context.Context, env *action.Env) (_ []string, err error) {
	player, err := scenario.Start(ctx, env, g.lesson)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, player.Close()) }()
	faults := []string{}
	for i, step := range g.lesson.Steps {
		if !step.IsQuestion() || step.Task || len(step.Expect) == 0 {
			continue
		}
		if err := player.SkipTo(ctx, i+1); err != nil {
			return nil, err
		}
		played, err := player.Next(ctx, false)
		if err != nil {
			return nil, err
		}
		if !played.OK {
			faults = append(faults, fmt.Sprintf("step %d fails, so its answer may be wrong: %s", i+1, played.Detail))
		}
	}
	return faults, nil
}

// taskFault says if the teacher's solution would get no point, or a student who changed nothing would get one.
func (g *grader) taskFault(ctx context.Context, number int, step scenario.Step) (string, error) {
	solution, err := Check(ctx, g.lesson, number, scenario.Attempt{Run: step.Solution}, g.limits)
	if err != nil {
		return "", err
	}
	if !solution.Solved {
		return fmt.Sprintf("the solution gets no point in step %d: %s", number, solution.Detail), nil
	}
	if step.Run == "" {
		return "", nil
	}
	start, err := g.check(ctx, number, scenario.Attempt{Run: step.Run})
	if err != nil || !start.Solved {
		return "", err
	}
	return fmt.Sprintf("step %d is a task that is solved from the start", number), nil
}
