package network

import (
	"cmp"
	"maps"
	"slices"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
)

func shapeOf(role election.Role) draw.Shape {
	switch role {
	case election.Core:
		return draw.Circle
	case election.Bridge:
		return draw.Diamond
	default:
		return draw.Square
	}
}

// colourOf gives a candidate a colour by its rank, so that it keeps it through
// a run. The first is for the best alone; the others take turns.
func (m *model) colourOf(candidate election.NodeID) draw.Colour {
	if candidate == election.Nobody {
		return draw.Neutral
	}
	if rank := m.profiles[candidate].Rank; rank > 1 {
		return draw.Series(1 + (rank-2)%(draw.SeriesLength-1))
	}
	return draw.Series(0)
}

// sketch makes a new scene for the graph.
func (m *model) sketch() {
	g := m.graph()
	m.scene = &draw.Scene{Nodes: make([]draw.Node, g.Len()), Links: make([]draw.Link, 0, g.Links())}
	for i := range m.scene.Nodes {
		node := g.Node(int32(i))
		m.scene.Nodes[i] = draw.Node{At: draw.Point(node.Pos), Label: node.Name(), Shape: shapeOf(m.profiles[i].Role)}
	}
	for a, b := range g.AllLinks() {
		m.scene.Links = append(m.scene.Links, draw.Link{From: a, To: b})
	}
	m.scene.Spacing = draw.Spacing(m.scene.Nodes)
	m.paint()
}

// paint puts the selection and the state of the election on the scene.
func (m *model) paint() {
	for i := range m.scene.Nodes {
		n := &m.scene.Nodes[i]
		n.Colour, n.Marks = m.colourOf(m.backs(int32(i))), 0
	}
	if i, ok := m.selectedNode(); ok {
		m.scene.Nodes[i].Marks = draw.Selected
	}
	m.paintLinks()
	m.scene.Dots = m.scene.Dots[:0]
	if m.playback != nil {
		m.paintMarks()
		m.paintMessages()
	}
}

func (m *model) paintLinks() {
	a, b, selected := m.selectedLink()
	left := m.graph() // what kills and cuts have left of it
	if m.playback != nil {
		left = m.playback.sim.Network()
	}
	disturbed := left.Links() < len(m.scene.Links)
	for i := range m.scene.Links {
		l := &m.scene.Links[i]
		l.Colour, l.Bold, l.Dashed = draw.Neutral, false, disturbed && !left.Linked(l.From, l.To)
		if selected && l.From == min(a, b) && l.To == max(a, b) {
			l.Colour, l.Bold = draw.Sky, true
		}
	}
}

func (m *model) paintMarks() {
	for i := range m.scene.Nodes {
		if !m.playback.sim.Alive(int32(i)) {
			m.scene.Nodes[i].Marks |= draw.Cross
		}
	}
	for _, leader := range m.playback.leaders {
		m.scene.Nodes[leader].Marks |= draw.Ring
	}
}

// paintMessages shows a claim in its candidate's colour, and any other message in grey.
func (m *model) paintMessages() {
	for d := range m.playback.sim.InFlight() {
		dot := draw.Dot{From: d.From, To: d.To, Along: float32((m.playback.clock - float64(d.Sent)) / float64(d.Due-d.Sent))}
		if claim, ok := d.Message.(*election.Claim); ok {
			dot.Colour = m.colourOf(claim.Candidate)
		}
		m.scene.Dots = append(m.scene.Dots, dot)
	}
}

// backers counts the nodes that back each candidate.
func (m *model) backers() map[election.NodeID]int {
	count := map[election.NodeID]int{}
	for i := range int32(m.graph().Len()) {
		if candidate := m.backs(i); candidate != election.Nobody {
			count[candidate]++
		}
	}
	return count
}

// frontRunners returns the best-ranked candidates that have a backer, as many
// as are asked for, and how many more there are.
func (m *model) frontRunners(most int) (front []election.NodeID, others int) {
	all := slices.SortedFunc(maps.Keys(m.backers()), func(a, b election.NodeID) int {
		return cmp.Compare(m.profiles[a].Rank, m.profiles[b].Rank)
	})
	most = min(most, len(all))
	return all[:most], len(all) - most
}
