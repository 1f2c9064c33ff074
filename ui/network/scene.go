package network

import (
	"iter"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election"
)

// An attacker's shape stands in for that of its role, which it may be faking.
const (
	attackerShape = draw.Triangle
	phantomColour = draw.Red
)

// mostDots is as many messages as are drawn at once. More would hide the nodes.
const mostDots = 20_000

// sketch makes a new scene for the graph.
func (m *model) sketch() {
	m.scene, m.shortNames = picture.Sketch(m.network), nil
	m.paint()
}

// paint puts the roles, the selection and the state of the election on the scene.
func (m *model) paint() {
	if m.playback.remains() != m.remains || m.playback != nil && m.stale {
		m.analyse()
	}
	for i := range m.scene.Nodes {
		n := &m.scene.Nodes[i]
		n.Shape, n.Colour, n.Marks, n.Caption = picture.ShapeOf(m.profiles[i].Role), draw.Neutral, n.Marks&draw.Dashes, ""
		if m.cutOff[i] > 0 {
			n.Marks |= draw.Corners
		}
	}
	paintLinks(m)
	m.selected.Decorate(m.network, m.scene)
	m.scene.Dots = m.scene.Dots[:0]
	if m.playback != nil {
		paintAllegiance(m)
		paintStates(m)
		paintMessages(m)
	}
	paintPlan(m)
}

func paintLinks(m *model) {
	for i := range m.scene.Links {
		l := &m.scene.Links[i]
		l.Colour, l.Bold, l.Dashed = draw.Neutral, false, m.remains != nil && !m.remains.Linked(l.From, l.To)
	}
}

// colourOf returns the colour of a candidate, of its backers and of its claims.
func colourOf(m *model, candidate election.NodeID) draw.Colour {
	if election.IsPhantom(m.network, candidate) {
		return phantomColour
	}
	return m.playback.colours.of(candidate)
}

func paintAllegiance(m *model) {
	p, backs, backed := m.playback, make([]election.NodeID, len(m.scene.Nodes)), make([]bool, len(m.scene.Nodes))
	for i := range backs {
		if backs[i] = m.backs(int32(i)); backs[i] != election.Nobody && !election.IsPhantom(m.network, backs[i]) {
			backed[backs[i]] = true
		}
	}
	p.colours.award(m.ranking, backed)
	p.outvoted = false
	for i, candidate := range backs {
		colour := colourOf(m, candidate)
		m.scene.Nodes[i].Colour = colour
		p.outvoted = p.outvoted || colour == draw.Neutral && candidate != election.Nobody
	}
}

func paintStates(m *model) {
	for i := range int32(len(m.scene.Nodes)) {
		if m.playback.sim.Node(i).SlotEnd != election.Never {
			m.scene.Nodes[i].Marks |= draw.Pip
		}
	}
	for flag := range m.flags() {
		m.scene.Nodes[flag.Node].Marks |= draw.Warning
	}
	for _, leader := range m.playback.leaders {
		m.scene.Nodes[leader].Marks |= draw.Ring
	}
}

// flags yields the accusations that honest nodes have made so far.
func (m *model) flags() iter.Seq[election.Flag] {
	return func(yield func(election.Flag) bool) {
		for i := range int32(m.network.Len()) {
			for _, flag := range m.playback.sim.Node(i).Flags {
				if _, captured := m.attackOf(i); !captured && !yield(flag) {
					return
				}
			}
		}
	}
}

// paintMessages shows a claim in its candidate's colour, and any other message in grey.
func paintMessages(m *model) {
	for d := range m.playback.sim.InFlight() {
		dot := draw.Dot{From: d.From, To: d.To, Along: float32((m.playback.clock - float64(d.Sent)) / float64(d.Due-d.Sent))}
		if candidate := d.Candidate(); candidate != election.Nobody {
			dot.Colour = colourOf(m, candidate)
		}
		if m.scene.Dots = append(m.scene.Dots, dot); len(m.scene.Dots) == mostDots {
			return
		}
	}
}

// paintPlan marks the disturbances that have happened or, before a run, that will.
func paintPlan(m *model) {
	for _, d := range m.plan {
		node, other, ok := d.find(m.network)
		if !ok || !m.due(d) {
			continue
		}
		switch n := &m.scene.Nodes[node]; d.harm {
		case capture:
			n.Shape, n.Colour, n.Caption = attackerShape, draw.Red, d.kind.String()
			n.Marks = n.Marks&^draw.Pip | draw.Raised
		case kill:
			n.Marks |= draw.Cross
		case cut:
			for i := range m.scene.Links {
				if l := &m.scene.Links[i]; l.From == min(node, other) && l.To == max(node, other) {
					l.Dashed, l.Bold, l.Colour = true, true, draw.Red
				}
			}
		}
	}
}
