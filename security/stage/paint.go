package stage

import (
	"hash/maphash"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

// Legend says what a diagram's shapes mean.
const Legend = "Blue is the customer, red the eavesdropper. A padlock: the seal (signature) covers it. " +
	"A tick: a check passed. An arrowhead: an attack got by. A cross: refused."

// The meaning of each colour.
const (
	customer = scene.Blue
	attacker = scene.Red
	held     = scene.Green  // a check did its job
	caution  = scene.Orange // something is forgotten, or is not known
)

const smallSize, bodySize, headSize, largeSize = 13, 15, 17, 22

// Scene draws the diagram as it stands at a moment of its playing time. It takes more room if it must.
func (d *Diagram) Scene(at time.Duration, room scene.Point, palette scene.Palette) scene.Scene {
	size := scene.Pt(max(room.X, leastWidth), max(room.Y, leastHeight-footHeight+d.foot()))
	return scene.Scene{Size: size, Background: palette.Background, Draw: func(c *scene.Canvas) {
		d.paint(c, film.Look{Palette: palette}, scene.Rect{Max: size}, at)
	}}
}

// Whole draws the diagram at its end, on white, with room for all of any but a very long story.
func (d *Diagram) Whole() scene.Scene {
	const mostHeight, air = 2400, 10
	height := d.overhead() + foldHeight
	for i := range d.rows {
		height += d.height(i) + air
	}
	return d.Scene(d.Length(), scene.Pt(IdealWidth, min(height, mostHeight)), scene.Light())
}

// Titled is [Diagram.Whole] between the story's title and the legend, for a picture that stands alone.
func (d *Diagram) Titled() scene.Scene {
	size := d.Whole().Size
	return captioned(size, d.title, Legend, func(p *painter) {
		d.paint(p.Canvas, p.look, scene.Rt(0, captionBand, size.X, size.Y), d.Length())
	})
}

// captionBand is the room for a title above a picture, and for a legend below.
const captionBand = 40

// captioned returns a picture of a size, on white, between its title and its legend.
func captioned(size scene.Point, title, legend string, paint func(*painter)) scene.Scene {
	palette := scene.Light()
	draw := func(c *scene.Canvas) {
		p := newPainter(c, film.Look{Palette: palette})
		paint(p)
		p.write(title, scene.Pt(margin, captionBand/2), p.bold(headSize, p.Text), size.X-2*margin)
		p.write(legend, scene.Pt(margin, size.Y+1.5*captionBand), p.small(), size.X-2*margin)
	}
	return scene.Scene{Size: size.Add(scene.Pt(0, 2*captionBand)), Background: palette.Background, Draw: draw}
}

// A painter draws one frame.
type painter struct {
	*scene.Canvas
	scene.Palette
	layout
	*Diagram
	look film.Look
}

func newPainter(c *scene.Canvas, look film.Look) *painter {
	return &painter{Canvas: c, Palette: look.Palette, look: look}
}

// about returns the painter for a thing with some names, which is pale if the focus is on none of them.
func (p *painter) about(names ...string) *painter {
	other := *p
	if other.Palette = p.look.Palette; !slices.ContainsFunc(names, p.look.Lit) {
		other.Palette = p.look.Dimmed()
	}
	return &other
}

func (d *Diagram) paint(c *scene.Canvas, look film.Look, area scene.Rect, at time.Duration) {
	current, p := d.current(at), newPainter(c, look)
	p.Diagram, p.layout = d, d.layout(area, current)
	arrived, waiting := current < 0 || at >= d.rows[current].end, d.filmed != nil && at <= d.filmed.start
	type still struct {
		area             scene.Rect
		palette          scene.Palette
		focus            string
		current          int
		arrived, waiting bool
	}
	key := still{area, look.Palette, strings.Join(look.Focus, "\n"), current, arrived, waiting}
	c.Backdrop(maphash.Comparable(d.id, key), func() {
		p.heads()
		for _, f := range p.folds {
			words := english.Plural(f.events, "more event", "")
			if f.events == 0 {
				words = "later"
			}
			p.write("… "+words, scene.Pt(p.lanes[customerLane]+10, f.y), p.small(), 0)
		}
		for i := range current {
			p.row(i, at)
		}
		if d.filmed != nil {
			p.givens(current)
		}
		if !d.closed && current >= 0 {
			p.about(validSpot, rememberedSpot).bars(current, arrived, waiting)
		}
	})
	if current >= 0 {
		p.row(current, at)
		p.merge(current, at)
		p.cursor(current, at)
	}
}

// The names by which a lesson points at the parts of a diagram.
const (
	guardSpot      = "guard"
	validSpot      = "valid"
	rememberedSpot = "remembered"
)

func (l lane) spot() string {
	return [...]string{"customer", "eavesdropper", "Time", "Proof", "New", "bank"}[l]
}

// heads draws the lanes, and the boxes that name them.
func (p *painter) heads() {
	p.about(customerLane.spot()).party(customerLane, "Customer", customer)
	p.about(eavesdropperLane.spot()).party(eavesdropperLane, "Eavesdropper", attacker)
	if p.closed {
		p.Frame(p.guard, 10, p.panel(), outline(p.Text))
		middle := scene.Pt(p.guard.Middle().X, p.guard.Min.Y+16)
		p.write("Your service", middle, p.bold(headSize, p.Text).centred(), 0)
		p.write("Only its answers can be seen.", middle.Add(scene.Pt(0, 19)), p.small().centred(), 0)
		return
	}
	p.Fill(scene.Box{Rect: p.guard, Radius: 10}, p.panel())
	for l := timeLane; l <= newLane; l++ {
		if q := p.about(l.spot(), guardSpot); p.lacks(l) {
			q.lane(l, l.spot()+": none", scene.Pen{Colour: q.Faint, Width: 1.5, Dash: 4}, q.Faint)
		} else {
			q.lane(l, strconv.Itoa(int(l-timeLane)+1)+" "+l.spot(), outline(q.Text), q.Text)
		}
	}
	q := p.about(bankLane.spot())
	q.lane(bankLane, "Bank", outline(q.Text), q.Text)
}

func (p *painter) party(l lane, name string, colour scene.Colour) {
	p.lane(l, name, outline(p.Inks[colour]), p.Ink(colour))
}

func (p *painter) lane(l lane, name string, pen scene.Pen, ink color.RGBA) {
	x, box := p.lanes[l], p.head(l)
	p.Line(scene.Pt(x, box.Max.Y), scene.Pt(x, p.bottom-4), scene.Pen{Colour: p.Link, Width: 1.5, Dash: 4})
	p.Frame(box, 7, p.Background, pen)
	p.write(name, box.Middle(), p.bold(headSize, ink).centred(), box.Max.X-box.Min.X-4)
}

func outline(colour color.RGBA) scene.Pen { return scene.Pen{Colour: colour, Width: 2} }

func (p *painter) panel() color.RGBA { return scene.Mix(p.Background, p.Link, 0.14) }

// A style is a text without its words and place.
type style scene.Text

func (p *painter) small() style { return style{Font: scene.Font{Size: smallSize}, Colour: p.Faint} }

func (*painter) bold(size float64, colour color.RGBA) style {
	return style{Font: scene.Font{Size: size, Style: scene.Bold}, Colour: colour}
}

func (s style) centred() style { return s.aligned(scene.Centre) }

func (s style) aligned(a scene.Align) style {
	s.Align = a
	return s
}

// write draws a line of text, cut to a width unless that is 0.
func (p *painter) write(text string, at scene.Point, s style, width float64) {
	s.String, s.At, s.MaxWidth = text, at, width
	p.Write(scene.Text(s))
}

// pill draws a few words in a rounded box, which is kept inside the picture.
func (p *painter) pill(text string, centre scene.Point, colour scene.Colour, solid bool) {
	p.sizedPill(text, centre, colour, solid, smallSize)
}

// result draws how something ended, large enough for the back of a room.
func (p *painter) result(text string, centre scene.Point, colour scene.Colour) {
	p.sizedPill(text, centre, colour, true, headSize)
}

const pillPadding, widestPill = 9, 380

func (p *painter) sizedPill(text string, centre scene.Point, colour scene.Colour, solid bool, size float64) {
	height := size + 8
	words, fill := p.bold(size, p.Ink(colour)).centred(), p.Wash(colour)
	if colour == scene.Neutral {
		words.Colour = p.Faint
	}
	if solid {
		words.Colour, fill = p.Background, p.Ink(colour)
	}
	half := min(p.Width(text, words.Font), widestPill)/2 + pillPadding
	centre.X = min(centre.X, p.area.Max.X-half-4)
	box := scene.Rt(centre.X-half, centre.Y-height/2.0, 2*half, height)
	p.Frame(box, height, fill, scene.Pen{Colour: p.Inks[colour], Width: 1.3})
	p.write(text, centre, words, widestPill)
}

// Hint returns a picture that only says what would bring a diagram here, over its empty lanes.
func Hint(text string, closed bool, room scene.Point, palette scene.Palette) scene.Scene {
	d := NewDiagram(Story{Closed: closed})
	s := d.Scene(0, room, palette)
	s.Draw = func(c *scene.Canvas) {
		p := newPainter(c, film.Look{Palette: palette})
		p.Diagram, p.layout = d, d.layout(scene.Rect{Max: s.Size}, -1)
		p.heads()
		words := style{Font: scene.Font{Size: bodySize}, Colour: p.Faint}.centred()
		if !closed {
			for i, question := range [...]string{"Is it recent?", "Is the seal right?", "Is it the first?"} {
				p.label(question, scene.Pt(p.lanes[timeLane+lane(i)], 66), p.small().centred(), p.panel())
			}
			middle := scene.Pt(s.Size.X/2, p.bottom+footHeight/3)
			p.write(text, middle, words, s.Size.X-2*margin)
			p.write("A request's seal is its signature. Its nonce is a random value that is used once.",
				middle.Add(scene.Pt(0, 26)), p.small().centred(), 0)
			return
		}
		p.label(text, scene.Pt(p.guard.Min.X/2, s.Size.Y/2), words, p.Background)
	}
	return s
}

// label writes a centred text that hides the lanes behind it.
func (p *painter) label(text string, at scene.Point, s style, behind color.RGBA) {
	half := scene.Pt(p.Width(text, s.Font)/2+3, 0.7*s.Font.Size)
	p.Fill(scene.Box{Rect: scene.Between(at.Sub(half), at.Add(half))}, behind)
	p.write(text, at, s, 0)
}
