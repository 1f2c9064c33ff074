package network

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/network/editor"
)

// model is all that the tab shows, with no widget in it. A node has the same
// number in the graph, the profiles, the scene and the playback.
type model struct {
	network  *topology.Graph
	settings election.Settings
	plan     plan
	scene    *draw.Scene
	selected editor.Selection
	look     look
	// shortNames holds every node's name, by the length that it is cut to.
	shortNames map[int][]string

	*analysis
	remains *topology.Graph // what the analysis is of, if kills or cuts have changed the network

	playback *playback // of the network and the settings as they are; nil before a run

	// While the Protect page is in front, the playback is shelved and the weakness drawn in its place.
	protecting     bool
	shelved        *playback
	weakness       *weakness // nil until it has been found
	firstToProtect string    // the id that heads the ranking, if there is one
}

// newModel does all the work that grows with the network, so that it can be
// called in the background. Every node of g must be placed or sketched.
func newModel(g *topology.Graph, settings election.Settings) *model {
	m := &model{network: g, settings: settings}
	m.analyse()
	m.sketch()
	return m
}

// analyse works out the roles, scores and ranks of the network as it stands.
func (m *model) analyse() {
	m.remains = m.playback.remains()
	m.analysis = analyse(cmp.Or(m.remains, m.network), m.settings.Weights, m.killed)
}

// outdate follows a change that has voided the results. For a large network it
// leaves the work to [stageView.catchUp].
func (m *model) outdate(was *topology.Graph) {
	if m.network.Len()+m.network.Links() <= mostAtOnce {
		m.analyse()
	} else {
		m.analysis, m.remains = m.carriedOver(was, m.network), nil
	}
}

func (m *model) killed(i int32) bool { return m.playback != nil && !m.playback.sim.Alive(i) }

// now is the tick on show.
func (m *model) now() election.Tick {
	if m.playback == nil {
		return 0
	}
	return m.playback.sim.Now()
}

// attackOf returns what a node does, if it has been captured by now. Before a
// run, every capture that is planned counts.
func (m *model) attackOf(i int32) (kind attack.Kind, captured bool) {
	id := m.network.Node(i).ID
	for _, d := range m.plan {
		if d.harm == capture && d.node == id && m.due(d) {
			return d.kind, true
		}
	}
	return 0, false
}

func (m *model) due(d disturbance) bool { return m.playback == nil || d.at <= m.now() }

// losses lists the kills and cuts that the drawing shows.
func (m *model) losses() plan {
	return slices.DeleteFunc(slices.Clone(m.plan), func(d disturbance) bool { return d.harm == capture || !m.due(d) })
}

// protect shows the network at rest, for the Protect page, or else takes up the playback where it was.
func (m *model) protect(on bool) {
	switch {
	case on && m.playback != nil: // also one that has arrived since the page was turned
		m.playback, m.shelved = nil, m.playback
	case on == m.protecting:
		return
	case !on:
		m.playback, m.shelved = cmp.Or(m.playback, m.shelved), nil
	}
	m.protecting = on
	m.paint()
}

// configure changes the settings, and drops the playback.
func (m *model) configure(s election.Settings) {
	reweighed := s.Weights != m.settings.Weights
	m.settings, m.playback, m.shelved = s, nil, nil
	if reweighed {
		m.outdate(m.network)
	}
	m.paint()
}

// follow brings everything up to date with the editor, and reports whether that voids the
// results. An election survives a move or a new label, and no other edit.
func (m *model) follow(g *topology.Graph, selected editor.Selection) (voided bool) {
	was := m.network
	m.network, m.selected = g, selected
	if g == was {
		m.paint()
		return false
	}
	if g.Len() != was.Len() { // the colours and sizes are by number, and others will be measured
		m.look.colouring, m.look.sizing = nil, nil
	}
	voided = !sameVote(was, g)
	if voided {
		m.playback, m.shelved, m.weakness, m.plan = nil, nil, nil, m.plan.within(g)
		m.outdate(was)
	}
	m.sketch()
	return voided
}

// sameVote reports whether two graphs hold the same election, node for node.
// Labels and positions play no part in one.
func sameVote(a, b *topology.Graph) bool {
	if a.Len() != b.Len() {
		return false
	}
	for i := range int32(a.Len()) {
		m, n := a.Node(i), b.Node(i)
		if m.ID != n.ID || m.Trust != n.Trust || m.Resources != n.Resources ||
			!slices.Equal(a.Neighbours(i), b.Neighbours(i)) {
			return false
		}
	}
	return true
}

// backs returns the candidate that a node backs now, or election.Nobody. It may be a phantom.
func (m *model) backs(i int32) election.NodeID {
	if m.playback == nil {
		return election.Nobody
	}
	return m.playback.Backs(i)
}
