package scenariocmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
)

// Pack is `scenario pack`.
type Pack struct {
	Lesson string `arg:"" path:"in" help:"A lesson's name, or a scenario file."`
	Out    string `required:"" placeholder:"FILE" path:"out" help:"The students' copy. The lesson's inputs are copied beside it."`
	Force  bool   `help:"Replace the files if they exist."`
}

// Packed is a students' copy that was written.
type Packed struct {
	Out       string   `json:"out"`
	Title     string   `json:"title"`
	Questions int      `json:"questions"`
	Tasks     int      `json:"tasks"`
	Inputs    []string `json:"inputs,omitempty"`   // beside Out, and to be sent with it
	Withheld  []string `json:"withheld,omitempty"` // the files that only a solution reads
	// Faults are what playing the lesson showed: a step that fails, or a task that is solved
	// from the start or whose solution another step runs.
	Faults []string `json:"lesson_faults,omitempty"`
}

// Title implements [action.Action].
func (*Pack) Title() string { return "The students' copy" }

// Command implements [command.Named].
func (*Pack) Command() string { return "scenario pack" }

// Run implements [action.Of].
func (c *Pack) Run(ctx context.Context, env *action.Env) (*Packed, error) {
	lesson, err := scenario.Load(env.Files, c.Lesson)
	if err != nil {
		return nil, err
	}
	if _, err := lesson.Survey(ctx, env); err != nil {
		return nil, err
	}
	if err := keepLesson(env, lesson, c.Out); err != nil {
		return nil, err
	}
	students, withheld, err := lesson.Pack(ctx, env.Files)
	if err != nil {
		return nil, err
	}
	p := &Packed{Out: c.Out, Title: lesson.Title, Inputs: students.Inputs, Withheld: withheld}
	for _, step := range lesson.Steps {
		if step.IsQuestion() {
			p.Questions++
		}
		if step.Task {
			p.Tasks++
		}
	}
	opt := files.SaveOptions{Overwrite: c.Force}
	err = files.Save(env.Files, c.Out, opt, func(w io.Writer) (err error) {
		text := students.Text()
		if p.Faults, err = rehearse(ctx, env, lesson, text); err != nil {
			return err
		}
		if err := students.CopyInputs(ctx, env.Files, filepath.Dir(c.Out), opt); err != nil {
			return err
		}
		_, err = io.WriteString(w, text)
		return err
	})
	return p, err
}

// rehearse plays a lesson, and then the text of its copy as a student will get it.
func rehearse(ctx context.Context, env *action.Env, lesson *scenario.Scenario, text string) (faults []string, _ error) {
	solved, err := playAll(ctx, env, lesson, false)
	if err != nil {
		return nil, err
	}
	students, err := scenario.Read(lesson.Name, strings.NewReader(text))
	if err != nil {
		return nil, fmt.Errorf("the students' copy of %w", err)
	}
	unsolved, err := playAll(ctx, env, students, false)
	if failed, ok := errors.AsType[*scenario.StepError](err); ok && ctx.Err() == nil {
		return nil, fmt.Errorf("%s: step %d cannot be played until a task is solved, so students could not go on: %w",
			lesson.Name, failed.Step, failed.Err)
	} else if err != nil {
		return nil, err
	}
	for i, step := range lesson.Steps {
		switch {
		case !solved[i].OK:
			faults = append(faults, fmt.Sprintf("step %d fails: %s", i+1, solved[i].Detail))
		case step.Task && unsolved[i].OK:
			faults = append(faults, fmt.Sprintf("step %d is a task that is solved from the start", i+1))
		case step.Task:
			same := func(other scenario.Played) bool { return sameCommand(other, solved[i]) }
			if shown := slices.IndexFunc(unsolved, same); shown >= 0 && shown != i {
				faults = append(faults, fmt.Sprintf("step %d shows the solution of step %d", shown+1, i+1))
			}
		}
	}
	return faults, nil
}

func sameCommand(a, b scenario.Played) bool {
	return a.Outcome.Action != nil && b.Outcome.Action != nil &&
		slices.Equal(command.LineOf(a.Outcome.Action).Args(), command.LineOf(b.Outcome.Action).Args())
}

// View implements [action.Result].
func (p *Packed) View() view.View {
	v := view.View{Sentence: fmt.Sprintf("Wrote the students' copy of “%s” to %s, with %s and %s.",
		p.Title, p.Out, view.Count(p.Questions, "question"), view.Count(p.Tasks, "task"))}
	if len(p.Faults) > 0 {
		v.Verdict, v.Basis = view.Open, []string{"the lesson was played first"}
		v.Sentence += " The lesson needs mending before you send it."
	}
	for _, fault := range p.Faults {
		v.Notes = append(v.Notes, "In the lesson, "+strings.TrimSuffix(fault, ".")+".")
	}
	if p.Questions+p.Tasks == 0 {
		v.Notes = append(v.Notes, "There will be nothing to mark, since no step has choices or is a task.")
	}
	if len(p.Inputs) > 0 {
		v.Notes = append(v.Notes, "Send what lies beside it too: "+firstFew(p.Inputs)+".")
	}
	if len(p.Withheld) > 0 {
		v.Notes = append(v.Notes, "Left out, since only a solution reads it: "+firstFew(p.Withheld)+
			". To give students such a file, name it in a step's text.")
	}
	return v
}

func firstFew(names []string) string {
	const shown = 8
	if len(names) <= shown {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(names[:shown], ", "), view.Figure(len(names)-shown))
}

// keepLesson refuses to write over a lesson or one of its inputs, even with leave to replace a file.
func keepLesson(env *action.Env, lesson *scenario.Scenario, out string) error {
	if files.Same(env.Files, lesson.Name, out) {
		return fmt.Errorf("%s: this is the lesson itself; choose another name", out)
	}
	for _, name := range lesson.InputPaths() {
		in, errIn := env.Files.Resolve(name)
		path, errOut := env.Files.Resolve(out)
		if errIn == nil && errOut == nil && files.Within(in, path) {
			return fmt.Errorf("%s: this is among the lesson's inputs; choose another name", out)
		}
	}
	return nil
}
