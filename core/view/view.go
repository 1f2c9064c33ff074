// Package view is how a result describes itself, once, for the terminal, the window,
// a spreadsheet and a report. It knows no action and no front end. Start at [View].
package view

import (
	"context"
	"strings"

	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/internal/scene"
)

// View describes a result.
type View struct {
	Verdict  Verdict
	Sentence string // the answer, which leads
	// Basis says what was checked, and on what, in a few short phrases such as "seed 1".
	Basis []string
	// Failed makes the command exit 1. That is for scripts, and says less than the
	// verdict: a replay that was blocked is good, and a request that was refused fails.
	Failed   bool
	Notes    []string // reasons and caveats, a sentence each
	Remedies []Remedy
	Tables   []Table
	// Appendix is the tables that only a report shows, for a reader who did not see the command run.
	Appendix []Table
	Charts   []chart.Chart
	Stages   []Stage
}

// Grounds returns the verdict and its basis as one line, which is empty for a plain fact.
func (v View) Grounds() string {
	if v.Verdict == None {
		return ""
	}
	return strings.Join(append([]string{"Verdict: " + v.Verdict.String()}, v.Basis...), " · ")
}

// Advice returns the notes, and then each remedy that a front end can offer.
func (v View) Advice(in FrontEnd) []string {
	advice := v.Notes[:len(v.Notes):len(v.Notes)]
	for _, r := range v.Remedies {
		if how := r.how(in); how != "" {
			advice = append(advice, "To "+r.Goal+", "+how+".")
		}
	}
	return advice
}

// A Verdict is what a result means for the defender.
type Verdict uint8

// The verdicts.
const (
	None Verdict = iota // a plain fact, such as a count or a file written
	Good                // the question was answered in full, and the mechanism held
	Open                // something was not tried, sampled or inconclusive, and the sentence says what
	Bad                 // it broke: stolen, split, corrupt, run twice, the wrong class dropped
)

// String returns the verdict as a word, which for [None] is empty.
func (v Verdict) String() string { return [...]string{Good: "Good", Open: "Open", Bad: "Bad"}[v] }

// Stage is a result's picture, for a report. It is laid out only when it is asked for.
type Stage struct {
	Title  string
	Legend string // what its shapes and colours mean, or why there is no Scene
	// Scene makes the picture, in the light palette. It is nil if there is too much to draw.
	Scene func(context.Context) (scene.Scene, error)
}
