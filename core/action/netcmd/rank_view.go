package netcmd

import (
	"fmt"
	"math"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
)

// View implements [action.Result].
func (r *RankResult) View() view.View {
	if len(r.Nodes) == 0 {
		return view.View{Sentence: "There is no node to protect."}
	}
	columns := []view.Column{
		view.Words("Node"), view.Figures("Cuts off"), view.Figures("Betweenness"),
		view.Figures("Mean hops"), view.Figures("Score"), view.Words("As the attacker"),
	}
	return view.View{
		Sentence: r.advice() + " " + r.threat(),
		Notes:    append(r.notes(), CleanupNotes(r.Graph)...),
		Tables: []view.Table{view.Untyped("Nodes to protect", columns, r.Nodes, func(e Exposure) []string {
			return []string{
				nodeTitle(e.ID, e.Label), view.Figure(e.CutOff), view.Figure(int64(math.Round(e.Betweenness))),
				fmt.Sprintf("%.2f", e.MeanHops), view.Figure(e.Score), e.feat(),
			}
		})},
	}
}

func (r *RankResult) advice() string {
	first := r.Nodes[0]
	name := nodeTitle(first.ID, first.Label)
	switch {
	case first.CutOff > 0:
		return fmt.Sprintf("Protect %s first: its loss cuts off %s.", name, view.Count(first.CutOff, "node"))
	case first.Betweenness > 0:
		return fmt.Sprintf("Protect %s first: no node lies on more shortest paths.", name)
	}
	return "No node depends on another to reach the rest."
}

// threat sums up what the attackers achieved, and says what that leaves open.
func (r *RankResult) threat() string {
	found, how := "None can steal or split the vote", ""
	var untried []string
	if r.Tried < len(r.Nodes) {
		found = "None tried can steal or split the vote"
		untried = append(untried, view.Count(len(r.Nodes)-r.Tried, "node"))
	}
	if r.Attack != nil {
		how = " with " + r.Attack.String()
		untried = append(untried, "other attacks")
	}
	switch steal, split := r.count(election.Stolen), r.count(election.Split); {
	case steal > 0 && split > 0:
		found = fmt.Sprintf("%s can steal the vote, and %s split it", view.Count(steal, "node"), view.Figure(split))
	case steal > 0:
		found = view.Count(steal, "node") + " can steal the vote"
	case split > 0:
		found = view.Count(split, "node") + " can split the vote"
	}
	return fmt.Sprintf("%s%s. Not tried: %s.", found, how, strings.Join(append(untried, "several attackers"), ", "))
}

// Clear reports whether no lone attacker can steal or split the vote, by any kind of attack.
func (r *RankResult) Clear() bool {
	return r.Attack == nil && r.Tried == len(r.Nodes) && r.count(election.Stolen)+r.count(election.Split) == 0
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
	with := "every kind of attack"
	if r.Attack != nil {
		with = r.Attack.String()
	}
	notes := []string{
		fmt.Sprintf("Tried %s as the attacker, with %s under the %s rules.", view.Count(r.Tried, "node"), with, r.Rules),
	}
	if r.Tried < len(r.Nodes) {
		notes = append(notes, fmt.Sprintf(
			"Not tried as the attacker: %s, as each takes an election. Those tried first head this list or the ranking by score.",
			view.Count(len(r.Nodes)-r.Tried, "node")))
	}
	if kills, cuts := len(r.Config.Kills), len(r.Config.Cuts); kills+cuts > 0 {
		notes = append(notes, fmt.Sprintf("This is the network after %s and %s.", view.Count(kills, "kill"), view.Count(cuts, "cut")))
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
	case e.Steals == nil:
		return fmt.Sprintf("splits the vote (%s); other attacks not tried", e.Attack)
	case *e.Verdict == election.Stolen:
		return fmt.Sprintf("steals the vote (%s)", e.Attack)
	case *e.Verdict == election.Split:
		return fmt.Sprintf("splits the vote (%s)", e.Attack)
	case *e.Verdict == election.Swayed:
		return fmt.Sprintf("changes the leader (%s)", e.Attack)
	case *e.Steals:
		return "wins, as it does honestly"
	}
	return "changes nothing"
}
