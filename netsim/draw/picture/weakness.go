package picture

import (
	"fmt"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology/harden"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// ShowLoss shades the nodes that the loss of one would strand, and says so under that one.
func ShowLoss(s *draw.Scene, lost int32, stranded []int32) {
	if len(stranded) == 0 {
		return
	}
	ShowStranded(s, stranded)
	n := &s.Nodes[lost]
	n.Marks |= draw.Raised
	n.Caption = fmt.Sprintf("its loss strands %d", len(stranded))
}

// ShowStranded shades some nodes.
func ShowStranded(s *draw.Scene, nodes []int32) {
	for _, i := range nodes {
		s.Nodes[i].Marks |= draw.Tinted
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

// The states. A proposed link is dashed.
const (
	Proposed LinkState = false
	Added    LinkState = true
)

// ShowLinks draws a plan's links over the network. Of a very long plan it draws the first, which matter most.
func ShowLinks(s *draw.Scene, links []harden.Link, state LinkState) {
	const mostDrawn = 1000
	for _, l := range links[:min(len(links), mostDrawn)] {
		s.Routes = append(s.Routes, draw.Link{From: l.A, To: l.B, Colour: draw.Blue, Dashed: state == Proposed, Bold: true})
	}
}
