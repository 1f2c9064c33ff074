package scenariocmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/homework"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
)

// Answer is `scenario answer`.
type Answer struct {
	File   string       `arg:"" path:"in" help:"The lesson that you were given."`
	Name   string       `required:"" help:"Your name."`
	Choice []StepChoice `sep:"none" placeholder:"STEP=K" help:"Your answer to a step's question. Both count from 1. May be repeated."`
	Task   []StepTask   `sep:"none" placeholder:"STEP=COMMAND" help:"Your command for a task. Your files that it names are handed in with it. May be repeated."`
	Out    string       `required:"" placeholder:"FILE" path:"out" help:"The hand-in to write."`
	Force  bool         `help:"Replace the file if it exists."`
	Limits
}

// StepChoice is an answer to a question. Its text is 2=1.
type StepChoice struct{ Step, Choice int }

// MarshalText implements [encoding.TextMarshaler].
func (c StepChoice) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%d=%d", c.Step, c.Choice), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *StepChoice) UnmarshalText(text []byte) error {
	step, choice, _ := strings.Cut(string(text), "=")
	var errStep, errChoice error
	c.Step, errStep = strconv.Atoi(strings.TrimSpace(step))
	c.Choice, errChoice = strconv.Atoi(strings.TrimSpace(choice))
	if errStep != nil || errChoice != nil {
		return errors.New("give the numbers of the step and of your choice, as in 2=1")
	}
	return nil
}

// StepTask is a command for a task. Its text is 6=queue sim --workers 3.
type StepTask struct {
	Step int
	Run  string
}

// MarshalText implements [encoding.TextMarshaler].
func (t StepTask) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%d=%s", t.Step, t.Run), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *StepTask) UnmarshalText(text []byte) (err error) {
	step, run, _ := strings.Cut(string(text), "=")
	t.Run = run
	if t.Step, err = strconv.Atoi(strings.TrimSpace(step)); err != nil || strings.TrimSpace(run) == "" {
		return errors.New("give the step's number and your command in quotes, as in '6=queue sim --workers 3'")
	}
	return nil
}

// Answered is a hand-in that was written. It does not say whether a choice is right.
type Answered struct {
	Out        string  `json:"out"`
	Name       string  `json:"name"`
	Choices    int     `json:"choices"`
	Tasks      []Tried `json:"tasks"`
	Unanswered []int   `json:"unanswered"` // the steps whose question or task was left out
}

// Tried is a task's command, played as marking will play it.
type Tried struct {
	Step   int      `json:"step"`
	Run    string   `json:"run"`
	Files  []string `json:"files,omitempty"`
	Solved bool     `json:"solved"`
	Detail string   `json:"detail"`
}

// Title implements [action.Action].
func (*Answer) Title() string { return "A hand-in" }

// Command implements [command.Named].
func (*Answer) Command() string { return "scenario answer" }

// Run implements [action.Of]. A task that is not solved is handed in all the same.
func (c *Answer) Run(ctx context.Context, env *action.Env) (*Answered, error) {
	given, err := scenario.Load(env.Files, c.File)
	if err != nil {
		return nil, err
	}
	if _, err := given.Survey(ctx, env); err != nil {
		return nil, err
	}
	lesson, err := given.StudentsCopy(ctx, env.Files) // as in marking, the solution's files are not there
	if err != nil {
		return nil, err
	}
	h := homework.New(lesson)
	h.Name = strings.TrimSpace(c.Name)
	if h.Name == "" {
		return nil, errors.New("--name is empty")
	}
	if err := cmp.Or(keepLesson(env, given, c.Out), c.addChoices(lesson, h)); err != nil {
		return nil, err
	}
	r := &Answered{Out: c.Out, Name: h.Name, Choices: len(h.Choices)}
	err = files.Save(env.Files, c.Out, files.SaveOptions{Overwrite: c.Force}, func(w io.Writer) (err error) {
		if err := c.addTasks(ctx, env, lesson, h); err != nil {
			return err
		}
		for number, attempt := range h.Tasks {
			h.Tasks[number] = given.WithAnswerFiles(attempt)
		}
		if err := h.Write(w); err != nil {
			return err
		}
		r.Tasks, err = c.try(ctx, lesson, h)
		return err
	})
	r.Unanswered = unanswered(lesson, h)
	return r, err
}

func (c *Answer) addChoices(lesson *scenario.Scenario, h *homework.HandIn) error {
	for _, given := range c.Choice {
		step, err := stepOf(lesson, given.Step, "question", scenario.Step.IsQuestion)
		switch _, twice := h.Choices[given.Step]; {
		case err != nil:
			return fmt.Errorf("--choice: %w", err)
		case twice:
			return fmt.Errorf("--choice: step %d is answered twice", given.Step)
		case given.Choice < 1 || given.Choice > len(step.Choices):
			return fmt.Errorf("--choice: step %d has the choices 1 to %d, and no %d",
				given.Step, len(step.Choices), given.Choice)
		}
		h.Choices[given.Step] = given.Choice
	}
	return nil
}

// stepOf returns a step that must be of a kind, or else says which are.
func stepOf(lesson *scenario.Scenario, number int, kind string, is func(scenario.Step) bool) (scenario.Step, error) {
	var numbers []int
	for i, step := range lesson.Steps {
		if is(step) {
			numbers = append(numbers, i+1)
		}
	}
	switch {
	case slices.Contains(numbers, number):
		return lesson.Steps[number-1], nil
	case len(numbers) == 0:
		return scenario.Step{}, fmt.Errorf("this lesson has no %s", kind)
	}
	return scenario.Step{}, fmt.Errorf("step %d has no %s; this lesson has one in %s", number, kind, stepsText(numbers))
}

func stepsText(numbers []int) string {
	words := make([]string, len(numbers))
	for i, number := range numbers {
		words[i] = strconv.Itoa(number)
	}
	return "step" + view.When(len(numbers) > 1, "s") + " " + firstFew(words)
}

// addTasks plays the story as far as the last task, to see which of the student's files each one lacks.
func (c *Answer) addTasks(
	ctx context.Context, env *action.Env, lesson *scenario.Scenario, h *homework.HandIn,
) (err error) {
	actions, err := c.actions(env, lesson)
	if err != nil || len(actions) == 0 {
		return err
	}
	player, err := scenario.Start(ctx, env, lesson)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, player.Close()) }()
	for _, number := range slices.Sorted(maps.Keys(actions)) {
		if err := player.SkipTo(ctx, number); err != nil {
			return err
		}
		task, err := player.Before(ctx)
		if err != nil {
			return err
		}
		h.Tasks[number], err = task.AttemptFrom(ctx, actions[number], env.Files)
		if err = errors.Join(err, task.Close()); err != nil {
			return fmt.Errorf("--task: step %d: %w", number, err)
		}
	}
	return nil
}

// actions parses the tasks' commands, by step.
func (c *Answer) actions(env *action.Env, lesson *scenario.Scenario) (map[int]action.Action, error) {
	actions := map[int]action.Action{}
	for _, given := range c.Task {
		if _, err := stepOf(lesson, given.Step, "task", func(s scenario.Step) bool { return s.Task }); err != nil {
			return nil, fmt.Errorf("--task: %w", err)
		}
		if actions[given.Step] != nil {
			return nil, fmt.Errorf("--task: step %d is answered twice", given.Step)
		}
		a, err := scenario.ParseLine(given.Run)
		if err != nil {
			return nil, fmt.Errorf("--task: step %d: %w", given.Step, err)
		}
		for _, field := range command.LineOf(a).Fields {
			if field.Path != command.NoPath && files.Same(env.Files, field.Value, c.Out) {
				return nil, fmt.Errorf("%s: step %d uses this file; choose another name", c.Out, given.Step)
			}
		}
		actions[given.Step] = a
	}
	return actions, nil
}

func (c *Answer) try(ctx context.Context, lesson *scenario.Scenario, h *homework.HandIn) ([]Tried, error) {
	tried := []Tried{}
	for _, number := range slices.Sorted(maps.Keys(h.Tasks)) {
		attempt := h.Tasks[number]
		verdict, err := homework.Check(ctx, lesson, number, attempt, c.limits())
		if err != nil {
			return nil, err
		}
		tried = append(tried, Tried{
			Step: number, Run: attempt.Run, Files: slices.Sorted(maps.Keys(attempt.Files)),
			Solved: verdict.Solved, Detail: verdict.Detail,
		})
	}
	return tried, nil
}

func unanswered(lesson *scenario.Scenario, h *homework.HandIn) []int {
	numbers := []int{}
	for i, step := range lesson.Steps {
		if _, tried := h.Tasks[i+1]; step.Task && !tried || step.IsQuestion() && h.Choices[i+1] == 0 {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// View implements [action.Result]. It is never good, since only the teacher's lesson knows the answers.
func (r *Answered) View() view.View {
	v := view.View{Sentence: fmt.Sprintf("Wrote the hand-in of %s to %s, with %s and %s.",
		r.Name, r.Out, view.Count(r.Choices, "choice"), view.Count(len(r.Tasks), "task"))}
	var unsolved []int
	for _, task := range r.Tasks {
		state := "Solved. "
		if !task.Solved {
			state, unsolved = "Not yet: ", append(unsolved, task.Step)
		}
		with := view.When(len(task.Files) > 0, ", with "+firstFew(task.Files))
		v.Notes = append(v.Notes, fmt.Sprintf("Step %d%s: %s%s", task.Step, with, state, task.Detail))
	}
	if len(unsolved) > 0 {
		v.Sentence += " Not solved: " + stepsText(unsolved) + "."
	}
	if len(r.Unanswered) > 0 {
		v.Sentence += " Not answered: " + stepsText(r.Unanswered) + "."
	}
	if len(unsolved)+len(r.Unanswered) > 0 {
		v.Verdict, v.Basis = view.Open, []string{view.Count(len(r.Tasks), "task") + " played as in marking"}
	}
	return v
}
