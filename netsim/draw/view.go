package draw

import (
	"math"

	"github.com/trustbench/trustbench/internal/scene"
)

// Sizes on the screen, in units: a unit is one pixel at a scale of 1.
const (
	leastRadius = 1.0
	fullRadius  = 11.0
	roomyRadius = 19.0
	Reach       = 5.0 // how far the pointer may miss a node or a link

	leastZoom = 1e-9
	mostZoom  = 1e9
)

// None stands for no node or no link.
const None = -1

// View is the part of a scene that is on the screen.
type View struct {
	Size   Point   // of the screen, in units
	Centre Point   // the place of the scene that is in the middle
	Zoom   float64 // units of the screen to one of the scene; above zero
}

// ToScreen returns where a place of the scene appears.
func (v View) ToScreen(p Point) Point { return p.Sub(v.Centre).Mul(v.Zoom).Add(v.Size.Mul(0.5)) }

// ToScene returns the place of the scene that appears at p.
func (v View) ToScene(p Point) Point { return p.Sub(v.Size.Mul(0.5)).Mul(1 / v.Zoom).Add(v.Centre) }

// Pan slides the picture across the screen.
func (v *View) Pan(by Point) { v.Centre = v.Centre.Sub(by.Mul(1 / v.Zoom)) }

// ZoomAt magnifies the picture, keeping still the point of the screen at p.
func (v *View) ZoomAt(p Point, factor float64) {
	anchor := v.ToScene(p)
	v.Zoom = scene.Clamp(v.Zoom*factor, leastZoom, mostZoom)
	v.Pan(p.Sub(v.ToScreen(anchor)))
}

// gap is the usual distance between neighbouring nodes on the screen.
func (v View) gap(s *Scene) float64 {
	if s.Spacing == 0 {
		return math.Inf(1)
	}
	return s.Spacing * v.Zoom
}

// radius is the size of the nodes. It grows more slowly than the zoom, so that
// zooming in opens up a crowd.
func (v View) radius(s *Scene) float64 {
	if s.Radius > 0 {
		return s.Radius
	}
	gap := v.gap(s)
	if v.labelsInside(s) {
		return min(0.36*gap, 6+0.18*gap, roomyRadius)
	}
	return scene.Clamp(min(0.48*gap, 1.25*math.Sqrt(gap)), leastRadius, fullRadius)
}

// NodeAt returns the node nearest to the point p of the screen, or [None] if
// p is not on one.
func (v View) NodeAt(s *Scene, p Point) int {
	at, radius := v.ToScene(p), v.radius(s)
	var limits [Sizes + 1]float64
	for size := range limits {
		limits[size] = math.Pow((Size(size).radius(radius)+Reach)/v.Zoom, 2)
	}
	found, nearest := None, math.Inf(1)
	for i := range s.Nodes {
		if d := squaredDistance(s.Nodes[i].At, at); d <= nearest && d <= limits[s.Nodes[i].Size] {
			found, nearest = i, d
		}
	}
	return found
}

// LinkAt returns the link nearest to the point p of the screen, or [None] if
// p is not on one.
func (v View) LinkAt(s *Scene, p Point) int {
	at := v.ToScene(p)
	found, nearest := None, Reach/v.Zoom
	for i, l := range s.Links {
		a, b := s.Nodes[l.From].At, s.Nodes[l.To].At
		d := at.DistanceTo(a, b)
		if l.Bowed {
			d = newWay(v.ToScreen(a), v.ToScreen(b), true).distanceTo(p) / v.Zoom
		}
		if d <= nearest {
			found, nearest = i, d
		}
	}
	return found
}

// NodesIn returns the nodes inside a box of the scene, in order.
func (s *Scene) NodesIn(box Rect) []int {
	var inside []int
	for i := range s.Nodes {
		if box.Contains(s.Nodes[i].At) {
			inside = append(inside, i)
		}
	}
	return inside
}
