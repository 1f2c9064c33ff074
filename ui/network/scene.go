package network

import (
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election/stage"
)

// sketch makes a new scene for the graph.
func (m *model) sketch() {
	m.scene, m.shortNames = picture.Sketch(m.network), nil
	if m.look.layout != nil {
		picture.Rearrange(m.scene, m.look.layout.Places(m.network))
	}
	m.scene.Roomy = draw.ShortLabels(m.scene.Nodes)
	m.paint()
}

// paint puts the roles, the selection and the state of the election on the scene.
func (m *model) paint() {
	if m.playback.remains() != m.remains || m.playback != nil && m.stale {
		m.analyse()
	}
	for i := range m.scene.Nodes {
		n := &m.scene.Nodes[i]
		n.Shape, n.Colour, n.Marks = picture.ShapeOf(m.profiles[i].Role), draw.Neutral, n.Marks&draw.Dashes
		n.Caption, n.Arc, n.Shade, n.Size = "", 0, 0, 0
	}
	paintLinks(m)
	m.selected.Decorate(m.network, m.scene)
	stage.Clear(m.scene)
	if m.playback != nil {
		m.playback.Paint(m.scene, m.selected.Nodes(m.network))
	}
	if m.protecting && m.weakness != nil {
		paintWeakness(m)
	} else {
		picture.ShowCutVertices(m.scene, m.cutOff)
	}
	paintLook(m)
	paintPlan(m)
}

// paintMoment is paint for when only time has passed, which on a large network is much less work.
func (m *model) paintMoment() {
	if m.playback.remains() != m.remains {
		m.paint()
		return
	}
	m.playback.Paint(m.scene, m.selected.Nodes(m.network))
	if m.look.colouring != nil { // it takes the place of the vote's colours
		paintLook(m)
	}
}

func paintLinks(m *model) {
	for i := range m.scene.Links {
		l := &m.scene.Links[i]
		l.Colour, l.Bold, l.Dashed = draw.Neutral, false, m.remains != nil && !m.remains.Linked(l.From, l.To)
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
			if n.Marks&draw.Alarm == 0 { // a playback marks its own attackers
				stage.MarkCaptured(n, d.kind)
			}
		case kill:
			n.Marks |= draw.Cross
		case cut:
			for i := range m.scene.Links {
				if l := &m.scene.Links[i]; l.From == min(node, other) && l.To == max(node, other) {
					l.Dashed, l.Bold = true, true
				}
			}
		}
	}
}
