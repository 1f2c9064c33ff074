package netcmd

import (
	"fmt"
	"math"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
)

// View implements [action.Result].
func (r *RankResult) View() action.View {
	if len(r.Nodes) == 0 {
		return action.View{Sentence: "There is no node to protect."}
	}
	columns := []action.Column{
		action.Text("Node"), action.Number("Cuts off"), action.Number("Betweenness"),
		action.Number("Mean hops"), action.Number("Score"), action.Text("As the attacker"),
	}
	return action.View{
		Sentence: r.advice() + " " + r.threat(),
		Notes:    append(r.notes(), CleanupNotes(r.Graph)...),
		Tables: []action.Table{action.NewTable("Nodes to protect", columns, r.Nodes, func(e Exposure) []string {
			return []string{
				nodeTitle(e.ID, e.Label), action.Figure(e.CutOff), action.Figure(int64(math.Round(e.Betweenness))),
				fmt.Sprintf("%.2f", e.MeanHops), action.Figure(e.Score), e.feat(),
			}
		})},
	}
}

func (r *RankResult) advice() string {
	first := r.Nodes[0]
	name := nodeTitle(first.ID, first.Label)
	switch {
	case first.CutOff > 0:
		return fmt.Sprintf("Protect %s first: its loss cuts off %s.", name, action.Count(first.CutOff, "node"))
	case first.Betweenness > 0:
		return fmt.Sprintf("Protect %s first: no node lies on more shortest paths.", name)
	}
	return "No node depends on another to reach the rest."
}

// threat sums up what the attackers achieved.
func (r *RankResult) threat() string {
	steal, split := r.count(election.Stolen), r.count(election.Split)
	switch {
	case steal > 0 && split > 0:
		return fmt.Sprintf("%s can steal the vote, and %s split it.", action.Count(steal, "node"), action.Figure(split))
	case steal > 0:
		return action.Count(steal, "node") + " can steal the vote."
	case split > 0:
		return action.Count(split, "node") + " can split the vote."
	case r.Tried < len(r.Nodes):
		return "None tried can steal or split the vote."
	}
	return "None can steal or split the vote."
}

func (r *RankResult) count(verdict election.Verdict) (nodes int) {
	for _, e := range r.Nodes {
		if e.Verdict != nil && *e.Verdict == verdict {
			nodes++
		}
	}
	return nodes
}

func (r *RankResult) notes() []string {
	notes := []string{fmt.Sprintf("Tried %s as the attacker, with %s under the %s rules.", action.Count(r.Tried, "node"), r.Attack, r.Rules)}
	if r.Tried < len(r.Nodes) {
		notes = append(notes, fmt.Sprintf(
			"Not tried as the attacker: %s. Those tried head this list or the ranking by score; --try %d tries all.",
			action.Count(len(r.Nodes)-r.Tried, "node"), len(r.Nodes)))
	}
	if r.Sampled {
		notes = append(notes, "Betweenness and mean hops are estimates, because the network is large.")
	}
	return notes
}

// feat says what the node achieved as the attacker.
func (e Exposure) feat() string {
	switch {
	case e.Verdict == nil:
		return "not tried"
	case *e.Verdict == election.Stolen:
		return "steals the vote"
	case *e.Verdict == election.Split:
		return "splits the vote"
	case *e.Verdict == election.Swayed:
		return "changes the leader"
	case *e.Steals:
		return "wins, as it does honestly"
	}
	return "changes nothing"
}
