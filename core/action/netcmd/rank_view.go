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
		Sentence: r.advice() + " " + r.thefts(),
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
		return fmt.Sprintf("No single loss cuts a node off; protect %s first, since no node lies on more shortest paths.", name)
	}
	return "No node depends on another to reach the rest."
}

func (r *RankResult) thefts() string {
	who := "none"
	if n := r.count(election.Stolen); n > 0 {
		who = action.Figure(n)
	}
	return fmt.Sprintf("With %s under the %s rules, %s of %s tried can steal the vote.", r.Attack, r.Rules, who, action.Count(r.Tried, "node"))
}

func (r *RankResult) count(verdict election.Verdict) (nodes int) {
	for _, e := range r.Nodes {
		if e.Verdict != nil && *e.Verdict == verdict {
			nodes++
		}
	}
	return nodes
}

func (r *RankResult) notes() (notes []string) {
	if n := r.count(election.Split); n > 0 {
		notes = append(notes, fmt.Sprintf("%s can split the vote.", action.Count(n, "node")))
	}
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
