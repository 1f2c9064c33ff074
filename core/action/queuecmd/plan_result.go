package queuecmd

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/scheduling"
)

// PlanResult says how many workers a goal takes.
type PlanResult struct {
	Workers *int              `json:"workers"` // nil if no count that was allowed meets the goal
	Goal    string            `json:"goal"`
	Policy  scheduling.Policy `json:"policy"`
	Runs    int               `json:"runs"`
	Rows    []PlanRow         `json:"rows"` // fewest workers first
	LoadSummary

	goal []target
}

// PlanRow is one count of workers that was tried.
type PlanRow struct {
	Workers     int                  `json:"workers"`
	Meets       bool                 `json:"meets"`        // every mean meets the goal
	Sure        bool                 `json:"sure"`         // and so does all of every interval
	Figures     map[string]*Estimate `json:"figures"`      // by the goal's names; waits are in milliseconds
	ServedShare *Estimate            `json:"served_share"` // of all requests
}

// View implements [action.Result].
func (r *PlanResult) View() view.View {
	v := view.View{Notes: slices.Clone(r.notes), Tables: []view.Table{r.table()}, Charts: r.charts()}
	if r.Workers == nil {
		most := view.Count(r.Rows[len(r.Rows)-1].Workers, "worker")
		v.Sentence, v.Failed = fmt.Sprintf("Under %s, the goal %s is not met even by %s.", r.Policy, r.Goal, most), true
		v.Notes = append(v.Notes, "Allow more workers, or ease the goal.")
	} else {
		v.Sentence = fmt.Sprintf("Under %s, the goal %s takes %s.", r.Policy, r.Goal, view.Count(*r.Workers, "worker"))
		if slices.ContainsFunc(r.Rows, func(row PlanRow) bool { return row.Workers == *r.Workers && !row.Sure }) {
			v.Notes = append(v.Notes, "It is a close call: an interval reaches past the goal. Add a worker, or narrow it with more seeds.")
		}
	}
	v.Notes = append(v.Notes, "Waits are of those served, up to the start of service.", intervalNote(r.Runs))
	return v
}

// finePercent has the digits to tell a share from a goal such as 0.9999.
func finePercent(share float64) string { return humanize.FtoaWithDigits(100*share, 3) + "%" }

func (t target) heading() string {
	if t.metric == shareServed {
		return t.name
	}
	return t.name + " wait (ms)"
}

func (r *PlanResult) table() view.Table {
	columns := []view.Column{view.Figures("Workers")}
	for _, t := range r.goal {
		columns = append(columns, view.Figures(t.heading()))
	}
	return view.Untyped("Counts tried", append(columns, view.Words("Meets the goal")), r.Rows, func(row PlanRow) []string {
		cells := []string{view.Figure(row.Workers)}
		for _, t := range r.goal {
			format := ThreeDigits
			if t.metric == shareServed {
				format = finePercent
			}
			cells = append(cells, row.Figures[t.name].text(format))
		}
		switch {
		case row.Sure:
			return append(cells, "yes")
		case row.Meets:
			return append(cells, "narrowly")
		}
		return append(cells, "no")
	})
}

// charts draws each target's figure against the workers, with its limit.
func (r *PlanResult) charts() (charts []chart.Chart) {
	for _, t := range r.goal {
		label, scale := "Wait (ms)", 1.0
		if t.metric == shareServed {
			label, scale = "Share of arrivals (%)", 100
		}
		line := chart.Series{Colour: 1}
		for _, row := range r.Rows {
			if e := row.Figures[t.name]; e != nil {
				line.Points = append(line.Points, chart.Point{X: float64(row.Workers), Y: scale * e.Mean})
			}
		}
		dots := chart.Series{Name: "tried", Colour: 1, Style: chart.Dots, Points: line.Points}
		most := float64(r.Rows[len(r.Rows)-1].Workers)
		limit := chart.Series{Name: "goal", Colour: 2, Style: chart.Dashed, Points: []chart.Point{{Y: scale * t.limit}, {X: most, Y: scale * t.limit}}}
		charts = append(charts, chart.Chart{
			Title: t.heading(), X: chart.Axis{Label: "Workers"}, Y: chart.Axis{Label: label}, Series: []chart.Series{line, dots, limit},
		})
	}
	return charts
}
