// Package scenariocmd holds the scenario commands.
package scenariocmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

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
	return view.View{
		Sentence: view.Count(len(l.Scenarios), "lesson") + "; play one with `trustbench scenario run NAME`.",
		Tables:   []view.Table{view.Untyped("", columns, l.Scenarios, func(e Entry) []string { return []string{e.Name, e.Title} })},
	}
}

// Run is `scenario run`.
type Run struct {
	Scenario string `arg:"" name:"name-or-file" help:"A lesson's name, or a scenario file."`
	Report   string `placeholder:"FILE.html" help:"Also write the text, commands, tables and charts as one HTML page."`
	Force    bool   `help:"Replace the report if it exists."`
}

// Performance is a scenario played to its end.
type Performance struct {
	OK     bool              `json:"ok"`
	Title  string            `json:"title"`
	Inputs []scenario.Input  `json:"inputs,omitempty"`
	Steps  []scenario.Played `json:"steps"`
	Report string            `json:"report,omitempty"` // the file that was written
}

// Title implements [action.Action].
func (*Run) Title() string { return "A scenario" }

// Run implements [action.Of].
func (r *Run) Run(ctx context.Context, env *action.Env) (*Performance, error) {
	loaded, err := scenario.Load(env.Files, r.Scenario)
	if err != nil {
		return nil, err
	}
	if r.Report == "" {
		return perform(ctx, env, loaded)
	}
	// The scenario plays inside Save, so that a report that cannot be written is refused first.
	var p *Performance
	err = files.Save(env.Files, r.Report, files.SaveOptions{Overwrite: r.Force}, func(w io.Writer) (err error) {
		if p, err = perform(ctx, env, loaded); err != nil {
			return err
		}
		p.Report = r.Report
		return report.OfScenario(loaded, p.Steps).WriteHTML(ctx, w)
	})
	return p, err
}

func perform(ctx context.Context, env *action.Env, loaded *scenario.Scenario) (_ *Performance, err error) {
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
	player, err := scenario.Start(ctx, env, loaded)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, player.Close()) }()
	ok := true
	for !player.Done() {
		played, err := player.Next(ctx, true)
		if err != nil {
			return nil, err
		}
		ok = ok && played.OK
	}
	return &Performance{OK: ok, Title: loaded.Title, Inputs: inputs, Steps: player.Played}, nil
}

// View implements [action.Result].
func (p *Performance) View() view.View {
	var rows [][]string
	failed := 0
	for i, step := range p.Steps {
		verdict := "ok"
		if !step.OK {
			verdict = "FAILED"
			failed++
		}
		if step.Run != "" {
			rows = append(rows, []string{strconv.Itoa(i + 1), verdict, step.Run}, []string{"", "", "  " + step.Detail})
		}
	}
	sentence := fmt.Sprintf("%s: %s went as expected.", p.Title, view.Count(len(p.Steps), "step"))
	if !p.OK {
		sentence = fmt.Sprintf("%s: %d of %s failed.", p.Title, failed, view.Count(len(p.Steps), "step"))
	}
	table := view.Untyped("", []view.Column{view.Figures(""), {}, {}}, rows, func(row []string) []string { return row })
	if p.Report != "" {
		sentence += " The report is in " + p.Report + "."
	}
	return view.View{Sentence: sentence, Failed: !p.OK, Tables: []view.Table{table}}
}
