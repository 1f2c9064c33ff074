package election

import (
	"cmp"
	"encoding/binary"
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
	// Triangles counts the links among the node's neighbours.
	Triangles int

	rule   roleRule
	around int64 // the sum of the neighbours' clustering
}

// Reason says why the node has its role, as a clause to follow "because".
func (p Profile) Reason() string { return p.rule.explain(p.Figures, p.around) }

// Profiles computes every node's profile centrally, by the formulas that the
// nodes use. It serves to explain an election and to check one.
func Profiles(g *topology.Graph, w Weights) []Profile {
	profiles := make([]Profile, g.Len())
	figures := surveyAll(g, profiles)
	next := make([]Figures, len(figures))
	for step := range steps {
		for i, f := range figures {
			var around Around
			for _, j := range g.Neighbours(NodeID(i)) {
				around.Add(&figures[j])
			}
			next[i] = f.Next(step, around)
			if step == 0 {
				profiles[i].rule, profiles[i].around = decideRole(f, around.clustering), around.clustering
			}
		}
		figures, next = next, figures
	}

	for i, f := range figures {
		node, p := g.Node(NodeID(i)), &profiles[i]
		p.Figures, p.Terms = f, w.Terms(node.Trust, node.Resources, f)
		p.Score = p.Terms.Score()
	}
	rankAll(g, profiles)
	return profiles
}

// rankAll fills in the ranks. Plain numbers sort several times faster than ranks,
// so it sorts by eligibility and score first, and then only each run of ties by lot.
func rankAll(g *topology.Graph, profiles []Profile) {
	const nodeBits, ineligible = 24, 1 << 62
	node := func(key int64) int64 { return key & (1<<nodeBits - 1) }
	lot := func(i int64) Lot { return DrawLot(g.Node(NodeID(i)).ID) }
	keys, lotStarts := make([]int64, len(profiles)), make([]uint64, len(profiles))
	for i := range profiles {
		if keys[i] = -profiles[i].Score<<nodeBits | int64(i); !profiles[i].Eligible {
			keys[i] += ineligible
		}
		whole := lot(int64(i))
		lotStarts[i] = binary.BigEndian.Uint64(whole[:])
	}
	byLot := func(a, b int64) int {
		if a, b = node(a), node(b); lotStarts[a] != lotStarts[b] {
			return cmp.Compare(lotStarts[a], lotStarts[b])
		}
		return new(lot(a)).compare(new(lot(b)))
	}
	slices.Sort(keys)
	for from, to := 0, 0; from < len(keys); from = to {
		for to < len(keys) && keys[to]>>nodeBits == keys[from]>>nodeBits {
			to++
		}
		slices.SortFunc(keys[from:to], byLot)
	}
	for place, key := range keys {
		profiles[node(key)].Rank = place + 1
	}
}

// surveyAll returns the first figures of every node, and fills in the triangles.
func surveyAll(g *topology.Graph, profiles []Profile) []Figures {
	figures := make([]Figures, g.Len())
	s := NewSurvey(g.Len())
	for i := range figures {
		s.Reset()
		for _, j := range g.Neighbours(NodeID(i)) {
			s.Add(j, g.Neighbours(j))
		}
		figures[i] = s.Figures()
		profiles[i].Triangles = int(s.links)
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
