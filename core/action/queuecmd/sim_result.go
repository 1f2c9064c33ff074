package queuecmd

import (
	"cmp"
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

	classes  []scheduling.Class
	ranked   []int // the classes' indexes, highest level first
	timeline []sim.Sample
}

// NewSimResult sums up a simulation as far as it has run.
func NewSimResult(s *sim.Simulator) *SimResult {
	r := &SimResult{
		Policy:   s.Settings().Policy,
		Workers:  s.Settings().Workers,
		Classes:  map[string]ClassResult{},
		Overall:  newClassResult(s.Overall()),
		classes:  s.Classes(),
		ranked:   byLevel(s.Classes(), s.Settings().Weights),
		timeline: s.Timeline(),
	}
	for class, named := range r.classes {
		r.Classes[named.Name] = newClassResult(s.Counts(class), s.Waits(class))
	}
	return r
}

// byLevel returns the indexes of the classes, highest level first.
func byLevel(classes []scheduling.Class, weights scheduling.Weights) []int {
	order := make([]int, len(classes))
	for class := range order {
		order[class] = class
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weights.Level(classes[b]), weights.Level(classes[a])) })
	return order
}

// View implements [action.Result].
func (r *SimResult) View() view.View {
	return view.View{Sentence: r.sentence(), Notes: r.notes, Tables: []view.Table{r.table()}, Charts: TimelineCharts(r.timeline, r.classes, r.arrived())}
}

// arrived returns the classes that have had a request, highest level first.
func (r *SimResult) arrived() []int {
	return slices.DeleteFunc(slices.Clone(r.ranked), func(class int) bool { return r.Classes[r.classes[class].Name].Arrived == 0 })
}

func (r *SimResult) sentence() string {
	arrived := r.arrived()
	if len(arrived) == 0 {
		return "No request arrived."
	}
	sentence := fmt.Sprintf("Under %s, %s served %s of %s", r.Policy, view.Count(r.Workers, "worker"),
		view.Percent(r.Overall.ServedShare), view.Count(r.Overall.Arrived, "request"))
	if len(arrived) == 1 {
		return fmt.Sprintf("%s, after a median wait of %s ms.", sentence, ThreeDigits(r.Overall.Wait.P50))
	}
	share := func(class int) string {
		name := r.classes[class].Name
		return view.Percent(r.Classes[name].ServedShare) + " of " + name
	}
	return fmt.Sprintf("%s: %s and %s.", sentence, share(arrived[0]), share(arrived[len(arrived)-1]))
}

func (r *SimResult) table() view.Table {
	columns := []view.Column{
		view.Words("Class"), view.Figures("Arrived"), view.Figures("Served"), view.Figures("Timed out"), view.Figures("Rejected"),
		view.Figures("Left"), view.Figures("Mean ms"), view.Figures("p50 ms"), view.Figures("p99 ms"),
	}
	return view.Untyped("Requests, and the wait of those served", columns, r.ranked, func(class int) []string {
		name := r.classes[class].Name
		c := r.Classes[name]
		row := []string{name, view.Figure(c.Arrived), view.Figure(c.Served), view.Figure(c.TimedOut), view.Figure(c.Rejected), view.Figure(c.Left)}
		return append(row, c.waitCells()...)
	})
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
		solid, dashed := chart.Series{Name: classes[class].Name, Colour: colour + 1}, chart.Series{Colour: colour + 1, Style: chart.Dashed}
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
