package network

import (
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/ui/network/editor"
)

// look is how the user has chosen to see the network. The zero look is the map, with the vote's colours.
type look struct {
	layout    *editor.Layout
	colouring *picture.Colouring
	sizing    *picture.Sizing
}

// arrange draws the network in a layout, or with nil as a map.
func (m *model) arrange(layout *editor.Layout) {
	if layout != m.look.layout {
		m.look.layout = layout
		m.sketch()
	}
}

// paintLook colours and sizes the nodes by their properties.
func paintLook(m *model) {
	if m.look.sizing != nil {
		m.look.sizing.Paint(m.scene)
	}
	if m.look.colouring != nil {
		m.look.colouring.Paint(m.scene)
		m.selected.Decorate(m.network, m.scene) // a selected crowd is tinted
	}
}

// legends explains the colours and the sizes, where they show a property.
func (l look) legends() (legends []picture.Legend) {
	if l.colouring != nil {
		legends = append(legends, l.colouring.Legend)
	}
	if l.sizing != nil {
		legends = append(legends, l.sizing.Legend)
	}
	return legends
}

// figure is the stage as it is now, to be exported.
func (s *stageView) figure() picture.Figure {
	t, m := s.tab, s.tab.model
	f := picture.Figure{
		Scene: m.scene.Clone(), Title: view.Printable(t.Editor.Name()), Subtitle: netcmd.Census(m.network),
		Legends: append([]picture.Legend{{Keys: s.legend.keys}}, m.look.legends()...),
	}
	f.Scene.Hint, f.Scene.Scaled = "", m.look.layout == nil && m.network.Placed() > 0
	f.Scene.Note = view.When(m.protecting, f.Scene.Note) // it explains the shading
	for i := range f.Scene.Nodes {
		f.Scene.Nodes[i].Marks &^= draw.Selected
	}
	if headline := t.Front().Headline; headline.Outcome().Result != nil {
		f.Subtitle = view.Printable(headline.Shown().Sentence)
	}
	if !s.canvas.Fitted() {
		f.View = s.canvas.View()
	}
	return f
}
