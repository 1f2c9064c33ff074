package queuecmd

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/plan"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// PlanResult says how many workers a goal takes.
type PlanResult struct {
	Workers *int              `json:"workers"` // nil if no count that was allowed meets the goal
	Goal    plan.Goal         `json:"goal"`
	Policy  scheduling.Policy `json:"policy"`
	Runs    int               `json:"runs"`
	Rows    []plan.Row        `json:"rows"`              // fewest workers first
	Reserve *plan.Saving      `json:"reserve,omitempty"` // if one meets the goal with fewer workers
	LoadSummary

	load  Load
	trial trial.Trial
}

// View implements [action.Result].
func (r *PlanResult) View() view.View {
	v := view.View{
		Verdict: view.Good, Basis: r.basis(describeLimits(r.trial.Settings.Config), view.Count(r.Runs, "seed")),
		Notes: slices.Clone(r.notes), Tables: []view.Table{r.table()}, Charts: r.charts(),
	}
	if r.Workers == nil {
		most := view.Count(r.Rows[len(r.Rows)-1].Workers, "worker")
		v.Verdict, v.Failed = view.Bad, true
		v.Sentence = fmt.Sprintf("Under %s, the goal %s is not met even by %s.", r.Policy, r.Goal, most)
		v.Remedies = []view.Remedy{{
			Goal: "find a count", Flag: "raise --max-workers or ease --goal", Control: "raise Most workers or ease the goal",
		}}
		if r.load.Clients.Patience > 0 {
			v.Notes = slices.Insert(v.Notes, 0,
				"A call whose service takes longer than its client's patience fails with any count of workers.")
		}
	} else {
		v.Sentence = fmt.Sprintf("Under %s, the goal %s takes %s.", r.Policy, r.Goal, view.Count(*r.Workers, "worker"))
		if slices.ContainsFunc(r.Rows, func(row plan.Row) bool { return row.Workers == *r.Workers && !row.Sure }) {
			v = doubted(v, "It is a close call: an interval reaches past the goal.")
			v.Remedies = []view.Remedy{{
				Goal: "be sure", Flag: "add a worker or raise --runs", Control: "add a worker or raise Seeds",
			}}
		}
		v = r.withDoubts(v)
	}
	if reserved := r.trial.Settings.Reserved(); reserved > 0 {
		v.Notes = append(v.Notes,
			fmt.Sprintf("Each count includes %s that the rules reserve.", view.Count(reserved, "worker")))
	}
	if r.Reserve != nil {
		v.Sentence += " " + describeSaving(r.Reserve)
		if all := r.Reserve.ServedShare; all != nil {
			v.Notes = slices.Insert(v.Notes, 0,
				fmt.Sprintf("With that reserve, %s of all requests are served.", view.Percent(all.Mean)))
		}
	}
	measured := "Waits are of those served, up to the start of service."
	if r.load.Clients.React() {
		measured = callsNote
	}
	v.Notes = append(v.Notes, measured, intervalNote(r.Runs))
	return r.qualified(v)
}

// withDoubts says where a count that meets the goal in the simulator is no promise, or more than the goal needs.
func (r *PlanResult) withDoubts(v view.View) view.View {
	settings, shortest := r.trial.Settings, math.Inf(1) // of the goal's waits, in milliseconds
	for _, t := range r.Goal.Targets() {
		if !t.IsShare() {
			shortest = min(shortest, t.Limit)
		}
	}
	if math.IsInf(shortest, 1) && losesNothing(settings, r.load.Clients) {
		v.Remedies = append(v.Remedies, view.Remedy{
			Goal: "test the count", Flag: "add a wait to --goal", Control: "add a wait to the goal",
		})
		return doubted(v, noLimits)
	}
	timeout := scheduling.Milliseconds(settings.Timeout)
	if timeout > 0 && timeout < shortest && !math.IsInf(shortest, 1) {
		v.Sentence += " Requests are dropped after " + view.Span(settings.Timeout) + ", sooner than the goal's wait."
		v.Remedies = append(v.Remedies, view.Remedy{
			Goal: "let them wait that long", Flag: "raise --timeout", Control: "raise Timeout",
		})
	}
	return r.withCoarseStamps(v, min(shortest, longestWait(settings, r.load.Clients)), "need more")
}

func describeLimits(c scheduling.Config) string {
	places, timeout := "unlimited places", "no timeout"
	if c.Capacity > 0 {
		places = view.Count(c.Capacity, "place")
	}
	if c.Timeout > 0 {
		timeout = "timeout " + view.Span(c.Timeout)
	}
	return places + ", " + timeout
}

func describeSaving(s *plan.Saving) string {
	return fmt.Sprintf("With reserve = %d on the rule %q, it takes %s%s.", s.Reserve, s.Rule,
		view.Count(s.Workers, "worker"), view.When(!s.Sure, ", narrowly"))
}

// finePercent has the digits to tell a share from a goal such as 0.9999.
func finePercent(share float64) string { return humanize.FtoaWithDigits(100*share, 3) + "%" }

func fineShare(share float64) view.Cell {
	cell := view.Number(share, finePercent(share))
	cell.Measure.Share = true
	return cell
}

func heading(t plan.Target) string {
	if t.IsShare() {
		return t.Name
	}
	return t.Name + " wait (ms)"
}

func (r *PlanResult) table() view.Table {
	columns := []view.Column{view.Figures("Workers")}
	for _, t := range r.Goal.Targets() {
		columns = append(columns, view.Figures(heading(t)))
	}
	columns = append(columns, view.Words("Meets the goal"))
	return view.NewTable("Counts tried", columns, r.Rows, func(row plan.Row) []view.Cell {
		cells := []view.Cell{view.Int(row.Workers)}
		for _, t := range r.Goal.Targets() {
			cell := waitCell
			if t.IsShare() {
				cell = fineShare
			}
			cells = append(cells, estimateCell(row.Figures[t.Name], cell))
		}
		switch {
		case row.Sure:
			return append(cells, view.Text("yes"))
		case row.Meets:
			return append(cells, view.Text("narrowly"))
		}
		return append(cells, view.Text("no"))
	})
}

// charts draws each target's figure against the workers, with its limit.
func (r *PlanResult) charts() (charts []chart.Chart) {
	for _, t := range r.Goal.Targets() {
		label, scale := "Wait (ms)", 1.0
		if t.IsShare() {
			label, scale = shareLabel(r.load.Clients.React()), 100
		}
		line := chart.Series{Colour: 1}
		for _, row := range r.Rows {
			if e := row.Figures[t.Name]; e != nil {
				line.Points = append(line.Points, chart.Point{X: float64(row.Workers), Y: scale * e.Mean})
			}
		}
		dots := chart.Series{Name: "tried", Colour: 1, Style: chart.Dots, Points: line.Points}
		most := float64(r.Rows[len(r.Rows)-1].Workers)
		limit := chart.Series{Name: "goal", Colour: 2, Style: chart.Dashed}
		limit.Points = []chart.Point{{Y: scale * t.Limit}, {X: most, Y: scale * t.Limit}}
		charts = append(charts, chart.Chart{
			Title: heading(t), X: chart.Axis{Label: "Workers"}, Y: chart.Axis{Label: label},
			Series: []chart.Series{line, dots, limit},
		})
	}
	return charts
}
