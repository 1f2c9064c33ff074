package network

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// mostAtOnce is how many nodes and links can be analysed within a frame.
const mostAtOnce = 50_000

// analysis is the roles, scores and ranks of a network. It is never changed once made.
type analysis struct {
	profiles []election.Profile
	ranking  []election.NodeID // the living nodes, best first
	cutOff   []int             // how many nodes each one's loss would strand
	stale    bool              // it is of the network before an edit, and a true one is on its way
}

func analyse(g *topology.Graph, w election.Weights, killed func(election.NodeID) bool) *analysis {
	a := &analysis{profiles: election.Profiles(g, w), cutOff: metrics.CutOff(g)}
	a.ranking = slices.DeleteFunc(election.Ranking(a.profiles), killed)
	for place, i := range a.ranking {
		a.profiles[i].Rank = place + 1
	}
	return a
}

// carriedOver returns a stale analysis for the graph that an edit has made of was,
// so that the nodes keep their shapes meanwhile. It ranks nobody.
func (a *analysis) carriedOver(was, now *topology.Graph) *analysis {
	carried := &analysis{profiles: make([]election.Profile, now.Len()), cutOff: make([]int, now.Len()), stale: true}
	for i := range int32(now.Len()) {
		old, kept := i, true
		if id := now.Node(i).ID; int(i) >= was.Len() || was.Node(i).ID != id {
			old, kept = was.Index(id)
		}
		if kept {
			carried.profiles[i], carried.cutOff[i] = a.profiles[old], a.cutOff[old]
		}
	}
	return carried
}
