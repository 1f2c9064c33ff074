package scenariocmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/homework"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/prose"
)

// Grade is `scenario grade`. A program that runs it must call [homework.ChildMain] first, as must a test.
type Grade struct {
	Lesson string `arg:"" path:"in" help:"Your own lesson, with its answers: a name, or a scenario file."`
	Dir    string `arg:"" path:"in" help:"The folder of hand-ins."`
	Out    string `placeholder:"CSV" path:"out" help:"Also write the marks for a spreadsheet."`
	Force  bool   `help:"Replace the file if it exists."`
	Limits
}

// Graded is a class's marks.
type Graded struct {
	Title string `json:"title"`
	*homework.Marks
	Out string `json:"out,omitempty"`

	limits homework.Limits
}

// Title implements [action.Action].
func (*Grade) Title() string { return "The marks" }

// Command implements [command.Named].
func (*Grade) Command() string { return "scenario grade" }

// Run implements [action.Of].
func (c *Grade) Run(ctx context.Context, env *action.Env) (*Graded, error) {
	lesson, err := scenario.Load(env.Files, c.Lesson)
	if err != nil {
		return nil, err
	}
	if err := c.checkOut(env, lesson); err != nil {
		return nil, err
	}
	r := &Graded{Title: lesson.Title, Out: c.Out, limits: c.limits()}
	if r.Marks, err = homework.Grade(ctx, env, lesson, c.Dir, r.limits); err != nil || c.Out == "" {
		return r, err
	}
	return r, c.save(env, func(w io.Writer) error { return report.WriteCSV(ctx, w, r.Table()) })
}

func (c *Grade) save(env *action.Env, write func(io.Writer) error) error {
	return files.Save(env.Files, c.Out, files.SaveOptions{Overwrite: c.Force}, write)
}

// checkOut refuses a table that could not be written, so that a class is not marked in vain.
func (c *Grade) checkOut(env *action.Env, lesson *scenario.Scenario) error {
	if c.Out == "" {
		return nil
	}
	if err := keepLesson(env, lesson, c.Out); err != nil {
		return err
	}
	if isHandIn(env, c.Out) {
		return fmt.Errorf("%s: this is a hand-in; choose another name", c.Out)
	}
	// The trial ends before the marking starts, since the table may be in the folder that is marked.
	trial := errors.New("only a trial")
	if err := c.save(env, func(io.Writer) error { return trial }); !errors.Is(err, trial) {
		return err
	}
	return nil
}

func isHandIn(env *action.Env, name string) bool {
	if info, err := env.Files.Stat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := files.Open(env.Files, name)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = homework.Read(file)
	return err == nil
}

// View implements [action.Result].
func (r *Graded) View() view.View {
	v := view.View{
		Verdict: view.Good,
		Basis:   []string{"every task played again", "each within " + r.limits.String()},
		Tables:  []view.Table{r.scores(), r.Answers()}, Appendix: []view.Table{r.Table()},
	}
	problems, points := 0, 0
	for _, student := range r.Students {
		if student.Problem != "" {
			problems++
		} else {
			points += student.Score
		}
	}
	sound := len(r.Students) - problems
	v.Sentence = r.Title + ": no mark stands yet."
	if sound > 0 {
		v.Sentence = fmt.Sprintf("%s: marked %s, with a mean of %.1f out of %d.",
			r.Title, view.Count(sound, "hand-in"), float64(points)/float64(sound), r.Students[0].OutOf)
	}
	doubt := func(sentence string) { v.Verdict, v.Sentence = view.Open, v.Sentence+" "+sentence }
	if problems > 0 {
		doubt("A problem with " + view.Count(problems, view.When(sound > 0, "more ")+"file") + " needs your eye.")
	}
	if len(r.Faults) > 0 {
		doubt("The lesson needs mending before these marks can stand.")
	}
	for _, fault := range r.Faults {
		v.Notes = append(v.Notes, view.Capital(strings.TrimSuffix(fault, "."))+".")
	}
	var passed []string
	folders := 0
	for _, p := range r.PassedOver {
		passed = append(passed, fmt.Sprintf("%s (%s)", p.File, p.Why))
		if p.Folder {
			folders++
		}
	}
	if folders > 0 {
		doubt(fmt.Sprintf("What is in %s was not marked.", view.Count(folders, "folder")))
	}
	if len(passed) > 0 {
		v.Notes = append(v.Notes, "Passed over: "+firstFew(passed)+".")
	}
	if r.Out != "" {
		v.Sentence += " The marks are in " + r.Out + "."
	}
	return v
}

// scores is a table of each student's score, with those that have a problem first.
func (r *Graded) scores() view.Table {
	columns := []view.Column{
		view.Words("Name"), view.Words("File"), view.Figures("Score"), view.Figures("Out of"), view.Words("Problem"),
	}
	return view.NewTable("", columns, r.ProblemsFirst(), func(s homework.Student) []view.Cell {
		problem := view.Text(view.Printable(s.Problem))
		return []view.Cell{short(s.Name), short(s.File), view.Int(s.Score), view.Int(s.OutOf), problem}
	})
}

// short keeps one long name from widening every row.
func short(text string) view.Cell {
	text = view.Printable(text)
	return view.Abridged(view.Cut(text, 39), text)
}

// Answers is a table of how many chose each answer.
func (r *Graded) Answers() view.Table {
	var rows [][]view.Cell
	for _, q := range r.Questions {
		for i, choice := range q.Choices {
			rows = append(rows, []view.Cell{
				view.Int(q.Step), view.Text(fmt.Sprintf("%d. %s", i+1, prose.Plain(choice.Text))),
				view.Int(choice.Count), view.Text(view.When(i+1 == q.Answer, "right")),
			})
		}
	}
	columns := []view.Column{
		view.Figures("Step"), view.Words("Choice"), view.Figures("Chosen by"), view.Words("Answer"),
	}
	return view.TableOf("How many chose each answer", columns, rows)
}
