package report_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

const lesson = `title = "Two labs"
summary = "It ends in a surprise."
[[step]]
say = "Count the rooms."
ask = "How many nodes has the sample?"
choices = ["A dozen", "A score and one"]
answer = 2
explain = "Because of the relays."
focus = "r1"
run = "net info sample:rooms"
expect = { nodes = 21 }
[[step]]
task = true
goal = "Serve them all."
hint = "Count the workers."
allow = ["workers"]
explain = "Seven are plenty."
run = "queue sim --class high:1:150 --duration 1s"
solution = "queue sim --class high:1:150 --duration 1s --workers 7"
expect = { workers = 7 }
`

// labelled gives each step a film that writes which frame it was asked for.
func labelled(s *scenario.Scenario, steps []scenario.Played) (*scenario.Scenario, []scenario.Played) {
	for i := range steps {
		steps[i].Film = &film.Film{Length: time.Second, Frame: func(at time.Duration, look film.Look) film.Frame {
			return film.Frame{Scene: scene.Scene{Size: look.Room, Draw: func(c *scene.Canvas) {
				label := fmt.Sprint(at, look.Focus)
				c.Write(scene.Text{String: label, At: look.Room.Mul(0.5), Font: scene.Font{Size: 16}})
			}}}
		}}
	}
	return s, steps
}

func forbid(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, each := range unwanted {
		if strings.Contains(text, each) {
			t.Errorf("the report holds %q", each)
		}
	}
}

func sourceOf(t *testing.T, r report.Report) string {
	t.Helper()
	var page strings.Builder
	if err := r.WriteHTML(t.Context(), &page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestAHandoutHasTheLastFrameAndTheAnswersAndFoldsItsTables(t *testing.T) {
	s, steps := labelled(played(t, lesson, true))
	prose, drawn := textOf(t, report.OfScenario(s, steps))
	require(t, prose, "A dozen", "The answer is 2 (A score and one).", "Because of the relays.",
		"Goal: Serve them all.", "Solved", "Seven are plenty.", "--workers 7", steps[0].Detail, "Monakhov", "Zhao")
	forbid(t, prose, "Yanovsky", "You chose", "Not yet")
	if drawn = strings.Join(strings.Fields(drawn), " "); drawn != "1s [r1] 1s []" {
		t.Errorf("the pictures are %q", drawn)
	}
	source := sourceOf(t, report.OfScenario(s, steps))
	if first := strings.Index(source, "<table"); first < strings.Index(source, "<details>") {
		t.Errorf("the first table is at %d, and not folded", first)
	}
}

func TestAScenarioThatSetsNothingForAClassPrintsItsTables(t *testing.T) {
	source := sourceOf(t, play(t, "[[step]]\nask = 'Who?'\nexplain = 'The relay.'\nrun = 'net rank sample:rooms'"))
	require(t, source, "<table", "Betweenness", "The relay.")
	forbid(t, source, "<details>", "Monakhov")
}

func TestAReportTellsAStudentsOwnChoiceAndAttempt(t *testing.T) {
	s, steps := played(t, lesson, false)
	steps[0].Chosen = 1
	source := sourceOf(t, report.OfScenario(s, steps))
	require(t, source, "You chose 1 (A dozen).", "Not yet solved")
	forbid(t, source, "Solved", "Seven are plenty.", "--workers 7")
}

func TestAWorksheetTellsNothingEvenInItsSource(t *testing.T) {
	s, steps := labelled(played(t, lesson, false))
	source := sourceOf(t, report.Worksheet(s, steps))
	require(t, source, "Name:", "Count the rooms.", "A dozen", "Your choice",
		"Serve them all.", "Your solution", "Zhao")
	forbid(t, source, "surprise", "answer is", "relays", "plenty", "--workers 7", "olved",
		"<table", "21 nodes", `class="answer`)
	_, drawn := textOf(t, report.Worksheet(s, steps))
	if drawn = strings.Join(strings.Fields(drawn), " "); drawn != "0s [] 0s []" {
		t.Errorf("the pictures are %q", drawn)
	}
	s.Steps[0].Answer = 1
	if sourceOf(t, report.Worksheet(s, steps)) != source {
		t.Error("the worksheet depends on which choice is right")
	}
}

func TestAChoiceIsMarkdownOnPaperAsOnTheStage(t *testing.T) {
	s, steps := played(t, lesson, false)
	s.Steps[0].Choices[0] = "**Two**, with `r1` <i>"
	source := sourceOf(t, report.Worksheet(s, steps))
	require(t, source, "<strong>Two</strong>, with <code>r1</code> &lt;i&gt;")
}
