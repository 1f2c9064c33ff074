package queuecmd

import (
	"slices"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/scheduling"
)

// CompareResult sets the policies side by side.
type CompareResult struct {
	Workers  int                                `json:"workers"`
	Runs     int                                `json:"runs"`
	Policies map[scheduling.Policy]PolicyResult `json:"policies"`
	LoadSummary

	ranked []string // the classes that had requests, highest level first
}

// View implements [action.Result].
func (r *CompareResult) View() view.View {
	if len(r.ranked) == 0 {
		return view.View{Sentence: "No request arrived.", Notes: r.notes}
	}
	top, notes := r.ranked[0], slices.Clone(r.notes)
	if len(r.ranked) > 1 {
		notes = slices.Insert(notes, 0, verdict("all requests", func(p scheduling.Policy) ClassEstimate { return r.Policies[p].Overall }))
	}
	return view.View{
		Sentence: verdict(top, func(p scheduling.Policy) ClassEstimate { return r.Policies[p].Classes[top] }),
		Notes:    append(notes, "Every policy met the same arrivals and service times.", intervalNote(r.Runs)),
		Tables:   []view.Table{r.table()},
		Charts: []chart.Chart{
			r.bars("Served", "Share of arrivals (%)", 100, func(c ClassEstimate) *Estimate { return c.ServedShare }),
			r.bars("Wait of those served", "Median wait (ms)", 1, func(c ClassEstimate) *Estimate { return c.Wait.P50 }),
		},
	}
}

func (r *CompareResult) table() view.Table {
	all := scheduling.Policies()
	return view.Table{
		Title: "Policies",
		Columns: []view.Column{
			view.Words("Class"), view.Words("Policy"), view.Figures("Served"), view.Figures("Median wait (ms)"), view.Figures("p99 wait (ms)"),
		},
		Len: len(r.ranked) * len(all),
		Row: view.UntypedRows(func(i int) []string {
			name, policy := r.ranked[i/len(all)], all[i%len(all)]
			c := r.Policies[policy].Classes[name]
			return []string{name, string(policy), c.ServedShare.text(view.Percent), c.Wait.P50.text(ThreeDigits), c.Wait.P99.text(ThreeDigits)}
		}),
	}
}

func (r *CompareResult) bars(title, label string, scale float64, figure func(ClassEstimate) *Estimate) chart.Chart {
	c := chart.Chart{Title: title, Y: chart.Axis{Label: label, Max: scale}}
	for _, policy := range scheduling.Policies() {
		c.Categories = append(c.Categories, string(policy))
	}
	for colour, name := range r.ranked[:min(len(r.ranked), chartedClasses)] {
		series := chart.Series{Name: name, Style: chart.Bars, Colour: colour + 1}
		for x, policy := range scheduling.Policies() {
			if e := figure(r.Policies[policy].Classes[name]); e != nil {
				series.Points = append(series.Points, chart.Point{X: float64(x), Y: scale * e.Mean})
			}
		}
		c.Series = append(c.Series, series)
	}
	return c
}
