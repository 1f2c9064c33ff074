package report

import (
	"html/template"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

// IsLesson reports whether a scenario is written for a class: it offers choices, or sets a goal.
// Its report is then a handout, which prints a frame of each step's film in place of the
// tables. So its player should be filming.
func IsLesson(s *scenario.Scenario) bool {
	forClass := func(step scenario.Step) bool { return len(step.Choices) > 0 || step.Goal != "" }
	return slices.ContainsFunc(s.Steps, forClass)
}

// OfScenario reports on the steps of a scenario that have been played. Of a task it
// tells whatever attempt it is handed.
func OfScenario(s *scenario.Scenario, played []scenario.Played) Report {
	r := Report{title: s.Title, summary: s.Summary, inputs: s.Inputs}
	if IsLesson(s) {
		r.form, r.papers = handout, papersOf(s)
	}
	for i, p := range played {
		next := step{Step: s.Steps[i], heading: numbered(i), chosen: p.Chosen, solved: s.Steps[i].Task && p.OK}
		if p.Outcome.Result != nil {
			next.line, next.view = p.Outcome.Masked(), p.Outcome.MaskedView()
		}
		if !p.OK {
			next.unexpected = p.Detail
		}
		if next.Task && !next.solved {
			next.Explain = "" // it would tell the solution
		}
		if r.form == handout && p.Film != nil {
			next.still = &still{film: p.Film, at: p.Film.Length, focus: next.Focus}
		}
		r.steps = append(r.steps, next)
	}
	return r
}

// Worksheet returns the questions and tasks of a scenario, for students to answer on paper.
// Of what was played it takes only each command and the first frame of its film, so a task
// must have been played from its start, and not solved.
func Worksheet(s *scenario.Scenario, played []scenario.Played) Report {
	r := Report{title: s.Title, form: worksheet, papers: papersOf(s)} // a summary tells how it ends
	for i, p := range played {
		whole := s.Steps[i]
		next := step{heading: numbered(i), Step: scenario.Step{
			Say: whole.Say, Ask: whole.Ask, Choices: whole.Choices, Write: whole.Write, Rot: whole.Rot,
			Task: whole.Task, Goal: whole.Goal, Hint: whole.Hint, Allow: whole.Allow,
		}}
		if p.Outcome.Result != nil {
			next.line = p.Outcome.Masked()
		}
		if p.Film != nil {
			next.still = &still{film: p.Film} // with no focus, which may be on the winner
		}
		r.steps = append(r.steps, next)
	}
	return r
}

// papersOf cites the papers of the labs that a scenario uses.
func papersOf(s *scenario.Scenario) (papers []string) {
	for _, paper := range s.Papers() {
		papers = append(papers, paper.Full)
	}
	return papers
}

// still is one frame of a film.
type still struct {
	film  *film.Film
	at    time.Duration
	focus []string
}

func (s still) figure() figure {
	look := film.Look{Room: scene.Pt(film.Width, film.Height), Palette: scene.Light(), Focus: s.focus}
	return figure{SVG: inline(new(scene.Renderer), s.film.Frame(s.at, look).Scene)}
}

// exercise is what a step puts to its reader, as the template sees it.
type exercise struct {
	Ask, Goal, Hint template.HTML
	Choices         []choice
	Allowed         string
	Task, Solved    bool
	Answer, Chosen  int // from 1; 0 if unknown
	Explain         template.HTML
}

type choice struct {
	Number int
	Text   template.HTML
}

func (s step) exercise() exercise {
	e := exercise{
		Ask: phrase(s.Ask), Goal: phrase(s.Goal), Hint: phrase(s.Hint),
		Task: s.Task, Solved: s.solved, Answer: s.Answer, Chosen: s.chosen,
	}
	for i, text := range s.Choices {
		e.Choices = append(e.Choices, choice{i + 1, phrase(text)})
	}
	var allowed []string
	flags := slices.DeleteFunc(slices.Clone(s.Allow), func(name string) bool { return name == scenario.AllowLinks })
	if len(flags) > 0 {
		allowed = append(allowed, "change "+strings.Join(flags, " and "))
	}
	if len(flags) < len(s.Allow) {
		allowed = append(allowed, "add links")
	}
	e.Allowed = strings.Join(allowed, ", and ")
	return e
}
