// Package report writes results for people who do not have the program: as one
// HTML page that refers to nothing outside itself, or a table at a time as CSV.
// Start at [OfScenario], [Worksheet], [OfRecording] or [OfOutcome].
package report

import (
	"context"
	_ "embed" // for the page's template
	"html/template"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/recorder"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/mask"
)

//go:embed page.html
var pageTemplate string

// Report is a title and the steps that it tells of.
type Report struct {
	title, summary string
	form           form
	inputs, papers []string
	steps          []step
}

// form is how a report is laid out.
type form int

const (
	full form = iota // with every table and chart
	handout
	worksheet
)

// step is what was said, and what was run if anything was.
type step struct {
	scenario.Step
	heading    string
	line       command.Line // masked; empty if nothing was run
	needs      string       // what else the line needs in a terminal
	view       view.View
	unexpected string // how the result differs from what the scenario expects
	still      *still // stands in for the view's pictures; may be nil
	chosen     int    // by the student, from 1
	solved     bool
}

// OfOutcome reports on one command.
func OfOutcome(o command.Outcome) Report {
	r := OfView(o.Action.Title(), o.Masked(), o.MaskedView())
	r.steps[0].needs = o.Needs()
	return r
}

// OfView is [OfOutcome] for a line and a view that are masked already.
func OfView(title string, line command.Line, v view.View) Report {
	return Report{title: title, steps: []step{{line: line, view: v}}}
}

// OfRecording reports on the actions that a recorder has kept.
func OfRecording(title string, recording *recorder.Recorder) Report {
	entries, forgotten := recording.Entries()
	r := Report{title: title}
	if forgotten > 0 {
		r.summary = "This leaves out " + view.Count(forgotten, "earlier action") + "."
	}
	for i, entry := range entries {
		r.steps = append(r.steps, step{heading: numbered(i) + ": " + entry.Title, line: entry.Line, view: entry.View})
	}
	return r
}

func numbered(i int) string { return "Step " + strconv.Itoa(i+1) }

// Empty reports whether there is no step to tell of.
func (r Report) Empty() bool { return len(r.steps) == 0 }

// page is a report as its template sees it. Only what has the type
// [template.HTML] escapes escaping, and that comes from prose.go and figures.go.
type page struct {
	Title, Summary, Date, Version string
	Lesson, Worksheet             bool
	Inputs, Papers                []string
	Sections                      []section
}

type section struct {
	Heading        string
	Say            template.HTML
	Unexpected     string
	Edited, Rotted []string
	Command, Needs string
	Seed           string
	Inputs         []string
	exercise
	view.View
	Reasons []string
	Figures []figure
	Folded  bool // its reasons and tables are not printed, and open at a click
}

// WriteHTML writes the report as a page with no script, link or secret.
func (r Report) WriteHTML(ctx context.Context, w io.Writer) error {
	p := page{
		Title: r.title, Summary: r.summary, Inputs: r.inputs, Papers: r.papers,
		Lesson: r.form != full, Worksheet: r.form == worksheet,
		Date: time.Now().Format("2 January 2006"), Version: assets.Version,
	}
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
	functions := template.FuncMap{"text": printable, "figure": view.Figure[int], "rows": rowsOf, "join": strings.Join}
	return template.Must(template.New("page").Funcs(functions).Parse(pageTemplate)).Execute(w, p)
}

// printable is what every text goes through on its way into the page.
func printable(text string) string { return view.Printable(mask.PrivateKeys(text)) }

func (s step) section(ctx context.Context) (out section, err error) {
	out = section{
		Heading: s.heading, View: s.view, exercise: s.exercise(), Unexpected: s.unexpected, Needs: s.needs,
		Edited: slices.Sorted(maps.Keys(s.Write)), Rotted: slices.Sorted(maps.Keys(s.Rot)),
	}
	if out.Say, err = rendered(s.Say); err != nil {
		return out, err
	}
	if out.Explain, err = rendered(s.Explain); err != nil {
		return out, err
	}
	if s.line.Command != "" {
		out.Command, out.Seed, out.Inputs = s.line.String(), s.line.Value("seed"), inputsOf(s.line)
	}
	out.Reasons = s.view.Advice(view.Terminal)
	if s.still != nil {
		out.Figures, out.Folded = []figure{s.still.figure()}, true
		return out, nil
	}
	out.Figures, err = figuresOf(ctx, s.view)
	return out, err
}

// inputsOf returns the files that a command read or looked up.
func inputsOf(line command.Line) (names []string) {
	for _, field := range line.Fields {
		if field.Path != command.NoPath && field.Path != command.PathOut {
			names = append(names, field.Value)
		}
	}
	return names
}

// tableRows is as much of a table as fits a printed page or so.
type tableRows struct {
	Shown [][]string
	Of    int
}

func rowsOf(t view.Table) tableRows {
	head := t.Head()
	rows := tableRows{Of: head.Len + head.Omitted}
	for i := range head.Len {
		rows.Shown = append(rows.Shown, head.Shown(i))
	}
	return rows
}
