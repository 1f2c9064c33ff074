package films

import (
	"slices"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
)

// shot is one moment of an election, in little memory.
type shot struct {
	tick     election.Tick
	nodes    []nodeLook
	captions map[int]string
	rest     *draw.Scene // all but the nodes
	band     band
	marks    []film.Mark
}

// nodeLook is what an election changes of a node, but for its caption. The arc of its
// slot is left out: from afar it passes for a leader's ring.
type nodeLook struct {
	marks  draw.Mark
	colour draw.Colour
	shape  draw.Shape
}

// shotOf keeps what is on a scene. It shares the scene's links.
func shotOf(s *draw.Scene) shot {
	kept := shot{nodes: make([]nodeLook, len(s.Nodes)), captions: map[int]string{}}
	for i := range s.Nodes {
		n := &s.Nodes[i]
		kept.nodes[i] = nodeLook{n.Marks, n.Colour, n.Shape}
		if n.Caption != "" {
			kept.captions[i] = n.Caption
		}
	}
	kept.rest = &draw.Scene{
		Links: s.Links, Routes: slices.Clone(s.Routes), Dots: slices.Clone(s.Dots), Pills: slices.Clone(s.Pills),
		Bursts: slices.Clone(s.Bursts), Rings: slices.Clone(s.Rings),
	}
	return kept
}

func (k *shot) paint(s *draw.Scene) {
	for i, look := range k.nodes {
		n := &s.Nodes[i]
		n.Marks, n.Colour, n.Shape = look.marks, look.colour, look.shape
	}
	for i, caption := range k.captions {
		s.Nodes[i].Caption = caption
	}
	s.Links, s.Routes, s.Dots = k.rest.Links, k.rest.Routes, k.rest.Dots
	s.Pills, s.Bursts, s.Rings = k.rest.Pills, k.rest.Bursts, k.rest.Rings
}
