package queuecmd

import (
	"fmt"
	"time"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// This file words a simulation from the clients' side. Where they retry or give up,
// what the server did with each attempt no longer says what they got.

// callsNote says what a comparison or a plan then measures.
const callsNote = "A call counts as served only if its client got an answer in time. " +
	"Its wait runs from its first attempt to the start of that service."

func shareLabel(byCalls bool) string {
	if byCalls {
		return "Share of calls (%)"
	}
	return "Share of arrivals (%)"
}

func (r *SimResult) callsSentence(arrived []classRow) string {
	sentence := fmt.Sprintf("Under %s, with %s, %s of %s succeeded", r.Policy, view.Count(r.Workers, "worker"),
		view.Percent(r.Overall.SucceededShare()), view.Count(r.Overall.Calls.Calls, "call"))
	if len(arrived) == 1 {
		return sentence + "."
	}
	share := func(c classRow) string { return view.Percent(c.calls.SucceededShare()) + " of " + c.name }
	return fmt.Sprintf("%s: %s and %s.", sentence, share(arrived[0]), share(arrived[len(arrived)-1]))
}

// attemptsNote says what the calls cost the server.
func (r *SimResult) attemptsNote() string {
	all := r.Overall
	note := fmt.Sprintf("The clients made %s, of which %s were served",
		view.Count(all.Arrived, "attempt"), view.Figure(all.Served))
	if all.Wasted == 0 {
		return note + "."
	}
	return fmt.Sprintf("%s; %s of those were wasted on a client that had gone.",
		note, view.Percent(float64(all.Wasted)/float64(all.Served)))
}

// aftermath says how the calls ended in the last tenth of the run, if the surge was over by then.
func (r *SimResult) aftermath() string {
	if r.load.surge == (sim.Surge{}) || len(r.timeline) == 0 {
		return ""
	}
	last := r.timeline[len(r.timeline)-1]
	first := r.timeline[len(r.timeline)-1-len(r.timeline)/10]
	var succeeded, failed int
	for class, now := range last.Calls {
		failed += now.Failed - first.Calls[class].Failed
		succeeded += now.Succeeded - first.Calls[class].Succeeded
	}
	if first.Time < r.load.surge.To || succeeded+failed == 0 {
		return ""
	}
	length := (last.Time - first.Time).Round(time.Millisecond)
	return fmt.Sprintf(" In the last %s, after the surge, %s did.",
		view.Span(length), view.Percent(float64(succeeded)/float64(succeeded+failed)))
}

func callsTable(rows []classRow) view.Table {
	columns := []view.Column{
		view.Words("Class"), view.Figures("Calls"), view.Figures("Succeeded"), view.Figures("Failed"),
		view.Figures("Undecided"), view.Figures("Share succeeded"), view.Figures("Wasted attempts"),
	}
	return view.NewTable("Calls, as their clients saw them", columns, rows, func(row classRow) []view.Cell {
		c := row.calls
		return []view.Cell{
			view.Text(row.name), view.Int(c.Calls), view.Int(c.Succeeded), view.Int(c.Failed),
			view.Int(c.Undecided()), shareCell(c.Succeeded, c.Calls), view.Int(c.Wasted),
		}
	})
}

// callsChart draws, for all classes together, what was asked for against what came of it.
func callsChart(timeline []sim.Sample) chart.Chart {
	line := func(name string, colour int, style chart.Style, count func(sim.Calls) int) chart.Series {
		series := chart.Series{Name: name, Colour: colour, Style: style}
		for i, now := range timeline[min(1, len(timeline)):] {
			before, more := timeline[i], 0
			for class := range now.Calls {
				more += count(now.Calls[class]) - count(before.Calls[class])
			}
			series.Points = append(series.Points,
				chart.Point{X: now.Time.Seconds(), Y: float64(more) / (now.Time - before.Time).Seconds()})
		}
		return series
	}
	return chart.Chart{
		Title: "Calls", X: timeAxis(timeline), Y: chart.Axis{Label: "Count a second"},
		Series: []chart.Series{
			line("calls", grey, chart.Line, func(c sim.Calls) int { return c.Calls }),
			line("succeeded", chart.Number(scene.Sky), chart.Line, func(c sim.Calls) int { return c.Succeeded }),
			line("wasted", chart.Number(scene.Red), chart.Dashed, func(c sim.Calls) int { return c.Wasted }),
		},
	}
}
