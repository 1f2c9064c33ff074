package queuecmd

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// SimResult is how one simulation stands, at its end or on the way.
type SimResult struct {
	Policy  scheduling.Policy       `json:"policy"`
	Workers int                     `json:"workers"`
	Seed    uint64                  `json:"seed"`
	Classes map[string]SimClass     `json:"classes"`
	Overall SimClass                `json:"overall"`
	Tenants map[string]TenantResult `json:"tenants,omitzero"` // the busiest, if they were asked for
	LoadSummary

	// Simulator is the engine, for a view of who is still waiting.
	Simulator *sim.Simulator `json:"-"`

	rows       []classRow
	timeline   []sim.Sample
	byCalls    bool // clients retry or give up
	load       Load
	allTenants int
}

// SimClass is what became of a class's attempts at the server, and of its calls at the clients.
type SimClass struct {
	ClassResult
	sim.Calls
}

// NewSimResult sums up the simulation of a load as far as it has run.
func NewSimResult(s *sim.Simulator, load Load, seed uint64) *SimResult {
	settings, classes := s.Settings(), s.Classes()
	r := &SimResult{
		Policy: settings.Policy, Workers: settings.Workers, Seed: seed,
		Classes: map[string]SimClass{}, Overall: SimClass{newClassResult(s.Overall()), s.OverallCalls()},
		LoadSummary: load.Summary, Simulator: s, timeline: s.Timeline(),
		byCalls: s.Clients().React(), load: load,
	}
	for _, class := range settings.Weights.Ranked(classes) {
		result := newClassResult(s.Counts(class), s.Waits(class))
		row := classRow{classes[class].Name, settings.Weights.Level(classes[class]), result, s.Calls(class)}
		r.Classes[row.name], r.rows = SimClass{result, row.calls}, append(r.rows, row)
	}
	return r
}

// View implements [action.Result].
func (r *SimResult) View() view.View {
	classes := r.Simulator.Classes()
	arrived := slices.DeleteFunc(r.Simulator.Settings().Weights.Ranked(classes), func(class int) bool {
		return r.Classes[classes[class].Name].Arrived == 0
	})
	v := view.View{
		Sentence: r.sentence(), Basis: r.basis(fmt.Sprint("seed ", r.Seed)),
		Charts: TimelineCharts(r.timeline, classes, arrived),
		Stages: picture(func() stage.State { return stage.OfSimulator(r.Simulator) }),
	}
	if r.byCalls {
		v.Verdict, v.Notes = judge(r.rows, calls())
		v.Notes = append(v.Notes, r.attemptsNote())
		v.Tables = []view.Table{callsTable(r.rows), classTable("Attempts", r.rows)}
		v.Charts = slices.Insert(v.Charts, 0, callsChart(r.timeline))
	} else {
		v.Verdict, v.Notes = judge(r.rows, requests())
		v.Tables = []view.Table{classTable("Requests", r.rows)}
	}
	if v.Verdict == view.Good && r.load.Whole && losesNothing(r.Simulator.Settings(), r.Simulator.Clients()) {
		v.Verdict, v.Notes = view.Open, append(v.Notes, noLimits+" Go by the waits.")
	}
	if v.Verdict == view.Good {
		v = r.withCoarseStamps(v, longestWait(r.Simulator.Settings(), r.Simulator.Clients()), "would be dropped")
	}
	v.Notes = append(v.Notes, r.notes...)
	if r.Tenants != nil {
		v.Tables = append(v.Tables, r.tenantTable())
	}
	return r.qualified(v)
}

func (r *SimResult) sentence() string {
	arrived := withRequests(r.rows)
	if len(arrived) == 0 {
		return "No request arrived."
	}
	if r.byCalls {
		return r.callsSentence(arrived) + r.aftermath()
	}
	sentence := fmt.Sprintf("Under %s, %s served %s of %s", r.Policy, view.Count(r.Workers, "worker"),
		view.Percent(r.Overall.ServedShare), view.Count(r.Overall.Arrived, "request"))
	if len(arrived) == 1 {
		return fmt.Sprintf("%s, after a median wait of %s ms.", sentence, stage.ThreeDigits(r.Overall.Wait.P50))
	}
	share := func(c classRow) string { return view.Percent(c.ServedShare) + " of " + c.name }
	return fmt.Sprintf("%s: %s and %s.", sentence, share(arrived[0]), share(arrived[len(arrived)-1]))
}

// grey is the colour of what belongs to no class.
const grey = 7

// TimelineCharts draws the outcomes and the waits of the first few of the ranked
// classes. A legend names each class once, or it would crowd out a small chart.
func TimelineCharts(timeline []sim.Sample, classes []scheduling.Class, ranked []int) []chart.Chart {
	x := timeAxis(timeline)
	outcomes := chart.Chart{Title: "Served and dropped", X: x, Y: chart.Axis{Label: "Requests a second"}}
	waits := chart.Chart{Title: "Median and p99 wait", X: x, Y: chart.Axis{Label: "Wait (ms)", Max: 1}}
	for rank, class := range ranked[:min(len(ranked), stage.MostColours)] {
		colour := chart.Number(stage.Colour(rank))
		solid := chart.Series{Name: classes[class].Name, Colour: colour}
		dashed := chart.Series{Colour: colour, Style: chart.Dashed}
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
	outcomes.Series = append(outcomes.Series, dashedKey("dropped", x))
	waits.Series = append(waits.Series, dashedKey("p99", x))
	return []chart.Chart{outcomes, waits}
}

func timeAxis(timeline []sim.Sample) chart.Axis {
	x := chart.Axis{Label: "Simulated time (s)"}
	if len(timeline) > 0 {
		x.Min, x.Max = timeline[0].Time.Seconds(), timeline[len(timeline)-1].Time.Seconds()
	}
	return x
}

// dashedKey says in a legend what the dashed lines are. A line of one point draws nothing else.
func dashedKey(name string, x chart.Axis) chart.Series {
	return chart.Series{Name: name, Colour: grey, Style: chart.Dashed, Points: []chart.Point{{X: x.Min}}}
}
