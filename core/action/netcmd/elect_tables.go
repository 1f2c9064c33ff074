package netcmd

import (
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/protect"
)

func (r *ElectResult) componentTable() view.Table {
	columns := []view.Column{view.Figures("Nodes"), view.Figures("Agreement"), view.Words("Leader")}
	return view.NewTable("Components", columns, r.Components, func(c Choice) []view.Cell {
		leader := "none: " + c.Reason
		if c.Leader != nil {
			leader = r.name(*c.Leader)
		}
		return []view.Cell{view.Int(c.Nodes), view.Share(c.Agreement), view.Text(leader)}
	})
}

func (r *ElectResult) flagTable() view.Table {
	columns := []view.Column{view.Words("Node"), view.Words("By"), view.Words("Why")}
	return view.NewTable("Flagged", columns, r.Flagged, func(f Flagged) []view.Cell {
		return []view.Cell{view.Text(r.name(f.Node)), view.Text(r.name(f.By)), view.Text(f.Why)}
	})
}

func (r *ElectResult) protectTable() view.Table {
	columns := []view.Column{view.Words("Node"), view.Figures("Its loss strands"), view.Figures("Betweenness")}
	title := sampled("Nodes to protect", r.Placement.Sampled)
	return view.NewTable(title, columns, r.Placement.Protect, func(n protect.KeyNode) []view.Cell {
		return []view.Cell{view.Text(r.name(n.ID)), view.Int(n.CutOff), rounded(n.Betweenness)}
	})
}

func (r *ElectResult) rankingTable() view.Table {
	columns := []view.Column{
		view.Figures("Rank"), view.Words("Node"), view.Words("Role"), view.Figures("Score"),
		view.Figures("Relayed"), view.Words("May stand"),
	}
	return view.NewTable("Ranking in the vote", columns, r.Ranking, func(s Standing) []view.Cell {
		return []view.Cell{
			view.Int(s.Rank), view.Text(nodeTitle(s.ID, s.Label)), view.Text(s.Role.String()), Score(s.Score),
			view.Int(s.Relayed), view.Text(s.mayStand(r.Rules)),
		}
	})
}

func (s Standing) mayStand(rules election.Rules) string {
	switch {
	case s.Stands && s.Eligible:
		return "yes"
	case s.Stands:
		return "as a last resort: a bridge near a room"
	case rules == election.Hardened:
		return "no: too few neighbours to endorse it"
	default:
		return "no: a bridge near a room"
	}
}

// charts are the paper's two curves.
func (r *ElectResult) charts() []chart.Chart {
	candidates, consensus := make([]chart.Point, len(r.Curve)), make([]chart.Point, len(r.Curve))
	for i, p := range r.Curve {
		candidates[i] = chart.Point{X: float64(p.Tick), Y: float64(p.Candidates)}
		consensus[i] = chart.Point{X: float64(p.Tick), Y: 100 * p.Consensus}
	}
	ticks := chart.Axis{Label: "Time (ticks)"}
	return []chart.Chart{{
		Title: "Distinct candidates", X: ticks, Y: chart.Axis{Label: "Candidates", Max: 1},
		Series: []chart.Series{{Style: chart.Steps, Points: candidates}},
	}, {
		Title: "Share in consensus", X: ticks, Y: chart.Axis{Label: "Nodes (%)", Max: 100},
		Series: []chart.Series{{Style: chart.Steps, Points: consensus}},
	}}
}
