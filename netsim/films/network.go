// Package films shows the Network lab at work to a class: a large picture of the network, over
// one line that says what is happening. Start at [NewNetwork], whose methods make the films.
package films

import (
	"math"
	"slices"
	"sync"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology"
)

const (
	mostNamed = 200 // nodes, up to which each is a spot
	textSize  = 16
	// addedColour is that of links that the network did not have at first.
	addedColour = draw.Blue
)

// Network is a network that is ready to be filmed.
type Network struct {
	graph *topology.Graph
	plain *draw.Scene // with nothing happening, at the network's own coordinates

	// One frame is painted at a time, over the last, since a large one is megabytes.
	painting sync.Mutex
	area     scene.Rect  // that fitted was made for
	fitted   *draw.Scene // plain, at its place on the screen
	painted  draw.Scene
	renderer draw.Renderer
}

// NewNetwork takes g, and a picture of it that it may change.
func NewNetwork(g *topology.Graph, picture *draw.Scene) *Network {
	picture.Scaled = false // a film may stretch it
	return &Network{graph: g, plain: picture}
}

// Follow makes the network look like an earlier form of it, if that has all its nodes:
// they keep their places, and the links that are new stand out.
func (n *Network) Follow(earlier *Network) {
	was := make([]int32, n.graph.Len())
	for i := range was {
		var found bool
		if was[i], found = earlier.graph.Index(n.graph.Node(int32(i)).ID); !found {
			return
		}
	}
	for i := range was {
		n.plain.Nodes[i].At = earlier.plain.Nodes[was[i]].At
	}
	n.plain.Spacing = earlier.plain.Spacing
	n.plain.BowLinks()
	for i := range n.plain.Links {
		if l := &n.plain.Links[i]; !earlier.graph.Linked(was[l.From], was[l.To]) {
			l.Colour, l.Bold = addedColour, true
		}
	}
}

// layer is a part of a frame.
type layer struct {
	draw  func(*scene.Canvas)
	spots []film.Spot
}

// frameOf puts layers together. The first has the spots.
func frameOf(look film.Look, clock string, layers ...layer) film.Frame {
	return film.Frame{Clock: clock, Spots: layers[0].spots, Scene: scene.Scene{
		Size: look.Room, Background: look.Palette.Background,
		Draw: func(c *scene.Canvas) {
			for _, l := range layers {
				l.draw(c)
			}
		},
	}}
}

// layer draws the network in an area, with what paint puts on it. paint must leave the scene's Links as
// they are, but may give it others.
func (n *Network) layer(look film.Look, area scene.Rect, paint func(*draw.Scene)) layer {
	l := layer{draw: func(c *scene.Canvas) {
		n.painting.Lock()
		defer n.painting.Unlock()
		view := draw.View{Size: area.Max, Centre: area.Max.Mul(0.5), Zoom: 1}
		style := draw.Style{Palette: look.Palette, TextSize: textSize, Large: true, Inset: area.Min}
		n.renderer.Stage(n.paint(look, area, paint), view, style).Draw(c)
	}}
	if n.graph.Len() > mostNamed {
		return l
	}
	n.painting.Lock()
	defer n.painting.Unlock()
	s := n.paint(look, area, paint)
	for i, node := range s.Nodes {
		box := scene.Between(node.At, node.At).Grown(max(s.Radius, draw.Reach))
		l.spots = append(l.spots, film.Spot{Name: n.graph.Node(int32(i)).ID, Box: box, Colour: node.Colour})
	}
	return l
}

func (n *Network) paint(look film.Look, area scene.Rect, paint func(*draw.Scene)) *draw.Scene {
	if n.fitted == nil || area != n.area {
		n.area, n.fitted = area, fit(n.plain, area)
	}
	s, nodes := &n.painted, n.painted.Nodes[:0]
	nodes = append(nodes, n.fitted.Nodes...)
	*s = *n.fitted
	s.Nodes = nodes
	paint(s)
	s.Note = "" // too small to read from afar; the band says it
	if len(look.Focus) > 0 && n.graph.Len() <= mostNamed {
		for i := range s.Nodes {
			// The ring is the outcome, which no focus should hide.
			if !look.Lit(n.graph.Node(int32(i)).ID) && s.Nodes[i].Marks&draw.Ring == 0 {
				s.Nodes[i].Marks |= draw.Dimmed
			}
		}
	}
	return s
}

// fit returns a copy of a scene that fills an area, with nodes as large as will stay apart.
func fit(plain *draw.Scene, area scene.Rect) *draw.Scene {
	const mostStretch, widestGap, leastForName, largest = 2.1, 130, 10, 21
	s, bounds, size := plain.Clone(), plain.Bounds(), area.Max.Sub(area.Min)
	if len(s.Nodes) > mostNamed {
		bounds = plain.Bulk()
	}
	margin := scene.Pt(min(0.06*size.X, 56), min(0.1*size.Y, 34))
	extent, room := bounds.Max.Sub(bounds.Min), size.Sub(margin.Mul(2))
	most := 1.0
	if spacing := draw.Spacing(s.Nodes); spacing > 0 {
		most = widestGap / spacing
	}
	zoom := scene.Pt(min(room.X/extent.X, most), min(room.Y/extent.Y, most))
	zoom = scene.Pt(min(zoom.X, mostStretch*zoom.Y), min(zoom.Y, math.Sqrt(mostStretch)*zoom.X))
	for i := range s.Nodes {
		off := s.Nodes[i].At.Sub(bounds.Middle())
		s.Nodes[i].At = area.Middle().Add(scene.Pt(off.X*zoom.X, off.Y*zoom.Y))
	}
	s.Spacing = draw.Spacing(s.Nodes)
	if len(s.Nodes) > mostNamed {
		return s
	}
	s.Radius = scene.Clamp(min(0.33*s.Spacing, 0.44*closest(s.Nodes, s.Spacing)), 2, largest)
	if len(s.Nodes) == 1 {
		s.Radius = largest
	}
	s.Roomy = s.Radius >= leastForName && draw.ShortLabels(s.Nodes)
	return s
}

// closest returns the least distance between two nodes, but no less than 0.6 of the usual one:
// a lone pair that nearly touch should not shrink all the rest.
func closest(nodes []draw.Node, usual float64) float64 {
	least := usual
	for i := range nodes {
		for j := range i {
			least = min(least, nodes[i].At.Sub(nodes[j].At).Length())
		}
	}
	return max(least, 0.6*usual)
}

// linksLeft returns the links of the picture, with those dashed that the network has lost.
func (n *Network) linksLeft(remains *topology.Graph) []draw.Link {
	if remains == n.graph {
		return n.plain.Links
	}
	links := slices.Clone(n.plain.Links)
	for i := range links {
		links[i].Dashed = !remains.Linked(links[i].From, links[i].To)
	}
	return links
}

// name is what the picture calls a node.
func (n *Network) name(node int32) string { return n.plain.Nodes[node].Label }
