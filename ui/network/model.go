package network

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/network/editor"
)

// model is all that the tab shows, with no widget in it. A node has the same
// number in the graph, the profiles, the scene and the playback.
type model struct {
	network  *topology.Graph
	weights  election.Weights
	profiles []election.Profile
	ranking  []election.NodeID // the living nodes, best first
	remains  *topology.Graph   // what the two describe, if kills or cuts have changed the network
	scene    *draw.Scene
	selected editor.Selection
	playback *playback // nil until an election has been run on the network as it is
}

// newModel does all the work that grows with the network, so that it can be
// called in the background. Every node of g must be placed.
func newModel(g *topology.Graph, weights election.Weights) *model {
	m := &model{network: g, weights: weights}
	m.analyse()
	m.sketch()
	return m
}

func (m *model) graph() *topology.Graph { return m.network }

// analyse works out the roles, scores and ranks of the network as it stands.
func (m *model) analyse() {
	m.remains = m.playback.remains()
	m.profiles = election.Profiles(cmp.Or(m.remains, m.graph()), m.weights)
	m.ranking = slices.DeleteFunc(election.Ranking(m.profiles), m.killed)
	for place, i := range m.ranking {
		m.profiles[i].Rank = place + 1
	}
}

func (m *model) killed(i int32) bool { return m.playback != nil && !m.playback.sim.Alive(i) }

// setWeights scores the nodes anew, which voids an election by other weights.
func (m *model) setWeights(w election.Weights) {
	if w != m.weights {
		m.weights, m.playback = w, nil
		m.analyse()
		m.paint()
	}
}

// follow brings everything up to date with the editor. An election survives a
// move or a new label, and no other edit.
func (m *model) follow(g *topology.Graph, selected editor.Selection) {
	was := m.network
	m.network, m.selected = g, selected
	if g == was {
		m.paint()
		return
	}
	if !sameVote(was, g) {
		m.playback = nil
		m.analyse()
	}
	m.sketch()
}

// sameVote reports whether two graphs hold the same election, node for node.
// Labels and positions play no part in one.
func sameVote(a, b *topology.Graph) bool {
	if a.Len() != b.Len() {
		return false
	}
	for i := range int32(a.Len()) {
		m, n := a.Node(i), b.Node(i)
		if m.ID != n.ID || m.Trust != n.Trust || m.Resources != n.Resources || !slices.Equal(a.Neighbours(i), b.Neighbours(i)) {
			return false
		}
	}
	return true
}

// selectedNode returns the node that is selected, if just one is.
func (m *model) selectedNode() (int32, bool) { return m.selected.Node(m.graph()) }

// selectedLink returns the ends of the link that is selected, if one is.
func (m *model) selectedLink() (a, b int32, ok bool) { return m.selected.Link(m.graph()) }

// sameEntries reports whether two nodes agree in all that the inspector shows.
func sameEntries(a, b topology.Node) bool {
	return a.ID == b.ID && a.Label == b.Label && a.Trust == b.Trust && a.Resources == b.Resources
}

// backs returns the candidate that a node backs now, or election.Nobody.
func (m *model) backs(i int32) election.NodeID {
	if m.playback == nil || m.killed(i) {
		return election.Nobody
	}
	return m.playback.sim.Backs(i)
}
