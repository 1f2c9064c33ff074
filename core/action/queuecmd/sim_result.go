package queuecmd

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// SimResult is how one simulation stands, at its end or on the way.
type SimResult struct {
	Policy  scheduling.Policy      `json:"policy"`
	Workers int                    `json:"workers"`
	Seed    uint64                 `json:"seed"`
	Classes map[string]ClassResult `json:"classes"`
	Overall ClassResult            `json:"overall"`
	LoadSummary

	// Simulator is the engine, for a view of who is still waiting.
	Simulator *sim.Simulator `json:"-"`

	rows     []classRow
	timeline []sim.Sample
}

// NewSimResult sums up the simulation of a load as far as it has run.
func NewSimResult(s *sim.Simulator, load Load, seed uint64) *SimResult {
	settings, classes := s.Settings(), s.Classes()
	r := &SimResult{
		Policy: settings.Policy, Workers: settings.Workers, Seed: seed,
		Classes: map[string]ClassResult{}, Overall: newClassResult(s.Overall()),
		LoadSummary: load.Summary, Simulator: s, timeline: s.Timeline(),
	}
	for _, class := range settings.Weights.Ranked(classes) {
		result := newClassResult(s.Counts(class), s.Waits(class))
		row := classRow{classes[class].Name, settings.Weights.Level(classes[class]), result}
		r.Classes[row.name], r.rows = row.ClassResult, append(r.rows, row)
	}
	return r
}

// View implements [action.Result].
func (r *SimResult) View() view.View {
	classes := r.Simulator.Classes()
	arrived := slices.DeleteFunc(r.Simulator.Settings().Weights.Ranked(classes), func(class int) bool {
		return r.Classes[classes[class].Name].Arrived == 0
	})
	verdict, why := judge(r.rows)
	return view.View{
		Verdict: verdict, Sentence: r.sentence(), Basis: r.basis(fmt.Sprint("seed ", r.Seed)), Notes: append(why, r.notes...),
		Tables: []view.Table{classTable(r.rows)}, Charts: TimelineCharts(r.timeline, classes, arrived),
	}
}

func (r *SimResult) sentence() string {
	arrived := withRequests(r.rows)
	if len(arrived) == 0 {
		return "No request arrived."
	}
	sentence := fmt.Sprintf("Under %s, %s served %s of %s", r.Policy, view.Count(r.Workers, "worker"),
		view.Percent(r.Overall.ServedShare), view.Count(r.Overall.Arrived, "request"))
	if len(arrived) == 1 {
		return fmt.Sprintf("%s, after a median wait of %s ms.", sentence, threeDigits(r.Overall.Wait.P50))
	}
	share := func(c classRow) string { return view.Percent(c.ServedShare) + " of " + c.name }
	return fmt.Sprintf("%s: %s and %s.", sentence, share(arrived[0]), share(arrived[len(arrived)-1]))
}

// chartedClasses is as many as a legend can hold; the highest levels are shown.
const chartedClasses = 4

// grey is the colour of what belongs to no class.
const grey = 7

// TimelineCharts draws the outcomes and the waits of the first few of the ranked
// classes. A legend names each class once, or it would crowd out a small chart.
func TimelineCharts(timeline []sim.Sample, classes []scheduling.Class, ranked []int) []chart.Chart {
	x := chart.Axis{Label: "Simulated time (s)"}
	if len(timeline) > 0 {
		x.Min, x.Max = timeline[0].Time.Seconds(), timeline[len(timeline)-1].Time.Seconds()
	}
	outcomes := chart.Chart{Title: "Served and dropped", X: x, Y: chart.Axis{Label: "Requests a second"}}
	waits := chart.Chart{Title: "Median and p99 wait", X: x, Y: chart.Axis{Label: "Wait (ms)", Max: 1}}
	for colour, class := range ranked[:min(len(ranked), chartedClasses)] {
		solid := chart.Series{Name: classes[class].Name, Colour: colour + 1}
		dashed := chart.Series{Colour: colour + 1, Style: chart.Dashed}
		served, dropped, median, p99 := solid, dashed, solid, dashed
		for i := 1; i < len(timeline); i++ {
			before, now := timeline[i-1], timeline[i]
			a, b := before.Counts[class], now.Counts[class]
			at, seconds := now.Time.Seconds(), (now.Time - before.Time).Seconds()
			served.Points = append(served.Points, chart.Point{X: at, Y: float64(b.Served-a.Served) / seconds})
			dropped.Points = append(dropped.Points, chart.Point{X: at, Y: float64(b.Dropped()-a.Dropped()) / seconds})
			if b.Served > a.Served {
				median.Points = append(median.Points, chart.Point{X: at, Y: now.Waits[class].P50})
				p99.Points = append(p99.Points, chart.Point{X: at, Y: now.Waits[class].P99})
			}
		}
		outcomes.Series, waits.Series = append(outcomes.Series, served, dropped), append(waits.Series, median, p99)
	}
	outcomes.Series, waits.Series = append(outcomes.Series, dashedKey("dropped", x)), append(waits.Series, dashedKey("p99", x))
	return []chart.Chart{outcomes, waits}
}

// dashedKey says in a legend what the dashed lines are. A line of one point draws nothing else.
func dashedKey(name string, x chart.Axis) chart.Series {
	return chart.Series{Name: name, Colour: grey, Style: chart.Dashed, Points: []chart.Point{{X: x.Min}}}
}
