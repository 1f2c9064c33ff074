package netcmd

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/protect"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// View implements [action.Result].
func (r *RankResult) View() view.View {
	tried := fmt.Sprintf("%s of %s tried with %s", view.Figure(r.Tried), view.Count(len(r.Nodes), "node"), r.attacks())
	v := view.View{Basis: []string{RulesTitle(r.Rules), tried}}
	v.Basis = slices.Concat(v.Basis, disturbancesOf(r.Config, r.Graph), conditionsOf(r.Config))
	if len(r.Nodes) == 0 {
		v.Sentence = "There is no node to protect."
		return v
	}
	v.Verdict, v.Sentence, v.Notes = r.verdict(), r.sentence(), append(r.leaders(), r.notes()...)

	if r.Tried < len(r.Nodes) {
		all := strconv.Itoa(len(r.Nodes))
		v.Remedies = []view.Remedy{{
			Goal: "try every node", Flag: "give --try " + all, Control: "set Nodes to try to " + all,
		}}
	}
	v.Tables = []view.Table{r.NodeTable()}
	if len(r.Links) > 0 {
		v.Tables = append(v.Tables, r.LinkTable())
	}
	if r.Nodes[0].CutOff > 0 || r.Components > 1 {
		v.Remedies = append(v.Remedies, view.Remedy{Goal: "find the links to add", Flag: "run net harden"})
	}
	v.Stages = r.drawings()
	return withCleanup(v, r.Graph)
}

// NodeTable lists the nodes, the one whose loss hurts most first.
func (r *RankResult) NodeTable() view.Table {
	columns := []view.Column{
		view.Words("Node"), view.Figures("Cuts off"), view.Figures("Betweenness"),
		view.Figures("Mean hops"), view.Figures("Score"), view.Words("As the attacker"),
	}
	return view.NewTable("Nodes to protect", columns, r.Nodes, func(e protect.Exposure) []view.Cell {
		return []view.Cell{
			view.Text(nodeTitle(e.ID, e.Label)), view.Int(e.CutOff), rounded(e.Betweenness),
			view.Real(e.MeanHops, 2), Score(e.Score), view.Text(r.asAttacker(e)),
		}
	})
}

// LinkTable lists the links whose loss splits the network.
func (r *RankResult) LinkTable() view.Table {
	columns := []view.Column{view.Words("From"), view.Words("To"), view.Figures("Cuts off")}
	return view.NewTable("Critical links", columns, r.Links, func(l protect.CriticalLink) []view.Cell {
		from, to := titleOf(r.Graph, l.Source), titleOf(r.Graph, l.Target)
		return []view.Cell{view.Text(from), view.Text(to), view.Int(l.CutOff)}
	})
}

// drawings show where the network is weakest.
func (r *RankResult) drawings() []view.Stage {
	g, config := r.Graph, r.Config
	first, _ := g.Index(r.Nodes[0].ID)
	legend := view.When(len(r.Links) > 0, "A link whose loss splits the network is orange.")
	return drawingOf(g, "What the network depends on", legend, func(s *draw.Scene) {
		remains := config.Remains(g)
		picture.ShowCutVertices(s, metrics.CutOff(remains))
		picture.ShowLoss(s, first, metrics.Stranded(remains, first))
		picture.ShowCutLinks(s, metrics.CutLinks(remains))
		markDisturbances(s, config)
	})
}

// verdict is good only if the whole network elects one leader, and no lone attacker can steal, split or block
// that vote by any kind of attack.
func (r *RankResult) verdict() view.Verdict {
	switch {
	case r.Leader == nil || r.Components > 1 || r.harm() != "":
		return view.Bad
	case r.Attack != nil || r.Tried < len(r.Nodes) || r.Sampled:
		return view.Open
	}
	return view.Good
}

func (r *RankResult) sentence() string {
	parts := view.When(r.Components > 1, " The network is already in "+view.Count(r.Components, "part")+".")
	if r.Leader == nil {
		return r.advice() + parts + " Nobody may stand, so there is no vote to attack."
	}
	return r.advice() + parts + " " + r.threat() + view.When(r.Sampled, " Paths were sampled.")
}

func (r *RankResult) attacks() string {
	if r.Attack == nil {
		return "every kind of attack"
	}
	return r.Attack.String()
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
	return "No node depends on another to reach the rest" + view.When(r.Components > 1, " of its part") + "."
}

// harm counts the nodes that can steal, split or block the vote. It is empty if none was found to.
func (r *RankResult) harm() string {
	blockers := 0
	for _, e := range r.Nodes {
		if e.Blocks {
			blockers++
		}
	}
	var clauses []string
	add := func(nodes int, verb string) {
		if nodes > 0 && clauses == nil {
			clauses = append(clauses, view.Count(nodes, "node")+" can "+verb+" the vote")
		} else if nodes > 0 {
			clauses = append(clauses, view.Figure(nodes)+" "+verb+" it")
		}
	}
	add(r.Count(election.Stolen), "steal")
	add(r.Count(election.Split), "split")
	add(blockers, "block")
	return strings.Join(clauses, ", and ")
}

// threat sums up what the attackers achieved, and says what that leaves open.
func (r *RankResult) threat() string {
	none, how := "None can steal or split the vote", ""
	var untried []string
	if r.Tried < len(r.Nodes) {
		none = "None tried can steal or split the vote"
		untried = append(untried, view.Count(len(r.Nodes)-r.Tried, "node"))
	}
	if r.Attack != nil {
		how = " with " + r.Attack.String()
		untried = append(untried, "other attacks")
	}
	if r.harm() == "" && untried == nil {
		return "No lone attacker can steal or split the vote" + view.When(r.Components > 1, " within a part") + "."
	}
	untried = append(untried, "several attackers")
	return fmt.Sprintf("%s%s. Not tried: %s.", cmp.Or(r.harm(), none), how, strings.Join(untried, ", "))
}

// leaders names the two nodes on which an honest election rests.
func (r *RankResult) leaders() []string {
	if r.Leader == nil {
		return nil
	}
	name := func(id string) string { return titleOf(r.Graph, id) }
	if *r.Officer == *r.Leader {
		return []string{name(*r.Leader) + " wins the vote, and leads."}
	}
	return []string{fmt.Sprintf(
		"Protect both the leader, %s, and the officer, %s, which can keep the lead if it is captured.",
		name(*r.Leader), name(*r.Officer))}
}

func (r *RankResult) notes() []string {
	notes := []string{
		fmt.Sprintf("Tried %s as the attacker, with %s under the %s rules.",
			view.Count(r.Tried, "node"), r.attacks(), r.Rules),
	}
	if r.Tried < len(r.Nodes) {
		notes = append(notes, fmt.Sprintf(
			"Not tried as the attacker: %s, as each takes an election. "+
				"Those tried first head this list or the ranking by score.",
			view.Count(len(r.Nodes)-r.Tried, "node")))
	}
	if kills, cuts := len(r.Config.Kills), len(r.Config.Cuts); kills+cuts > 0 {
		notes = append(notes, fmt.Sprintf("This is the network after %s and %s.",
			view.Count(kills, "kill"), view.Count(cuts, "cut")))
	}
	if len(r.Links) > 0 {
		worst := r.Links[0]
		notes = append(notes, fmt.Sprintf("%s can split the network; the loss of that from %s to %s cuts off %s.",
			view.Count(len(r.Links), "link"), titleOf(r.Graph, worst.Source), titleOf(r.Graph, worst.Target),
			view.Count(worst.CutOff, "node")))
	}
	if r.Sampled {
		notes = append(notes, "Betweenness and mean hops are estimates, because the network is large.")
	}
	return notes
}

// asAttacker says what a node achieved as the attacker.
func (r *RankResult) asAttacker(e protect.Exposure) string {
	switch {
	case e.Verdict == nil:
		return "not tried"
	case e.Steals == nil:
		return fmt.Sprintf("splits the vote (%s); other attacks not tried", e.Attack)
	case *e.Verdict == election.Stolen && r.Rules == election.Hardened && r.Officer != nil && *r.Officer == e.ID:
		return "wins the vote, and keeps the lead"
	case *e.Verdict == election.Stolen:
		return fmt.Sprintf("steals the vote (%s)", e.Attack)
	case *e.Verdict == election.Split:
		return fmt.Sprintf("splits the vote (%s)", e.Attack)
	case e.Blocks:
		return fmt.Sprintf("leaves nobody to lead (%s)", e.Attack)
	case *e.Verdict == election.Swayed:
		return fmt.Sprintf("changes the leader (%s)", e.Attack)
	case *e.Steals:
		return "wins, as it does honestly"
	}
	return "changes nothing"
}
