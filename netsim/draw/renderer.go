package draw

import (
	"hash/maphash"
	"image"
	"image/color"
	"io"
	"slices"

	"github.com/trustbench/trustbench/internal/scene"
)

// Style is how a scene looks, apart from what is in it.
type Style struct {
	Palette
	Scale    float64 // pixels to a unit: 2 on a dense screen
	TextSize float64 // of labels, in units
	// EveryLink draws a crowd of links in full, however long that takes.
	EveryLink bool
	// Large is for the back of a room: lines are thicker, and words are bold.
	Large bool
	// Inset is the room at the left and at the top that belongs to another picture, and gets no labels.
	Inset Point
}

// Renderer draws scenes. It keeps its image and working space from one frame
// to the next, so it must not be used by two goroutines at once.
type Renderer struct {
	output  *scene.Renderer
	buffers buffers
}

// NewRenderer returns a renderer that writes labels in a TrueType or OpenType font.
// Characters that the font lacks are taken from the system's fonts.
func NewRenderer(font []byte) (*Renderer, error) { return NewRendererWithBold(font, nil) }

// NewRendererWithBold is [NewRenderer] with a font of its own for pills and for labels inside nodes.
func NewRendererWithBold(font, bold []byte) (*Renderer, error) {
	output, err := scene.NewRenderer(scene.Fonts{scene.Regular: font, scene.Bold: bold})
	if err != nil {
		return nil, err
	}
	return &Renderer{output: output}, nil
}

// Draw returns a picture of the scene. The next call draws over it.
func (r *Renderer) Draw(s *Scene, view View, style Style) *image.RGBA {
	return r.output.Image(r.buffers.stage(s, view, style), style.Scale)
}

// WriteSVG writes the picture that [Renderer.Draw] would draw, as one svg
// element. It has no ids, style sheets or references, so it can be a file or
// stand beside others in a page.
func (r *Renderer) WriteSVG(w io.Writer, s *Scene, view View, style Style) error {
	return r.output.WriteSVG(w, r.buffers.stage(s, view, style))
}

// Stage returns the picture in the form that Trustbench's reports take from every lab.
func Stage(s *Scene, view View, style Style) scene.Scene { return new(buffers).stage(s, view, style) }

// Stage is [Stage] for one frame of many, and shares their working space. The zero Renderer can do it.
func (r *Renderer) Stage(s *Scene, view View, style Style) scene.Scene {
	return r.buffers.stage(s, view, style)
}

// buffers is the memory that one frame leaves for the next.
type buffers struct {
	space         space
	crowd, signs  space          // what the plain nodes cover, and what routes and bursts do
	seed          maphash.Seed   // of fingerprints
	at            []Point        // where each node is on the screen
	sides         []uint8        // which sides of the screen each node lies beyond
	plain, marked []int32        // the nodes in view
	bands         [][]placedNode // those of plain, by how far down the screen they are
	places        uint64         // a hash of where the nodes are, and of what else of them the backdrop shows
	cornered      []int32        // those of plain that have corners
	bows          [][2]int32     // the ends of the bowed links, both ways round
	pull          []Point        // which way a node's links lead, on the whole
	pulled        []bool         // the nodes whose pull is known
}

func (b *buffers) stage(s *Scene, view View, style Style) scene.Scene {
	return scene.Scene{Size: view.Size, Background: style.Background, Draw: func(c *scene.Canvas) {
		f := frame{
			buffers: b, Style: style, canvas: c, graph: s, view: view,
			screen: Rect{Max: view.Size}, font: scene.Font{Size: style.TextSize}, radius: view.radius(s),
		}
		if style.Large {
			f.font.Style = scene.Bold
		}
		f.draw()
	}}
}

// frame is one picture in the making. Its places and sizes are in units of the screen.
type frame struct {
	*buffers
	Style
	canvas *scene.Canvas
	graph  *Scene
	view   View
	screen Rect
	font   scene.Font
	radius float64 // of a node
	marks  Mark    // all that any node has
}

func (f *frame) draw() {
	f.locate()
	f.findBows()
	f.backdrop()
	for i := range f.graph.Routes {
		f.link(&f.graph.Routes[i], 1)
	}
	f.guides()
	specks := f.radius < leastRimmed // they would bury what travels between them
	if !specks {
		f.dots()
	}
	plain := newNodeStamps(f.canvas, &f.Palette, f.radius)
	if len(f.bands) > 1 && f.radius < 1.5*leastRadius {
		plain.asSpecks()
	}
	for _, band := range f.bands {
		for i := range band {
			plain.draw(&band[i])
		}
	}
	if specks {
		f.dots()
	}
	f.arcs()
	f.crowdedCorners()
	f.markedNodes()
	f.labels()
	f.pills()
	f.movingRings()
	f.bursts()
	f.note()
	f.scale()
	if len(f.graph.Nodes) == 0 {
		f.write(f.graph.Hint, f.view.Size.Mul(0.5), f.Faint)
	}
}

func (f *frame) write(text string, centre Point, colour color.RGBA) {
	f.canvas.Write(scene.Text{String: text, At: centre, Align: scene.Centre, Font: f.font, Colour: colour})
}

// locate finds each node's place on the screen, and lists those in view.
func (f *frame) locate() {
	nodes, area := f.graph.Nodes, f.screen.Grown(2*f.ringRadius())
	f.at, f.sides = resize(f.at, len(nodes)), resize(f.sides, len(nodes))
	f.plain, f.marked, f.cornered = f.plain[:0], f.marked[:0], f.cornered[:0]
	perUnit := f.clearBands(area)
	f.places = 0
	for i := range nodes {
		at := f.view.ToScreen(nodes[i].At)
		f.at[i], f.sides[i] = at, area.Sides(at)
		f.places, f.marks = hashNode(f.places, &nodes[i], at), f.marks|nodes[i].Marks
		switch {
		case f.sides[i] != 0:
		case !nodes[i].Marks.standOut():
			f.plain = append(f.plain, int32(i))
			band := &f.bands[min(uint((at.Y-area.Min.Y)*perUnit), uint(len(f.bands)-1))]
			*band = append(*band, placed(&nodes[i], at, &f.Palette))
			if nodes[i].Marks&Corners != 0 {
				f.cornered = append(f.cornered, int32(i))
			}
		default:
			f.marked = append(f.marked, int32(i))
		}
	}
}

// clearBands divides an area into bands, and returns how many there are to a unit. A crowd is drawn a band
// at a time, whose pixels stay in the processor's cache; in the order of its nodes, each would miss it.
func (f *frame) clearBands(area Rect) (perUnit float64) {
	const leastCrowd, bandsOfCrowd = 5000, 48
	bands := 1
	if len(f.graph.Nodes) >= leastCrowd {
		bands = bandsOfCrowd
	}
	f.bands = resize(f.bands, bands)
	for i := range f.bands {
		f.bands[i] = f.bands[i][:0]
	}
	return float64(bands) / (area.Max.Y - area.Min.Y)
}

// markedRadius keeps a marked node large enough to find in a crowd.
func (f *frame) markedRadius() float64 { return max(f.radius, 5) }

func (f *frame) ringRadius() float64 { return 1.3*f.markedRadius() + 3 }

// ringAround is ringRadius for a node that may have a size of its own.
func (f *frame) ringAround(n *Node) float64 { return 1.3*n.Size.radius(f.markedRadius()) + 3 }

// reach is how far a node and its marks extend from its centre.
func (f *frame) reach(n *Node) float64 {
	switch {
	case n.Marks&Alarm != 0 && n.Marks&(Ring|Selected) != 0:
		return f.ringAround(n) + 6
	case n.Marks&(Ring|Selected|Corners|Alarm) != 0:
		return f.ringAround(n)
	}
	return n.Size.radius(f.radius)
}

func (f *frame) markedNodes() {
	stamp, nodes := f.canvas.Stamp, newNodeStamps(f.canvas, &f.Palette, f.markedRadius())
	haloColour := scene.Mix(f.Background, f.Inks[Sky], 0.5)
	for _, i := range f.marked {
		n, at := &f.graph.Nodes[i], f.at[i]
		radius, around := n.Size.radius(f.markedRadius()), f.ringAround(n)
		if n.Marks&Selected != 0 {
			stamp(disc, around+2).At(at, haloColour)
			stamp(figure(n.Shape), radius+1.5).At(at, f.Background) // or a blue node's shape is lost in the halo
		} else if n.Marks&Ring != 0 {
			stamp(disc, around).At(at, f.Background)
		}
		if n.Marks&Alarm != 0 {
			stamp(dashedRing, f.reach(n)).At(at, f.Inks[Red])
		}
		if n.Marks&Ring != 0 {
			stamp(ring, around).At(at, f.Text)
		}
		nodes.draw(new(placed(n, at, &f.Palette)))
		if n.Marks&Cross != 0 {
			stamp(cross, 0.75*radius).At(at, f.Text)
		}
		if n.Marks&Warning != 0 {
			badge, badgeRadius := at.Add(scene.Pt(radius, -radius)), scene.Clamp(0.65*radius, 5, 8)
			stamp(disc, badgeRadius+1).At(badge, f.Background)
			stamp(disc, badgeRadius).At(badge, f.Inks[Red])
			stamp(exclamation, badgeRadius).At(badge, color.RGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff})
		}
	}
}

// resize returns a slice of length n, in the same memory if that is large enough.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
