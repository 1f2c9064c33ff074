// Package scenariocmd holds the scenario commands.
package scenariocmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
)

// Commands is `trustbench scenario`.
type Commands struct {
	List List `cmd:"" help:"Name the built-in lessons."`
	Run  Run  `cmd:"" help:"Play a lesson or a scenario file in a sandbox, and check what it expects."`

	Pack   Pack   `cmd:"" help:"Write the students' copy of a lesson, with no answers."`
	Answer Answer `cmd:"" help:"Write a hand-in: your name, your choices and your command for each task."`
	Grade  Grade  `cmd:"" help:"Mark a folder of hand-ins."`
}

// List is `scenario list`.
type List struct{}

// Listing names the lessons.
type Listing struct {
	Scenarios []Entry `json:"scenarios"`
}

// Entry is one lesson of a [Listing].
type Entry struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Lab   string `json:"lab"`
}

// Title implements [action.Action].
func (*List) Title() string { return "The lessons" }

// Run implements [action.Of].
func (*List) Run(context.Context, *action.Env) (*Listing, error) {
	lessons, err := scenario.Lessons()
	if err != nil {
		return nil, err
	}
	listing := &Listing{}
	for _, lesson := range lessons {
		listing.Scenarios = append(listing.Scenarios, Entry{lesson.Name, lesson.Title, lesson.Lab})
	}
	return listing, nil
}

// View implements [action.Result].
func (l *Listing) View() view.View {
	columns := []view.Column{view.Words("Name"), view.Words("Title")}
	row := func(e Entry) []view.Cell { return []view.Cell{view.Text(e.Name), view.Text(e.Title)} }
	return view.View{
		Sentence: view.Count(len(l.Scenarios), "lesson") + "; play one with `trustbench scenario run NAME`.",
		Tables:   []view.Table{view.NewTable("", columns, l.Scenarios, row)},
	}
}

// Run is `scenario run`.
type Run struct {
	Scenario string `arg:"" name:"name-or-file" help:"A lesson's name, or a scenario file."`
	Report   string `kong:"-"` // the terminal's global --report
	Force    bool   `help:"Replace the report if it exists."`

	Worksheet bool `help:"Leave the answers out of the report, and add room for a student's."`
}

// Playthrough is a scenario played to its end.
type Playthrough struct {
	OK     bool              `json:"ok"`
	Title  string            `json:"title"`
	Inputs []scenario.Input  `json:"inputs,omitempty"`
	Steps  []scenario.Played `json:"steps"`
	// ToSolve are the tasks of a students' copy, which has no solutions. They are not passed, and not failed.
	ToSolve []int  `json:"to_solve,omitempty"`
	Report  string `json:"report,omitempty"` // the file that was written

	packed bool // so nothing was expected of a step that is no task
	claims int  // in all the expects
}

// Title implements [action.Action].
func (*Run) Title() string { return "A scenario" }

// Run implements [action.Of].
func (r *Run) Run(ctx context.Context, env *action.Env) (*Playthrough, error) {
	loaded, err := scenario.Load(env.Files, r.Scenario)
	if err != nil {
		return nil, err
	}
	if r.Report == "" && r.Worksheet {
		remedy := view.Remedy{Goal: "name it", Flag: "give --report FILE.html"}
		return nil, remedy.For(errors.New("a worksheet needs a file"))
	}
	if r.Report == "" {
		return play(ctx, env, loaded, false)
	}
	if err := keepLesson(env, loaded, r.Report); err != nil {
		return nil, err
	}
	// The scenario plays inside Save, so that a report that cannot be written is refused first.
	var p *Playthrough
	err = files.Save(env.Files, r.Report, files.SaveOptions{Overwrite: r.Force}, func(w io.Writer) (err error) {
		if p, err = play(ctx, env, loaded, report.IsLesson(loaded) && !r.Worksheet); err != nil {
			return err
		}
		p.Report = r.Report
		if r.Worksheet {
			return writeWorksheet(ctx, env, loaded, w)
		}
		return report.OfScenario(loaded, p.Steps).WriteHTML(ctx, w)
	})
	return p, err
}

func play(ctx context.Context, env *action.Env, loaded *scenario.Scenario, filming bool) (_ *Playthrough, err error) {
	inputs, err := loaded.Survey(ctx, env)
	if err != nil {
		return nil, err
	}
	if len(inputs) > 0 {
		fmt.Fprintln(env.Log, "This scenario works on copies of:")
	}
	for _, in := range inputs {
		fmt.Fprintln(env.Log, " ", in)
	}
	p := &Playthrough{OK: true, Title: loaded.Title, Inputs: inputs, packed: loaded.Packed}
	if p.Steps, err = playAll(ctx, env, loaded, filming); err != nil {
		return nil, err
	}
	for i, played := range p.Steps {
		p.claims += len(loaded.Steps[i].Expect)
		switch {
		case played.OK:
		case loaded.Packed && loaded.Steps[i].Task:
			p.ToSolve = append(p.ToSolve, i+1)
		default:
			p.OK = false
		}
	}
	return p, nil
}

// playAll plays a scenario to its end, with the solutions that it has.
func playAll(
	ctx context.Context, env *action.Env, s *scenario.Scenario, filming bool,
) (_ []scenario.Played, err error) {
	player, err := scenario.Start(ctx, env, s)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, player.Close()) }()
	player.Filming = filming
	for !player.Done() {
		if _, err := player.Next(ctx, true); err != nil {
			return nil, err
		}
	}
	return player.Played, nil
}

// View implements [action.Result].
func (p *Playthrough) View() view.View {
	var rows [][]view.Cell
	failed, commands := 0, 0
	for i, step := range p.Steps {
		state := "ok"
		if slices.Contains(p.ToSolve, i+1) {
			state = "to solve"
		} else if !step.OK {
			state = "FAILED"
			failed++
		}
		if step.Run != "" {
			commands++
			rows = append(rows,
				[]view.Cell{view.Int(i + 1), view.Text(state), view.Text(step.Run)},
				[]view.Cell{{}, {}, view.Text("  " + step.Detail)})
		}
	}
	table := view.TableOf("", []view.Column{view.Figures(""), {}, {}}, rows)
	steps := view.Count(len(p.Steps), "step")
	v := view.View{
		Verdict: view.Good, Sentence: fmt.Sprintf("%s: %s went as expected.", p.Title, steps),
		Basis: []string{
			view.Count(commands, "command") + " run in a sandbox", view.Count(p.claims, "claim") + " checked",
		},
		Failed: !p.OK, Tables: []view.Table{table},
	}
	switch {
	case !p.OK:
		v.Verdict, v.Sentence = view.Bad, fmt.Sprintf("%s: %d of %s failed.", p.Title, failed, steps)
	case len(p.ToSolve) > 0:
		v.Verdict = view.Open
		v.Sentence = fmt.Sprintf("%s: played %s. Yours to solve: %s.", p.Title, steps, stepsText(p.ToSolve))
	case p.packed:
		v.Verdict, v.Sentence = view.None, fmt.Sprintf("%s: played %s of the students' copy.", p.Title, steps)
	case p.claims == 0:
		v.Verdict, v.Sentence = view.None, fmt.Sprintf("%s: played %s, with no expect to check.", p.Title, steps)
	}
	if p.Report != "" {
		v.Sentence += " The report is in " + p.Report + "."
	}
	return v
}
