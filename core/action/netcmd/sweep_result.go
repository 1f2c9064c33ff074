package netcmd

import (
	"io"
	"strconv"

	"github.com/trustbench/trustbench/internal/table"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/sweep"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

// SweepResult is how the cost of an election grows with the network.
type SweepResult struct {
	Kind   generate.Kind  `json:"kind"`
	Rules  election.Rules `json:"rules"`
	Attack *attack.Kind   `json:"attack"`
	Rows   []sweep.Row    `json:"rows"` // smallest first
	// The exponents are those of the power of n that fits the means best. The
	// paper has 1 for both. They are nil where there is too little to fit.
	TimeExponent     *float64 `json:"time_exponent"`
	MessagesExponent *float64 `json:"messages_exponent"`
	Out              string   `json:"out,omitempty"`

	family Family
	config sim.Config
	notes  []string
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
		for _, s := range []sweep.Spread{row.Links, row.Ticks, row.Messages, row.Candidates, row.Consensus} {
			for _, v := range []float64{s.Mean, s.SD, s.Min, s.Max} {
				cells = append(cells, strconv.FormatFloat(v, 'f', -1, 64))
			}
		}
		csv.Write(append(cells, strconv.Itoa(row.Stolen), strconv.Itoa(row.Split), strconv.Itoa(row.Unsettled),
			string(r.Kind), r.Rules.String(), attacked))
	}
	return csv.Flush()
}
