package network

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

// model is all that the tab shows, with no widget in it. A node has the same
// number in the graph, the profiles, the scene and the playback.
type model struct {
	doc      *document
	weights  election.Weights
	profiles []election.Profile
	ranking  []election.NodeID // the living nodes, best first
	remains  *topology.Graph   // what the two describe, if kills or cuts have changed the network
	scene    *draw.Scene
	selected selection
	playback *playback // nil until an election has been run on the network as it is
}

// selection names a node or a link by id, since edits change numbers.
type selection struct {
	node  string // empty if nothing is selected
	other string // the far end, if it is a link
}

// newModel does all the work that grows with the network, so that it can be
// called in the background. Every node of g must be placed.
func newModel(g *topology.Graph, source string, weights election.Weights) *model {
	m := &model{doc: newDocument(g, source), weights: weights}
	m.analyse()
	m.sketch()
	return m
}

func (m *model) graph() *topology.Graph { return m.doc.graph }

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

// do makes an edit.
func (m *model) do(e edit) error {
	defer m.follow(m.graph())
	return m.doc.do(e)
}

// undo takes back the last edit. It returns its name, or "" if there was none.
func (m *model) undo() (string, error) {
	defer m.follow(m.graph())
	return m.doc.undo()
}

// redo is the reverse of undo.
func (m *model) redo() (string, error) {
	defer m.follow(m.graph())
	return m.doc.redo()
}

// follow brings everything up to date with a graph that used to be was. An
// election survives a move or a new label, and no other edit.
func (m *model) follow(was *topology.Graph) {
	if !sameVote(was, m.graph()) {
		m.playback = nil
		m.analyse()
	}
	m.sketch()
}

// selectedNode returns the node that is selected, if one is.
func (m *model) selectedNode() (int32, bool) {
	i, ok := m.graph().Index(m.selected.node)
	return i, ok && m.selected.other == ""
}

// selectedLink returns the ends of the link that is selected, if one is.
func (m *model) selectedLink() (a, b int32, ok bool) {
	a, hasA := m.graph().Index(m.selected.node)
	b, hasB := m.graph().Index(m.selected.other)
	return a, b, hasA && hasB && m.graph().Linked(a, b)
}

// choose selects a node of the scene, or else a link, or else nothing.
func (m *model) choose(node, link int) {
	id := func(i int32) string { return m.graph().Node(i).ID }
	switch {
	case node != draw.None:
		m.selected = selection{node: id(int32(node))}
	case link != draw.None:
		m.selected = selection{id(m.scene.Links[link].From), id(m.scene.Links[link].To)}
	default:
		m.selected = selection{}
	}
	m.paint()
}

// deleteSelected deletes the selected node or link, if there is one.
func (m *model) deleteSelected() error {
	node, isNode := m.selectedNode()
	a, b, isLink := m.selectedLink()
	m.selected = selection{}
	switch {
	case isNode:
		return m.do(removeNode(m.graph(), node))
	case isLink:
		return m.do(removeLink(m.graph(), a, b))
	}
	return nil
}

// alter changes the selected node. Changes of one name in a row, such as the
// keystrokes of a label, are undone together.
func (m *model) alter(name string, change func(*topology.Node)) error {
	i, ok := m.selectedNode()
	if !ok {
		return nil
	}
	now := m.graph().Node(i)
	if change(&now); sameEntries(now, m.graph().Node(i)) {
		return nil
	}
	defer m.follow(m.graph())
	return m.doc.amend(changeNode(name, m.graph().Node(i), now))
}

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
