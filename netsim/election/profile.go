package election

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
)

// Profile is what a node works out about itself when nobody lies. Its X is x3.
type Profile struct {
	Figures
	Terms Terms
	// Score is the sum of the terms, in millionths.
	Score int64
	// Rank is the node's place in the whole network; the best is 1.
	Rank int

	rule   roleRule
	around int64 // the sum of the neighbours' clustering
}

// Reason says why the node has its role, as a clause to follow "because".
func (p Profile) Reason() string { return p.rule.explain(p.Figures, p.around) }

// Profiles computes every node's profile centrally, by the formulas that the
// nodes use. It serves to explain an election and to check one.
func Profiles(g *topology.Graph, w Weights) []Profile {
	profiles := make([]Profile, g.Len())
	figures := surveyAll(g)
	next := make([]Figures, len(figures))
	for round := RoundRole; round <= RoundClaim; round++ {
		for i, f := range figures {
			var around tally
			for _, j := range g.Neighbours(NodeID(i)) {
				around.add(&figures[j])
			}
			next[i] = f.next(round, around)
			if round == RoundRole {
				profiles[i].rule, profiles[i].around = decideRole(f, around.clustering), around.clustering
			}
		}
		figures, next = next, figures
	}

	ranks, order := make([]Rank, len(figures)), make([]NodeID, len(figures))
	for i, f := range figures {
		node, p := g.Node(NodeID(i)), &profiles[i]
		p.Figures, p.Terms = f, w.Terms(node.Trust, node.Resources, f)
		p.Score = p.Terms.Score()
		ranks[i], order[i] = Rank{Eligible: f.Eligible, Score: p.Score, Lot: DrawLot(node.ID)}, NodeID(i)
	}
	slices.SortFunc(order, func(a, b NodeID) int { return ranks[a].Compare(&ranks[b]) })
	for place, i := range order {
		profiles[i].Rank = place + 1
	}
	return profiles
}

func surveyAll(g *topology.Graph) []Figures {
	figures := make([]Figures, g.Len())
	s := newSurvey(g.Len())
	for i := range figures {
		s.reset(g.Degree(NodeID(i)))
		for _, j := range g.Neighbours(NodeID(i)) {
			s.add(j, g.Neighbours(j))
		}
		figures[i] = s.figures()
	}
	return figures
}

// Ranking lists the nodes that the result of [Profiles] describes, best first.
func Ranking(profiles []Profile) []NodeID {
	order := make([]NodeID, len(profiles))
	for i := range profiles {
		order[profiles[i].Rank-1] = NodeID(i)
	}
	return order
}
