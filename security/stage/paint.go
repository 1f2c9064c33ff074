package stage

import (
	"hash/maphash"
	"image/color"
	"strconv"
	"time"

	"github.com/dustin/go-humanize/english"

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

const smallSize, bodySize, headSize = 12, 13.5, 14.5

// Scene draws the diagram as it stands at a moment of its playing time. It takes more room if it must.
func (d *Diagram) Scene(at time.Duration, room scene.Point, palette scene.Palette) scene.Scene {
	size := scene.Pt(max(room.X, leastWidth), max(room.Y, leastHeight))
	return scene.Scene{Size: size, Background: palette.Background, Draw: func(c *scene.Canvas) {
		d.paint(c, palette, scene.Rect{Max: size}, at)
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
		d.paint(p.Canvas, p.Palette, scene.Rt(0, captionBand, size.X, size.Y), d.Length())
	})
}

// captionBand is the room for a title above a picture, and for a legend below.
const captionBand = 40

// captioned returns a picture of a size, on white, between its title and its legend.
func captioned(size scene.Point, title, legend string, paint func(*painter)) scene.Scene {
	palette := scene.Light()
	draw := func(c *scene.Canvas) {
		p := &painter{Canvas: c, Palette: palette}
		paint(p)
		p.write(title, scene.Pt(margin, captionBand/2), p.bold(headSize+2, p.Text), size.X-2*margin)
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
}

func (d *Diagram) paint(c *scene.Canvas, palette scene.Palette, area scene.Rect, at time.Duration) {
	current := d.current(at)
	p := &painter{c, palette, d.layout(area, current), d}
	arrived := current < 0 || at >= d.rows[current].end
	type still struct {
		area    scene.Rect
		palette scene.Palette
		current int
		arrived bool
	}
	c.Backdrop(maphash.Comparable(d.id, still{area, palette, current, arrived}), func() {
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
		if !d.closed && current >= 0 {
			p.bars(current, arrived)
		}
	})
	if current >= 0 {
		p.row(current, at)
		p.merge(current, at)
	}
}

// heads draws the lanes, and the boxes that name them.
func (p *painter) heads() {
	top := p.area.Min.Y + 10
	head := func(l lane, name string, width float64, pen scene.Pen, ink color.RGBA) {
		x := p.lanes[l]
		p.Line(scene.Pt(x, top+headHeight), scene.Pt(x, p.bottom-4), scene.Pen{Colour: p.Link, Width: 1.5, Dash: 4})
		box := scene.Rt(x-width/2, top, width, headHeight)
		p.Frame(box, 7, p.Background, pen)
		p.write(name, box.Middle(), p.bold(headSize, ink).centred(), width-6)
	}
	outline := func(colour color.RGBA) scene.Pen { return scene.Pen{Colour: colour, Width: 2} }
	head(customerLane, "Customer", 116, outline(p.Inks[customer]), p.Ink(customer))
	head(eavesdropperLane, "Eavesdropper", 124, outline(p.Inks[attacker]), p.Ink(attacker))
	if p.closed {
		p.Frame(p.guard, 10, p.panel(), outline(p.Text))
		middle := scene.Pt(p.guard.Middle().X, top+10)
		p.write("Your service", middle, p.bold(headSize, p.Text).centred(), 0)
		p.write("Only its answers can be seen.", middle.Add(scene.Pt(0, 19)), p.small().centred(), 0)
		return
	}
	p.Fill(scene.Box{Rect: p.guard, Radius: 10}, p.panel())
	width := p.lanes[proofLane] - p.lanes[timeLane] - 10
	for i, name := range [...]string{"Time", "Proof", "New"} {
		if l := timeLane + lane(i); p.lacks(l) {
			head(l, name+": none", width, scene.Pen{Colour: p.Faint, Width: 1.5, Dash: 4}, p.Faint)
		} else {
			head(l, strconv.Itoa(i+1)+" "+name, width, outline(p.Text), p.Text)
		}
	}
	head(bankLane, "Bank", 110, outline(p.Text), p.Text)
}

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
	const height, padding, widest = 21, 9, 340
	words, fill := p.bold(smallSize+0.5, p.Ink(colour)).centred(), p.Wash(colour)
	if colour == scene.Neutral {
		words.Colour = p.Faint
	}
	if solid {
		words.Colour, fill = p.Background, p.Ink(colour)
	}
	half := min(p.Width(text, words.Font), widest)/2 + padding
	centre.X = min(centre.X, p.area.Max.X-half-4)
	box := scene.Rt(centre.X-half, centre.Y-height/2.0, 2*half, height)
	p.Frame(box, height, fill, scene.Pen{Colour: p.Inks[colour], Width: 1.3})
	p.write(text, centre, words, widest)
}

// Hint returns a picture that only says what would bring a diagram here, over its empty lanes.
func Hint(text string, closed bool, room scene.Point, palette scene.Palette) scene.Scene {
	d := NewDiagram(Story{Closed: closed})
	s := d.Scene(0, room, palette)
	s.Draw = func(c *scene.Canvas) {
		p := &painter{c, palette, d.layout(scene.Rect{Max: s.Size}, -1), d}
		p.heads()
		words := style{Font: scene.Font{Size: headSize}, Colour: p.Faint}.centred()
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
