package netcmd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/netsim/election"
)

// View implements [action.Result].
func (r *ElectResult) View() view.View {
	v := view.View{
		Sentence: r.sentence(),
		Notes:    slices.Concat(r.notes(), r.attackNotes(), CleanupNotes(r.Graph)),
		Tables:   []view.Table{view.UntypedFacts("", append(r.facts(), r.placementFacts()...)...)},
		Charts:   r.charts(),
		Drawings: r.drawings(),
	}
	if len(r.Components) > 1 {
		v.Tables = append(v.Tables, r.componentTable())
	}
	if len(r.Flagged) > 0 {
		v.Tables = append(v.Tables, r.flagTable())
	}
	if r.Placement != nil && len(r.Placement.Protect) > 0 {
		v.Tables = append(v.Tables, r.protectTable())
	}
	v.Tables = append(v.Tables, r.rankingTable())
	return v
}

func (r *ElectResult) facts() []view.UntypedFact {
	when := "tick " + view.Figure(r.ElapsedMS)
	if r.Transport == overTCP {
		when = "after " + view.Figure(r.ElapsedMS) + " ms, over TCP"
	}
	return []view.UntypedFact{
		{Name: "Rules", Value: r.Rules.String()},
		{Name: "Messages", Value: view.Figure(r.Messages)},
		{Name: "Last change of mind", Value: when},
	}
}

func (r *ElectResult) sentence() string {
	switch {
	case len(r.Components) == 0:
		return "There is no node left to elect."
	case len(r.Attackers) > 0:
		return r.verdictSentence()
	default:
		return r.leaderSentence()
	}
}

// leaderSentence speaks of the largest component.
func (r *ElectResult) leaderSentence() string {
	c, where := r.Components[0], ""
	if len(r.Components) > 1 {
		where = " the largest of " + view.Count(len(r.Components), "component")
	}
	if c.Leader == nil {
		return fmt.Sprintf("Nobody leads%s: %s.", where, c.Reason)
	}
	who := "all " + view.Count(c.Nodes, "node") + " agree"
	switch {
	case c.Agreement < 1:
		who = view.Percent(c.Agreement) + " of " + view.Count(c.Nodes, "node") + " agree"
	case c.Nodes == 1:
		who = "it is alone"
	case len(r.Attackers) > 0:
		who = "the honest nodes all agree"
	}
	took := view.Count(r.Ticks, "tick")
	if r.Transport == overTCP {
		took = view.Figure(r.ElapsedMS) + " ms"
	}
	return fmt.Sprintf("%s leads%s; %s after %s.", r.name(*c.Leader), where, who, took)
}

func (r *ElectResult) notes() (notes []string) {
	if !r.Settled {
		note := "The election has not settled, and was given up at tick " + view.Figure(r.Ticks)
		if staller := stallerOf(r.Config); staller != nil {
			note += fmt.Sprintf(": %s outbids the vote whenever it is about to end", r.name(r.Graph.Node(staller.Node).ID))
		}
		notes = append(notes, note+".")
	}
	if len(r.Components) == 0 {
		return notes
	}
	c := r.Components[0]
	if c.Expected == nil && r.Rules == election.Hardened && r.Config.Tolerate > 0 {
		notes = append(notes, "Add links, or tolerate fewer captured nodes.")
	}
	if c.Expected != nil && (c.Leader == nil || *c.Leader != *c.Expected) {
		notes = append(notes, fmt.Sprintf("The best-ranked node that may stand is %s.", r.name(*c.Expected)))
	}
	if len(c.Tied) > 0 {
		notes = append(notes, fmt.Sprintf("It tied with %s, and won by lot.", r.someNames(c.Tied)))
	}
	return notes
}

func (r *ElectResult) name(id string) string {
	i, exists := r.Graph.Index(id)
	if !exists {
		return id // a phantom
	}
	return nodeTitle(id, r.Graph.Node(i).Label)
}

func (r *ElectResult) someNames(ids []string) string {
	const most = 4
	var names []string
	for _, id := range ids[:min(len(ids), most)] {
		names = append(names, r.name(id))
	}
	last := len(names) - 1
	if len(ids) > most {
		names[last] = view.Count(len(ids)-last, "other")
	}
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

func (r *ElectResult) componentTable() view.Table {
	columns := []view.Column{view.Figures("Nodes"), view.Figures("Agreement"), view.Words("Leader")}
	return view.Untyped("Components", columns, r.Components, func(c Choice) []string {
		leader := "none: " + c.Reason
		if c.Leader != nil {
			leader = r.name(*c.Leader)
		}
		return []string{view.Figure(c.Nodes), view.Percent(c.Agreement), leader}
	})
}

func (r *ElectResult) flagTable() view.Table {
	columns := []view.Column{view.Words("Node"), view.Words("By"), view.Words("Why")}
	return view.Untyped("Flagged", columns, r.Flagged, func(f Flagged) []string {
		return []string{r.name(f.Node), r.name(f.By), f.Why}
	})
}

func (r *ElectResult) rankingTable() view.Table {
	columns := []view.Column{
		view.Figures("Rank"), view.Words("Node"), view.Words("Role"), view.Figures("Score"),
		view.Figures("Relayed"), view.Words("May stand"),
	}
	return view.Untyped("Ranking", columns, r.Ranking, func(s Standing) []string {
		return []string{
			view.Figure(s.Rank), nodeTitle(s.ID, s.Label), s.Role.String(), view.Figure(s.Score),
			view.Figure(s.Relayed), s.mayStand(r.Rules),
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

// nodeTitle shows a node by its label, with the id that commands know it by.
func nodeTitle(id, label string) string {
	if label == "" || label == id {
		return id
	}
	return fmt.Sprintf("%s (%s)", label, id)
}
