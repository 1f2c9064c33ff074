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
}

// Renderer draws scenes. It keeps its image and working space from one frame
// to the next, so it must not be used by two goroutines at once.
type Renderer struct {
	font     *opentype.Font
	text     *lettering
	stencils stencils
	space    space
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

// frame is one call of Draw.
type frame struct {
	*Renderer
	Style
	scene  *Scene
	view   View
	radius float64 // of a node, in pixels
}

// Draw returns a picture of the scene. The next call draws over it.
func (r *Renderer) Draw(scene *Scene, view View, style Style) *image.RGBA {
	r.prepare(view.Size, style)
	f := frame{r, style, scene, view, view.radius(scene) * style.Scale}
	f.locate()
	f.links()
	f.guides()
	f.dots()
	for _, i := range f.plain {
		f.node(&scene.Nodes[i], f.at[i], f.radius)
	}
	for _, i := range f.marked {
		f.markedNode(&scene.Nodes[i], f.at[i])
	}
	f.labels()
	if len(scene.Nodes) == 0 {
		f.text.write(f.image, scene.Hint, f.image.Rect.Dx()/2, (f.image.Rect.Dy()-f.text.height)/2, f.Faint)
	}
	return r.image.RGBA
}

// prepare gets a blank image, and lettering of the right size.
func (r *Renderer) prepare(size Point, style Style) {
	const mostStencils = 2000
	pixels := func(units float64) int { return max(1, int(math.Round(units*style.Scale))) }
	if bounds := image.Rect(0, 0, pixels(size.X), pixels(size.Y)); r.image.RGBA == nil || r.image.Rect != bounds {
		r.image = surface{image.NewRGBA(bounds)}
	}
	r.image.clear(style.Background)
	if size := style.TextSize * style.Scale; r.text == nil || r.text.size != size {
		r.text = newLettering(r.font, size)
	}
	if len(r.stencils) > mostStencils {
		clear(r.stencils)
	}
}

func (f *frame) project(p Point) Point { return f.view.ToScreen(p).Mul(f.Scale) }

// locate finds each node's pixel, and lists those in view.
func (f *frame) locate() {
	nodes, area := f.scene.Nodes, f.image.area(2*f.ringRadius())
	f.at, f.sides = resize(f.at, len(nodes)), resize(f.sides, len(nodes))
	f.plain, f.marked = f.plain[:0], f.marked[:0]
	for i := range nodes {
		f.at[i] = f.project(nodes[i].At)
		f.sides[i] = area.sides(f.at[i])
		switch {
		case f.sides[i] != 0:
		case nodes[i].Marks&^(Pip|Corners) == 0:
			f.plain = append(f.plain, int32(i))
		default:
			f.marked = append(f.marked, int32(i))
		}
	}
}

func (f *frame) paint(what figure, at Point, radius float64, colour color.RGBA) {
	f.stencils.paint(f.image, what, at, radius, colour)
}

// node draws a shape, with a rim if it is large enough to show one.
func (f *frame) node(n *Node, at Point, radius float64) {
	fill := f.Inks[n.Colour]
	if radius >= 3*f.Scale {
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
