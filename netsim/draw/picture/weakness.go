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
		what = "the " + figure(len(stranded)) + " shaded nodes"
	}
	addNote(s, fmt.Sprintf("The loss of %s strands %s", lost, what))
}

// ShowCutVertices marks the nodes with a positive [metrics.CutOff].
func ShowCutVertices(s *draw.Scene, cutOff []int) {
	for i, stranded := range cutOff {
		if stranded > 0 {
			s.Nodes[i].Marks |= draw.Corners
		}
	}
}

// ShowCutLinks colours the links whose loss splits the network.
func ShowCutLinks(s *draw.Scene, links []metrics.CutLink) {
	const mostBold = 100 // a bold link is never left out of a sample
	critical := make(map[[2]int32]bool, len(links))
	for _, l := range links {
		critical[[2]int32{min(l.Near, l.Far), max(l.Near, l.Far)}] = true
	}
	for i := range s.Links {
		if l := &s.Links[i]; l.Colour == draw.Neutral && critical[[2]int32{l.From, l.To}] {
			l.Colour, l.Bold = Lost, len(links) <= mostBold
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

// ShowLinks draws a plan's links over the network, and labels the ends of the first few.
// If all would hide the network it draws the first, which matter most, and says so in the scene's note.
func ShowLinks(s *draw.Scene, links []harden.Link, state LinkState) {
	const mostLabelled, mostDrawn, mostCrossings = 6, 1000, 16
	bounds := s.Bounds()
	spare := mostCrossings * bounds.Max.Sub(bounds.Min).Length()
	for i, l := range links {
		a, b := &s.Nodes[l.A], &s.Nodes[l.B]
		spare -= b.At.Sub(a.At).Length()
		if spare < 0 || i == mostDrawn {
			addNote(s, fmt.Sprintf("Drawn: the first %s of %s links", figure(i), figure(len(links))))
			return
		}
		if i < mostLabelled {
			a.Marks, b.Marks = a.Marks|draw.Raised, b.Marks|draw.Raised
		}
		s.Routes = append(s.Routes, draw.Link{
			From: l.A, To: l.B, Colour: draw.Blue, Bold: true, Dashed: state == Proposed, Bowed: state == Proposed,
		})
	}
}

func addNote(s *draw.Scene, note string) {
	if s.Note != "" {
		s.Note += " · "
	}
	s.Note += note
}

func figure(count int) string { return humanize.Comma(int64(count)) }
