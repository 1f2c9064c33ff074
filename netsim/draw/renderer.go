package draw

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/font/opentype"
)

// Style is how a scene looks, apart from what is in it.
type Style struct {
	Palette
	Scale    float64 // pixels to a unit: 2 on a dense screen
	TextSize float64 // of labels, in units
	// EveryLink draws a crowd of links in full, however long that takes.
	EveryLink bool
}

// Renderer draws scenes. It keeps its image and working space from one frame
// to the next, so it must not be used by two goroutines at once.
type Renderer struct {
	font     *opentype.Font
	text     *lettering
	stencils stencils
	space    space
	strokes  strokes
	image    surface

	at            []Point // where each node is, in pixels
	sides         []uint8 // which sides of the image each node lies beyond
	plain, marked []int32 // the nodes in view
	pull          []Point // which way a node's links lead, on the whole
	pulled        []bool  // the nodes whose pull is known
}

// NewRenderer returns a renderer that writes labels in a TrueType or OpenType font.
func NewRenderer(font []byte) (*Renderer, error) {
	f, err := opentype.Parse(font)
	if err != nil {
		return nil, fmt.Errorf("reading the font for labels: %w", err)
	}
	return &Renderer{font: f, stencils: stencils{}}, nil
}

// canvas is what a frame is drawn on: pixels, or SVG. Every place and size is
// worked out before it gets here, so the two show the same picture.
type canvas interface {
	line(a, b Point, p pen)
	finishLines() // so that what follows lies over them
	arrowhead(tip, along Point, length float64, colour color.RGBA)
	paint(what figure, at Point, radius float64, colour color.RGBA)
	wash(box image.Rectangle, colour color.RGBA, opacity float64)
	write(text string, x, y int, colour color.RGBA)
}

// raster is the canvas of pixels.
type raster struct {
	surface
	strokes  *strokes
	stencils stencils
	text     *lettering
}

func (r *raster) line(a, b Point, p pen) { r.strokes.line(r.surface, a, b, p) }

func (r *raster) finishLines() { r.strokes.flush(r.surface) }

func (r *raster) paint(what figure, at Point, radius float64, colour color.RGBA) {
	r.stencils.paint(r.surface, what, at, radius, colour)
}

func (r *raster) write(text string, x, y int, colour color.RGBA) {
	r.text.write(r.surface, text, x, y, colour)
}

// frame is one picture in the making.
type frame struct {
	*Renderer
	Style
	canvas
	bounds image.Rectangle
	scene  *Scene
	view   View
	radius float64 // of a node, in pixels
}

// Draw returns a picture of the scene. The next call draws over it.
func (r *Renderer) Draw(scene *Scene, view View, style Style) *image.RGBA {
	const mostStencils = 2000
	f := r.newFrame(scene, view, style)
	if r.image.RGBA == nil || r.image.Rect != f.bounds {
		r.image = surface{image.NewRGBA(f.bounds)}
	}
	r.image.clear(style.Background)
	if len(r.stencils) > mostStencils {
		clear(r.stencils)
	}
	f.drawOn(&raster{r.image, &r.strokes, r.stencils, r.text})
	return r.image.RGBA
}

func (r *Renderer) newFrame(scene *Scene, view View, style Style) *frame {
	if size := style.TextSize * style.Scale; r.text == nil || r.text.size != size {
		r.text = newLettering(r.font, size)
	}
	pixels := func(units float64) int { return max(1, int(math.Round(units*style.Scale))) }
	return &frame{
		Renderer: r, Style: style, scene: scene, view: view,
		bounds: image.Rect(0, 0, pixels(view.Size.X), pixels(view.Size.Y)),
		radius: view.radius(scene) * style.Scale,
	}
}

func (f *frame) drawOn(c canvas) {
	f.canvas = c
	f.locate()
	f.links()
	f.guides()
	f.finishLines()
	f.dots()
	for _, i := range f.plain {
		f.node(&f.scene.Nodes[i], f.at[i], f.radius)
	}
	for _, i := range f.marked {
		f.markedNode(&f.scene.Nodes[i], f.at[i])
	}
	f.labels()
	if len(f.scene.Nodes) == 0 {
		f.write(f.scene.Hint, f.bounds.Dx()/2, (f.bounds.Dy()-f.text.height)/2, f.Faint)
	}
}

func (f *frame) project(p Point) Point { return f.view.ToScreen(p).Mul(f.Scale) }

// locate finds each node's pixel, and lists those in view.
func (f *frame) locate() {
	nodes, area := f.scene.Nodes, grown(f.bounds, 2*f.ringRadius())
	f.at, f.sides = resize(f.at, len(nodes)), resize(f.sides, len(nodes))
	f.plain, f.marked = f.plain[:0], f.marked[:0]
	for i := range nodes {
		f.at[i] = f.project(nodes[i].At)
		f.sides[i] = area.sides(f.at[i])
		switch {
		case f.sides[i] != 0:
		case nodes[i].Marks&^(Pip|Corners|Dashes) == 0:
			f.plain = append(f.plain, int32(i))
		default:
			f.marked = append(f.marked, int32(i))
		}
	}
}

// node draws a shape, with a rim if it is large enough to show one.
func (f *frame) node(n *Node, at Point, radius float64) {
	fill := f.Inks[n.Colour]
	if radius >= 3*f.Scale {
		if n.Marks&Dashes != 0 {
			f.paint(dashedHoop, at, 1.3*radius+3*f.Scale, f.Faint)
		}
		if n.Marks&Corners != 0 {
			f.paint(corners, at, 1.2*radius+2*f.Scale, f.Text)
		}
		f.paint(figure(n.Shape), at, radius, mix(fill, f.Text, 0.45))
		radius -= 1.1 * f.Scale
	}
	f.paint(figure(n.Shape), at, radius, fill)
	if n.Marks&Pip != 0 {
		f.paint(figure(Circle), at, 0.36*radius, f.Background)
	}
}

// markedRadius keeps a marked node large enough to find in a crowd.
func (f *frame) markedRadius() float64 { return max(f.radius, 5*f.Scale) }

func (f *frame) ringRadius() float64 { return 1.3*f.markedRadius() + 3*f.Scale }

func (f *frame) markedNode(n *Node, at Point) {
	radius := f.markedRadius()
	if n.Marks&Selected != 0 {
		f.paint(figure(Circle), at, f.ringRadius()+2*f.Scale, mix(f.Background, f.Inks[Sky], 0.5))
		f.paint(figure(n.Shape), at, radius+1.5*f.Scale, f.Background) // or a blue node's shape is lost in it
	} else if n.Marks&Ring != 0 {
		f.paint(figure(Circle), at, f.ringRadius(), f.Background)
	}
	if n.Marks&Ring != 0 {
		f.paint(hoop, at, f.ringRadius(), f.Text)
	}
	f.node(n, at, radius)
	if n.Marks&Cross != 0 {
		f.paint(saltire, at, 0.75*radius, f.Text)
	}
	if n.Marks&Warning != 0 {
		badge, size := at.Add(Point{radius, -radius}), max(0.65*radius, 5*f.Scale)
		f.paint(figure(Circle), badge, size+f.Scale, f.Background)
		f.paint(figure(Circle), badge, size, f.Inks[Red])
		f.paint(exclamation, badge, size, rgb(0xffffff))
	}
}

// resize returns a slice of length n, in the same memory if that is large enough.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
