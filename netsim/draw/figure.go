package draw

import (
	"image/color"
	"math"

	"github.com/trustbench/trustbench/internal/scene"
)

// figure is a [scene.Symbol]: one of the shapes of nodes, or of the marks below.
type figure uint8

const (
	disc = figure(Circle)
	ring = figure(DashedLine) + iota
	dashedRing
	cross
	exclamation
	corners
	speck
)

// Draw gives the shapes proportions at which they look equally heavy.
func (f figure) Draw(c *scene.Canvas, at Point, r float64, colour color.RGBA) {
	off := func(x, y float64) Point { return at.Add(scene.Pt(x, y).Mul(r)) }
	circle, ringPen := scene.Circle{Centre: at, Radius: r}, scene.Pen{Colour: colour, Width: 1.1 + 0.11*r}
	switch f {
	case disc:
		c.Fill(circle, colour)
	case figure(Square):
		c.Fill(scene.Box{Rect: Between(off(-0.9, -0.9), off(0.9, 0.9)), Radius: 0.25 * r}, colour)
	case speck: // square corners are filled to whole pixels, which need no blending
		c.Fill(scene.Box{Rect: Between(off(-0.9, -0.9), off(0.9, 0.9))}, colour)
	case figure(Diamond):
		const tip = 0.88 * math.Sqrt2
		c.Fill(scene.Polygon{off(0, -tip), off(tip, 0), off(0, tip), off(-tip, 0)}, colour)
	case figure(Triangle):
		half := 0.7 * math.Sqrt(3)
		c.Fill(scene.Polygon{off(0, -1.4), off(half, 0.7), off(-half, 0.7)}, colour)
	case figure(Line):
		c.Stroke(scene.Polyline{off(-1.3, 0), off(1.3, 0)}, scene.Pen{Colour: colour, Width: 0.5 * r})
	case figure(DashedLine):
		c.Stroke(scene.Polyline{off(-1.3, 0), off(-0.45, 0)}, scene.Pen{Colour: colour, Width: 0.5 * r})
		c.Stroke(scene.Polyline{off(0.45, 0), off(1.3, 0)}, scene.Pen{Colour: colour, Width: 0.5 * r})
	case ring:
		c.Stroke(circle, ringPen)
	case dashedRing:
		const dashes = 8
		ringPen.Dash = math.Pi * r / dashes
		c.Stroke(circle, ringPen)
	case cross:
		pen := scene.Pen{Colour: colour, Width: 0.4 * r}
		c.Stroke(scene.Polyline{off(-1, -1), off(1, 1)}, pen)
		c.Stroke(scene.Polyline{off(-1, 1), off(1, -1)}, pen)
	case exclamation:
		c.Stroke(scene.Polyline{off(0, -0.5), off(0, 0.05)}, scene.Pen{Colour: colour, Width: 0.32 * r})
		c.Fill(scene.Circle{Centre: off(0, 0.52), Radius: 0.16 * r}, colour)
	case corners:
		pen := scene.Pen{Colour: colour, Width: 0.8 + 0.06*r}
		for _, x := range []float64{-1, 1} {
			for _, y := range []float64{-1, 1} {
				c.Stroke(scene.Polyline{off(x, y/2), off(x, y), off(x/2, y)}, pen)
			}
		}
	}
}

// leastRimmed is the least radius at which a node has a rim, dashes and corners.
const leastRimmed = 3

// Size is a step of a scale of nodes' areas, from 1 for the least to [Sizes]. 0 is the usual size.
type Size uint8

// Sizes is how many steps the scale has.
const Sizes = 17

// radius returns that of a node of this size, where others have the usual one.
// The largest can be told from the rest even where those are specks.
func (s Size) radius(usual float64) float64 {
	if s == 0 {
		return usual
	}
	least, most := max(0.6*usual, leastRadius), max(min(2*usual, usual+7), 6)
	return math.Sqrt(least*least + (most*most-least*least)*float64(s-1)/(Sizes-1))
}

// nodeStamps draws nodes whose usual size is the same.
type nodeStamps struct {
	canvas *scene.Canvas
	radius float64
	sized  [Sizes + 1]*nodeStamps // for the other sizes, made when first needed

	palette         *Palette
	rimmed          bool // they are large enough to show a rim
	marked          bool // those of the usual size are, and so all show dashes and corners
	rims, fills     [DashedLine + 1]scene.Stamp
	dashes, corners scene.Stamp
}

func newNodeStamps(c *scene.Canvas, palette *Palette, radius float64) *nodeStamps {
	s, inner := &nodeStamps{canvas: c, radius: radius, palette: palette, rimmed: radius >= leastRimmed}, radius
	s.marked = s.rimmed
	if s.rimmed {
		inner -= 1.1
	}
	for shape := range s.fills {
		s.rims[shape], s.fills[shape] = c.Stamp(figure(shape), radius), c.Stamp(figure(shape), inner)
	}
	s.dashes, s.corners = c.Stamp(dashedRing, 1.3*radius+3), c.Stamp(corners, 1.2*radius+2)
	return s
}

// asSpecks gives up the shapes, which cannot be told apart at the least size, for what is fastest to draw.
func (s *nodeStamps) asSpecks() {
	for shape := range s.fills {
		s.fills[shape] = s.canvas.Stamp(speck, s.radius)
	}
}

// placedNode is all that is needed to draw a node but for its label and the marks that stand out.
type placedNode struct {
	at    Point
	fill  color.RGBA
	marks Mark
	shape Shape
	size  Size
}

func placed(n *Node, at Point, p *Palette) placedNode {
	return placedNode{at, fillOf(n, p), n.Marks, n.Shape, n.Size}
}

func (s *nodeStamps) draw(n *placedNode) {
	if n.size != 0 {
		if s.sized[n.size] == nil {
			s.sized[n.size] = newNodeStamps(s.canvas, s.palette, n.size.radius(s.radius))
			s.sized[n.size].marked = s.marked
		}
		s = s.sized[n.size]
	}
	at, fill := n.at, n.fill
	if s.marked {
		if n.marks&Dashes != 0 {
			s.dashes.At(at, s.palette.Faint)
		}
		if n.marks&Corners != 0 {
			s.corners.At(at, s.palette.Text)
		}
	}
	if s.rimmed && n.shape < Line {
		s.rims[n.shape].At(at, scene.Mix(fill, s.palette.Text, 0.45))
	}
	s.fills[n.shape].At(at, fill)
}

// Sample draws a node by itself and without its label, as for a legend. usual is the radius of one of [Size] 0.
func Sample(c *scene.Canvas, n Node, at Point, usual float64, palette Palette) {
	n.At, n.Label, n.Caption = Point{}, "", ""
	f := frame{
		buffers: new(buffers), Style: Style{Palette: palette}, canvas: c, graph: &Scene{Nodes: []Node{n}},
		view: View{Size: at.Mul(2), Zoom: 1}, screen: Rect{Max: at.Mul(2)}, radius: usual,
	}
	f.draw()
}
