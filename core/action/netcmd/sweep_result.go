package netcmd

import (
	"io"
	"math"
	"sort"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/trustbench/trustbench/internal/table"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

// SweepResult is how the cost of an election grows with the network.
type SweepResult struct {
	Kind   generate.Kind  `json:"kind"`
	Rules  election.Rules `json:"rules"`
	Attack *attack.Kind   `json:"attack"`
	Rows   []SweepRow     `json:"rows"` // smallest first
	// The exponents are those of the power of n that fits the means best. The
	// paper has 1 for both. They are nil where there is too little to fit.
	TimeExponent     *float64 `json:"time_exponent"`
	MessagesExponent *float64 `json:"messages_exponent"`
	Out              string   `json:"out,omitempty"`

	notes []string
}

// SweepRow sums up the runs of one size.
type SweepRow struct {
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

func (r SweepRow) meanTicks() float64    { return r.Ticks.Mean }
func (r SweepRow) meanMessages() float64 { return r.Messages.Mean }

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

func summarise(nodes int, runs []sweepRun) SweepRow {
	row := SweepRow{
		Nodes: nodes, Runs: len(runs),
		Links:      spread(runs, func(r sweepRun) float64 { return float64(r.links) }),
		Ticks:      spread(runs, func(r sweepRun) float64 { return float64(r.ticks) }),
		Messages:   spread(runs, func(r sweepRun) float64 { return float64(r.messages) }),
		Candidates: spread(runs, sweepRun.mostCandidates),
		Consensus:  spread(runs, func(r sweepRun) float64 { return r.at(r.ticks).Consensus }),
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

func spread(runs []sweepRun, figure func(sweepRun) float64) Spread {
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

func (r sweepRun) mostCandidates() (most float64) {
	for _, sample := range r.curve {
		most = max(most, float64(sample.Candidates))
	}
	return most
}

// at is the state of the vote at a tick. A run that has ended stays as it ended.
func (r sweepRun) at(tick election.Tick) sim.Sample {
	return r.curve[sort.Search(len(r.curve), func(i int) bool { return r.curve[i].Tick > tick })-1]
}

// meanCurve has a point for each of the first ticks, where the candidates peak,
// and then ever fewer, so that a long run still gives only some hundreds.
func meanCurve(runs []sweepRun, end election.Tick) []MeanPoint {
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

// exponent is the slope of the least-squares line through the logarithms.
func exponent(rows []SweepRow, figure func(SweepRow) float64) *float64 {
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

// WriteCSV writes a header and a line for each size.
func (r *SweepResult) WriteCSV(w io.Writer) error {
	header, attacked := []string{"nodes", "runs"}, ""
	for _, name := range []string{"links", "ticks", "messages", "candidates", "consensus"} {
		header = append(header, name+"_mean", name+"_sd", name+"_min", name+"_max")
	}
	if r.Attack != nil {
		attacked = r.Attack.String()
	}
	csv := table.NewWriter(w)
	csv.Write(append(header, "stolen", "split", "unsettled", "kind", "rules", "attack"))
	for _, row := range r.Rows {
		cells := []string{strconv.Itoa(row.Nodes), strconv.Itoa(row.Runs)}
		for _, s := range []Spread{row.Links, row.Ticks, row.Messages, row.Candidates, row.Consensus} {
			for _, v := range []float64{s.Mean, s.SD, s.Min, s.Max} {
				cells = append(cells, strconv.FormatFloat(v, 'f', -1, 64))
			}
		}
		csv.Write(append(cells, strconv.Itoa(row.Stolen), strconv.Itoa(row.Split), strconv.Itoa(row.Unsettled),
			string(r.Kind), r.Rules.String(), attacked))
	}
	return csv.Flush()
}
