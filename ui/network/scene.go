package network

import (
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

// sketch makes a new scene for the graph.
func (m *model) sketch() {
	g := m.graph()
	m.scene = &draw.Scene{Nodes: make([]draw.Node, g.Len()), Links: make([]draw.Link, 0, g.Links())}
	for i := range m.scene.Nodes {
		node := g.Node(int32(i))
		m.scene.Nodes[i] = draw.Node{At: draw.Point(node.Pos), Label: node.Name()}
	}
	for a, b := range g.AllLinks() {
		m.scene.Links = append(m.scene.Links, draw.Link{From: a, To: b})
	}
	m.scene.Spacing = draw.Spacing(m.scene.Nodes)
	m.paint()
}

// paint puts the roles, the selection and the state of the election on the scene.
func (m *model) paint() {
	if m.playback.remains() != m.remains {
		m.analyse()
	}
	for i := range m.scene.Nodes {
		n := &m.scene.Nodes[i]
		n.Shape, n.Colour, n.Marks = shapeOf(m.profiles[i].Role), draw.Neutral, 0
	}
	m.paintLinks()
	m.selected.Decorate(m.graph(), m.scene)
	m.scene.Dots = m.scene.Dots[:0]
	if m.playback != nil {
		m.paintNodes()
		m.paintMessages()
	}
}

func (m *model) paintLinks() {
	for i := range m.scene.Links {
		l := &m.scene.Links[i]
		l.Colour, l.Bold, l.Dashed = draw.Neutral, false, m.remains != nil && !m.remains.Linked(l.From, l.To)
	}
}

func (m *model) paintNodes() {
	p, backed := m.playback, make([]bool, len(m.scene.Nodes))
	for i := range int32(len(backed)) {
		if candidate := m.backs(i); candidate != election.Nobody {
			backed[candidate] = true
		}
	}
	p.colours.award(m.ranking, backed)
	for i := range int32(len(backed)) {
		n := &m.scene.Nodes[i]
		n.Colour = p.colours.of(m.backs(i))
		if m.killed(i) {
			n.Marks |= draw.Cross
		} else if _, open := p.sim.Node(i).Slot(); open {
			n.Marks |= draw.Pip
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
			dot.Colour = m.playback.colours.of(claim.Candidate)
		}
		m.scene.Dots = append(m.scene.Dots, dot)
	}
}
