package picture

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology/harden"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// Lost is the colour of a node or link whose loss is on show.
const Lost = draw.Orange

// ShowLoss shades the nodes that the loss of one would strand, and says so in the scene's note.
func ShowLoss(s *draw.Scene, lost int32, stranded []int32) {
	n := &s.Nodes[lost]
	if len(stranded) > 0 {
		n.Colour, n.Marks = Lost, n.Marks|draw.Raised
	}
	ShowStranded(s, n.Label, stranded)
}

// ShowStranded is [ShowLoss] for the loss of something that is only named.
func ShowStranded(s *draw.Scene, lost string, stranded []int32) {
	for _, i := range stranded {
		s.Nodes[i].Marks |= draw.Tinted
	}
	what := "no node"
	if len(stranded) == 1 {
		what = "the shaded node"
	} else if len(stranded) > 1 {
		what = "the " + humanize.Comma(int64(len(stranded))) + " shaded nodes"
	}
	s.Note = fmt.Sprintf("The loss of %s strands %s", lost, what)
}

// ShowCutVertices marks the nodes with a positive [metrics.CutOff].
func ShowCutVertices(s *draw.Scene, cutOff []int) {
	for i, stranded := range cutOff {
		if stranded > 0 {
			s.Nodes[i].Marks |= draw.Corners
		}
	}
}

// ShowCutLinks draws in bold the links whose loss splits the network.
func ShowCutLinks(s *draw.Scene, links []metrics.CutLink) {
	critical := make(map[[2]int32]bool, len(links))
	for _, l := range links {
		critical[[2]int32{min(l.Near, l.Far), max(l.Near, l.Far)}] = true
	}
	for i := range s.Links {
		if l := &s.Links[i]; critical[[2]int32{l.From, l.To}] {
			l.Bold = true
		}
	}
}

// LinkState says whether a plan's links are part of the network yet.
type LinkState bool

// The states. A proposed link is dashed, and bowed so that it hides no other.
const (
	Proposed LinkState = false
	Added    LinkState = true
)

// ShowLinks draws a plan's links over the network. Of a very long plan it draws the first, which matter most.
func ShowLinks(s *draw.Scene, links []harden.Link, state LinkState) {
	const mostDrawn = 1000
	for _, l := range links[:min(len(links), mostDrawn)] {
		s.Routes = append(s.Routes, draw.Link{
			From: l.A, To: l.B, Colour: draw.Blue, Bold: true, Dashed: state == Proposed, Bowed: state == Proposed,
		})
	}
}
