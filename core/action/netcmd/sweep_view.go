package netcmd

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/netsim/election/sweep"
)

// View implements [action.Result].
func (r *SweepResult) View() view.View {
	runs := view.Count(r.Rows[0].Runs, string(r.Kind)+" network") + " of each size"
	v := view.View{
		Sentence: r.sentence(),
		Basis:    append([]string{runs, RulesTitle(r.Rules)}, conditionsOf(r.config)...),
		Notes:    slices.Clone(r.notes),
		Tables:   []view.Table{r.table()},
		Charts: []chart.Chart{
			r.growthChart("Time to settle", "Ticks", sweep.Row.MeanTicks),
			r.growthChart("Messages", "Messages", sweep.Row.MeanMessages),
			r.curveChart("Distinct candidates",
				chart.Axis{Label: "Candidates", Max: 1}, func(p sweep.MeanPoint) float64 { return p.Candidates }),
			r.curveChart("Share in consensus",
				chart.Axis{Label: "Nodes (%)", Max: 100}, func(p sweep.MeanPoint) float64 { return 100 * p.Consensus }),
		},
	}
	var all sweep.Row
	for _, row := range r.Rows {
		all.Runs, all.Unsettled = all.Runs+row.Runs, all.Unsettled+row.Unsettled
		all.Stolen, all.Split = all.Stolen+row.Stolen, all.Split+row.Split
	}
	if r.Attack != nil {
		v.Sentence += fmt.Sprintf(" With %s under the %s rules, one attacker stole %s and split %s of %s.",
			r.Attack, r.Rules, view.Figure(all.Stolen), view.Figure(all.Split), view.Count(all.Runs, "vote"))
		v.Sentence += " Not tried: other attacks or attackers."
		v.Verdict = view.Open
	}
	if all.Unsettled > 0 {
		v.Sentence += fmt.Sprintf(" %s did not settle, so the time and messages are too low.",
			view.Count(all.Unsettled, "run"))
		v.Verdict = view.Open
	}
	if all.Stolen+all.Split > 0 {
		v.Verdict = view.Bad
	}
	if r.Out != "" {
		v.Notes = append(v.Notes, fmt.Sprintf("Wrote the rows to %s.", r.Out))
	}
	return v
}

func (r *SweepResult) sentence() string {
	if r.TimeExponent != nil && r.MessagesExponent != nil {
		return fmt.Sprintf("On %s networks time grows as n^%.2f and messages as n^%.2f; "+
			"the paper has both linear, n^1.",
			r.Kind, *r.TimeExponent, *r.MessagesExponent)
	}
	row := r.Rows[len(r.Rows)-1]
	return fmt.Sprintf("On average an election of %s takes %s and %s. Give more sizes to see how that grows.",
		view.Count(row.Nodes, "node"), view.Count(whole(row.Ticks.Mean), "tick"),
		view.Count(whole(row.Messages.Mean), "message"))
}

func (r *SweepResult) table() view.Table {
	columns := []view.Column{
		view.Figures("Nodes"), view.Figures("Links"), view.Figures("Ticks"), view.Figures("Messages"),
		view.Figures("Most candidates"), view.Figures("Consensus"),
	}
	if r.Attack != nil {
		columns = append(columns, view.Figures("Stolen"), view.Figures("Split"))
	}
	title := "Mean ± standard deviation of " + view.Count(r.Rows[0].Runs, "run")
	figure := func(s sweep.Spread) view.Cell { return rounded(s.Mean).PlusMinus(rounded(s.SD)) }
	return view.NewTable(title, columns, r.Rows, func(row sweep.Row) []view.Cell {
		return []view.Cell{
			view.Int(row.Nodes), figure(row.Links), figure(row.Ticks), figure(row.Messages), figure(row.Candidates),
			view.Share(row.Consensus.Mean).PlusMinus(view.Share(row.Consensus.SD)),
			view.Int(row.Stolen), view.Int(row.Split),
		}[:len(columns)]
	})
}

// growthChart sets the means beside the paper's claim: growth in proportion,
// from the smallest size on.
func (r *SweepResult) growthChart(title, unit string, figure func(sweep.Row) float64) chart.Chart {
	var measured, linear []chart.Point
	for _, row := range r.Rows {
		n := float64(row.Nodes)
		measured = append(measured, chart.Point{X: n, Y: figure(row)})
		linear = append(linear, chart.Point{X: n, Y: figure(r.Rows[0]) * n / float64(r.Rows[0].Nodes)})
	}
	name := "Measured"
	if e := sweep.Exponent(r.Rows, figure); e != nil {
		name += fmt.Sprintf(": n^%.2f", *e)
	}
	return chart.Chart{
		Title: title, X: chart.Axis{Label: "Nodes"}, Y: chart.Axis{Label: unit},
		Series: []chart.Series{
			{Name: name, Colour: 1, Points: measured},
			{Style: chart.Dots, Colour: 1, Points: measured},
			{Name: "The paper: linear", Style: chart.Dashed, Colour: 2, Points: linear},
		},
	}
}

// curveChart has a curve for each size, or for a few that span them.
func (r *SweepResult) curveChart(title string, y chart.Axis, figure func(sweep.MeanPoint) float64) chart.Chart {
	const mostCurves = 5
	c := chart.Chart{Title: title, X: chart.Axis{Label: "Time (ticks)"}, Y: y}
	curves := min(mostCurves, len(r.Rows))
	for k := range curves {
		row := r.Rows[k*(len(r.Rows)-1)/max(1, curves-1)]
		series := chart.Series{Name: view.Count(row.Nodes, "node")}
		for _, p := range row.Curve {
			series.Points = append(series.Points, chart.Point{X: float64(p.Tick), Y: figure(p)})
		}
		c.Series = append(c.Series, series)
	}
	return c
}
