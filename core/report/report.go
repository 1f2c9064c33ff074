// Package report writes results for people who do not have the program: as one
// HTML page that refers to nothing outside itself, or a table at a time as CSV.
// Start at [OfScenario], [OfSitting], [OfOutcome] or [OfComparison].
package report

import (
	"context"
	_ "embed" // for the page's template
	"html/template"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/sitting"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/mask"
)

// mostRows is as many rows of one table as fit a printed page or so.
const mostRows = 50

//go:embed page.html
var pageTemplate string

// Report is a title and the steps that it tells of.
type Report struct {
	title, summary string
	inputs         []string
	steps          []step
}

// step is what was said, and what was run if anything was.
type step struct {
	scenario.Step
	heading    string
	outcome    command.Outcome
	answer     view.View // shown if nothing was run
	unexpected string    // how the result differs from what the scenario expects
}

// OfScenario reports on the steps of a scenario that have been played.
func OfScenario(s *scenario.Scenario, played []scenario.Played) Report {
	r := Report{title: s.Title, summary: s.Summary, inputs: s.Inputs}
	for i, p := range played {
		next := step{Step: s.Steps[i], heading: numbered(i), outcome: p.Outcome}
		if !p.OK {
			next.unexpected = p.Detail
		}
		r.steps = append(r.steps, next)
	}
	return r
}

// OfOutcome reports on one command.
func OfOutcome(title string, outcome command.Outcome) Report {
	return Report{title: title, steps: []step{{outcome: outcome}}}
}

// OfComparison reports on commands that answer one question together: first the
// answer, and then each command under its own heading.
func OfComparison(title string, answer view.View, parts []Part) Report {
	r := Report{title: title, steps: []step{{answer: answer}}}
	for _, part := range parts {
		r.steps = append(r.steps, step{heading: part.Heading, outcome: part.Outcome})
	}
	return r
}

// Part is one of the commands in a comparison.
type Part struct {
	Heading string
	Outcome command.Outcome
}

// OfSitting reports on the actions that a sitting has kept.
func OfSitting(title string, s *sitting.Sitting) Report {
	entries, forgotten := s.Entries()
	r := Report{title: title}
	if forgotten > 0 {
		r.summary = "This leaves out " + view.Count(forgotten, "earlier action") + "."
	}
	for i, entry := range entries {
		outcome := command.Outcome{Args: entry.Args, Result: entry.Result}
		outcome.Action, _ = command.Parse(entry.Args) // it is needed only for the seed
		if entry.Result == nil {
			outcome.Result = remembered(entry.Sentence)
		}
		r.steps = append(r.steps, step{heading: numbered(i), outcome: outcome})
	}
	return r
}

func numbered(i int) string { return "Step " + strconv.Itoa(i+1) }

// Empty reports whether there is no step to tell of.
func (r Report) Empty() bool { return len(r.steps) == 0 }

// remembered is the sentence of a result that a long sitting has let go.
type remembered string

func (r remembered) View() view.View {
	return view.View{Sentence: string(r), Notes: []string{"The details of this result are no longer kept."}}
}

// page is a report as its template sees it. Only what has the type
// [template.HTML] escapes escaping, and that comes from prose.go and figures.go.
type page struct {
	Title, Summary, Version string
	Inputs                  []string
	Sections                []section
}

type section struct {
	Heading         string
	Say             template.HTML
	Ask, Unexpected string
	Task            bool
	Edited, Rotted  []string
	Command, Seed   string
	view.View
	Figures []figure
}

// WriteHTML writes the report as a page with no script, link or secret.
func (r Report) WriteHTML(ctx context.Context, w io.Writer) error {
	p := page{Title: r.title, Summary: r.summary, Version: assets.Version, Inputs: r.inputs}
	for _, s := range r.steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		next, err := s.section(ctx)
		if err != nil {
			return err
		}
		p.Sections = append(p.Sections, next)
	}
	functions := template.FuncMap{"text": printable, "figure": view.Figure[int], "firstRows": firstRows}
	return template.Must(template.New("page").Funcs(functions).Parse(pageTemplate)).Execute(w, p)
}

// printable is what every text goes through on its way into the page.
func printable(text string) string { return view.Printable(mask.PrivateKeys(text)) }

func (s step) section(ctx context.Context) (out section, err error) {
	out = section{
		Heading: s.heading, View: s.answer, Ask: s.Ask, Unexpected: s.unexpected, Task: s.Task,
		Edited: slices.Sorted(maps.Keys(s.Write)), Rotted: slices.Sorted(maps.Keys(s.Rot)),
	}
	if out.Say, err = rendered(s.Say); err != nil || s.outcome.Result == nil {
		return out, err
	}
	out.Command = s.outcome.Masked().String()
	out.Seed, out.View = seedOf(s.outcome.Action), s.outcome.MaskedView()
	out.Figures, err = figuresOf(ctx, out.View)
	return out, err
}

// seedOf returns the value of a command's --seed, which its line leaves out if
// it is the default. It is empty for a command with no such flag.
func seedOf(a action.Action) string {
	if flags := reflect.Indirect(reflect.ValueOf(a)); flags.Kind() == reflect.Struct {
		if seed := flags.FieldByName("Seed"); seed.CanUint() {
			return strconv.FormatUint(seed.Uint(), 10)
		}
	}
	return ""
}

func firstRows(t view.Table) [][]string {
	rows := make([][]string, min(t.Len, mostRows))
	for i := range rows {
		rows[i] = t.Shown(i)
	}
	return rows
}
