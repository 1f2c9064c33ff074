package sweep

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// Row sums up the runs of one size.
type Row struct {
	Nodes      int    `json:"nodes"`
	Runs       int    `json:"runs"`
	Links      Spread `json:"links"`
	Ticks      Spread `json:"ticks"`
	Messages   Spread `json:"messages"`
	Candidates Spread `json:"candidates"` // the most that had backers at one time
	Consensus  Spread `json:"consensus"`  // the share of honest nodes, at the end
	// How many runs an attacker stole or split, and how many did not settle.
	Stolen    int `json:"stolen"`
	Split     int `json:"split"`
	Unsettled int `json:"unsettled"`

	Curve []MeanPoint `json:"curve"`
}

// MeanTicks is a figure for [Exponent].
func (r Row) MeanTicks() float64 { return r.Ticks.Mean }

// MeanMessages is a figure for [Exponent].
func (r Row) MeanMessages() float64 { return r.Messages.Mean }

// Spread describes one figure over several runs.
type Spread struct {
	Mean float64 `json:"mean"`
	SD   float64 `json:"sd"` // the sample standard deviation, or 0 for one run
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
}

// MeanPoint is the state of the vote at one tick, as a mean over the runs.
type MeanPoint struct {
	Tick       election.Tick `json:"tick"`
	Candidates float64       `json:"candidates"`
	Consensus  float64       `json:"consensus"`
}

func summarise(nodes int, runs []run) Row {
	row := Row{
		Nodes: nodes, Runs: len(runs),
		Links:      spread(runs, func(r run) float64 { return float64(r.links) }),
		Ticks:      spread(runs, func(r run) float64 { return float64(r.ticks) }),
		Messages:   spread(runs, func(r run) float64 { return float64(r.messages) }),
		Candidates: spread(runs, run.mostCandidates),
		Consensus:  spread(runs, func(r run) float64 { return r.at(r.ticks).Consensus }),
	}
	for _, r := range runs {
		if r.verdict == election.Stolen {
			row.Stolen++
		}
		if r.verdict == election.Split {
			row.Split++
		}
		if !r.settled {
			row.Unsettled++
		}
	}
	row.Curve = meanCurve(runs, election.Tick(row.Ticks.Max))
	return row
}

func spread(runs []run, figure func(run) float64) Spread {
	values := make([]float64, len(runs))
	for i, r := range runs {
		values[i] = figure(r)
	}
	s := Spread{Mean: stat.Mean(values, nil), Min: floats.Min(values), Max: floats.Max(values)}
	if len(values) > 1 {
		s.SD = stat.StdDev(values, nil)
	}
	return s
}

func (r run) mostCandidates() (most float64) {
	for _, sample := range r.curve {
		most = max(most, float64(sample.Candidates))
	}
	return most
}

// at is the state of the vote at a tick. A run that has ended stays as it ended.
func (r run) at(tick election.Tick) sim.Sample {
	return r.curve[sort.Search(len(r.curve), func(i int) bool { return r.curve[i].Tick > tick })-1]
}

// meanCurve has a point for each of the first ticks, where the candidates peak,
// and then ever fewer, so that a long run still gives only some hundreds.
func meanCurve(runs []run, end election.Tick) []MeanPoint {
	const thinning = 32
	var curve []MeanPoint
	for tick := election.Tick(0); ; tick = min(end, tick+1+tick/thinning) {
		var candidates, consensus float64
		for _, r := range runs {
			sample := r.at(tick)
			candidates, consensus = candidates+float64(sample.Candidates), consensus+sample.Consensus
		}
		curve = append(curve, MeanPoint{tick, candidates / float64(len(runs)), consensus / float64(len(runs))})
		if tick == end {
			return curve
		}
	}
}

// Exponent is the power of the number of nodes that fits a figure best: the slope of the least-squares
// line through the logarithms. It is nil if there is too little to fit.
func Exponent(rows []Row, figure func(Row) float64) *float64 {
	var sizes, figures []float64
	for _, row := range rows {
		if figure(row) > 0 {
			sizes, figures = append(sizes, math.Log(float64(row.Nodes))), append(figures, math.Log(figure(row)))
		}
	}
	if len(sizes) < 2 {
		return nil
	}
	_, slope := stat.LinearRegression(sizes, figures, nil, false)
	return &slope
}
