package queuecmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/compare"
	"github.com/trustbench/trustbench/scheduling/stage"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// CompareResult sets the policies side by side.
type CompareResult struct {
	Workers  int                                  `json:"workers"`
	Runs     int                                  `json:"runs"`
	Policies map[scheduling.Policy]compare.Result `json:"policies"`
	LoadSummary

	ranked  []string // the classes that had requests, highest level first
	top     int      // how many of them have the highest level
	byCalls bool     // clients retry or give up
	load    Load
	trial   trial.Trial
}

// View implements [action.Result].
func (r *CompareResult) View() view.View {
	v := view.View{Notes: slices.Clone(r.notes)}
	v.Basis = r.basis(view.Count(r.Workers, "worker"), view.Count(r.Runs, "seed"))
	if len(r.ranked) == 0 {
		v.Sentence = "No request arrived."
		return v
	}
	top := func(p scheduling.Policy) compare.Figures { return r.Policies[p].Classes[r.ranked[0]] }
	ranking := compare.Rank(top)
	whom, everyone := r.ranked[0], "all requests"
	if r.byCalls {
		whom, everyone = "the calls of "+whom, "all calls"
	}
	if r.TraceSummary != nil && len(r.load.Classes) == 1 { // with no rules, the class has no name of the user's
		whom = everyone
	}
	v.Sentence = describeRanking(whom, ranking)
	if len(r.ranked) > 1 {
		overall := compare.Rank(func(p scheduling.Policy) compare.Figures { return r.Policies[p].Overall })
		v.Notes = slices.Insert(v.Notes, 0, describeRanking(everyone, overall))
	}
	// serves reports whether an end of each top class's interval is within the tolerated loss.
	serves := func(p scheduling.Policy, end func(*trial.Estimate) float64) bool {
		return !slices.ContainsFunc(r.ranked[:r.top], func(class string) bool {
			share := r.Policies[p].Classes[class].Share()
			return share != nil && end(share) < 1-toleratedLoss
		})
	}
	low, high := func(e *trial.Estimate) float64 { return e.Low }, func(e *trial.Estimate) float64 { return e.High }
	switch {
	case !slices.ContainsFunc(scheduling.Policies(), func(p scheduling.Policy) bool { return serves(p, high) }):
		v.Verdict = view.Bad
		v.Sentence += " No policy serves 99%" + view.When(r.top > 1, " of every class of the top level") + "."
		if r.top > 1 {
			v.Notes = append(v.Notes, "The top level is "+strings.Join(r.ranked[:r.top], ", ")+".")
		}
	case r.load.Whole && losesNothing(r.trial.Settings, r.load.Clients):
		v.Verdict, v.Notes = view.Open, append(v.Notes, noLimits+" Go by the waits.")
	case len(ranking.Best) == 1 && ranking.Trade == compare.NoTrade && serves(ranking.First.Policy, low):
		v.Verdict = view.Good
		v = r.withCoarseStamps(v, longestWait(r.trial.Settings, r.load.Clients), "would be dropped")
	default:
		v.Verdict = view.Open
	}
	if r.byCalls {
		v.Notes = append(v.Notes, callsNote)
	}
	v.Notes = append(v.Notes, "Every policy met the same arrivals and service times.", intervalNote(r.Runs))
	v.Tables, v.Charts = []view.Table{r.table()}, r.charts()
	return r.qualified(v)
}

func (r *CompareResult) charts() []chart.Chart {
	median := func(c compare.Figures) *trial.Estimate { return c.Waits().P50 }
	charts := []chart.Chart{
		r.bars(r.shareName(), shareLabel(r.byCalls), 100, compare.Figures.Share),
		r.bars("Wait of those served", "Median wait (ms)", 1, median),
	}
	if r.byCalls {
		wasted := func(c compare.Figures) *trial.Estimate { return c.WastedShare }
		charts = append(charts, r.bars("Wasted", "Share of served attempts (%)", 100, wasted))
	}
	return charts
}

func (r *CompareResult) shareName() string {
	if r.byCalls {
		return "Succeeded"
	}
	return "Served"
}

func describeRanking(whom string, r compare.Ranking) string {
	a, b := r.First, r.Second
	shares := view.Percent(a.Share.Mean) + " against " + view.Percent(b.Share.Mean)
	waits := func(x, y trial.Estimate) string {
		return stage.ThreeDigits(x.Mean) + " against " + stage.ThreeDigits(y.Mean) + " ms"
	}
	var text string
	switch {
	case len(r.Best) == 0:
		text = "too few were served to compare the policies"
	case r.Trade == compare.ShareForMedian:
		text = fmt.Sprintf("it is a trade: %s serves more (%s), and %s sooner (median %s)",
			a.Policy, shares, b.Policy, waits(b.Median, a.Median))
	case r.Trade == compare.ShareForP99:
		text = fmt.Sprintf("it is a trade: %s serves more (%s), and %s has the shorter p99 (%s)",
			a.Policy, shares, b.Policy, waits(b.P99, a.P99))
	case r.Trade == compare.MedianForP99:
		text = fmt.Sprintf("it is a trade: %s has the shorter median wait (%s), and %s the shorter p99 (%s)",
			a.Policy, waits(a.Median, b.Median), b.Policy, waits(b.P99, a.P99))
	default:
		text = describeBest(r)
	}
	return fmt.Sprintf("For %s, %s.", whom, text)
}

// describeBest names the best, and gives the figures of both ends where their shares differ.
func describeBest(r compare.Ranking) string {
	lead, last := r.First, r.Second
	figures := fmt.Sprintf("serves %s after a median wait of %s ms",
		view.Percent(lead.Share.Mean), stage.ThreeDigits(lead.Median.Mean))
	if lead.ServesMore(last) {
		figures += fmt.Sprintf(", and %s %s after %s ms",
			last.Policy, view.Percent(last.Share.Mean), stage.ThreeDigits(last.Median.Mean))
	}
	var names []string
	for _, policy := range r.Best {
		names = append(names, string(policy))
	}
	switch n := len(names); n {
	case len(scheduling.Policies()):
		return fmt.Sprintf("no policy is clearly ahead: %s %s", lead.Policy, figures)
	case 1:
		return fmt.Sprintf("%s does best: it %s", lead.Policy, figures)
	default:
		return fmt.Sprintf("%s and %s do best: %s %s", strings.Join(names[:n-1], ", "), names[n-1], lead.Policy, figures)
	}
}

func intervalNote(runs int) string {
	return fmt.Sprintf("Each figure is the mean of %s, with its 95%% confidence interval in brackets.",
		view.Count(runs, "seed"))
}

func (r *CompareResult) table() view.Table {
	all := scheduling.Policies()
	columns := []view.Column{
		view.Words("Class"), view.Words("Policy"), view.Figures(r.shareName()),
		view.Figures("Median wait (ms)"), view.Figures("p99 wait (ms)"),
	}
	if r.byCalls {
		columns = append(columns, view.Figures("Attempts a call"), view.Figures("Work wasted"))
	}
	return view.Table{
		Title: "Policies", Columns: columns,
		Len: len(r.ranked) * len(all),
		Row: func(i int) []view.Cell {
			name, policy := r.ranked[i/len(all)], all[i%len(all)]
			c := r.Policies[policy].Classes[name]
			cells := []view.Cell{
				view.Text(name), view.Text(string(policy)), estimateCell(c.Share(), view.Share),
				estimateCell(c.Waits().P50, waitCell), estimateCell(c.Waits().P99, waitCell),
			}
			if r.byCalls {
				attempts := float64(c.Arrived) / float64(c.Calls.Calls)
				cells = append(cells, view.Real(attempts, 2), estimateCell(c.WastedShare, view.Share))
			}
			return cells
		},
	}
}

func (r *CompareResult) bars(
	title, label string, scale float64, figure func(compare.Figures) *trial.Estimate,
) chart.Chart {
	c := chart.Chart{Title: title, Y: chart.Axis{Label: label, Max: scale}}
	for _, policy := range scheduling.Policies() {
		c.Categories = append(c.Categories, string(policy))
	}
	for rank, name := range r.ranked[:min(len(r.ranked), stage.MostColours)] {
		series := chart.Series{Name: name, Style: chart.Bars, Colour: chart.Number(stage.Colour(rank))}
		for x, policy := range scheduling.Policies() {
			if e := figure(r.Policies[policy].Classes[name]); e != nil {
				series.Points = append(series.Points, chart.Point{X: float64(x), Y: scale * e.Mean})
			}
		}
		c.Series = append(c.Series, series)
	}
	return c
}
