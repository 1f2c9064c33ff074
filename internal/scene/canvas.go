package scene

import (
	"image/color"
	"slices"
)

// Canvas is what a scene draws on. Each thing lies over those drawn before it. Colours are opaque.
type Canvas struct {
	device     device
	typesetter *typesetter
	mapText    func(string) string
}

// device is pixels or SVG. Every place and size is worked out before it gets here,
// so the two show the same picture.
type device interface {
	fill(s Shape, colour color.RGBA, opacity float64)
	stroke(s Shape, p Pen)
	line(a, b Point, p Pen)
	text(t Text, line *textLine)
	stamp(s Symbol, radius float64) Stamp
	backdrop(key uint64, draw func())
}

func newCanvas(d device, t *typesetter) *Canvas {
	return &Canvas{device: d, typesetter: t, mapText: func(text string) string { return text }}
}

// Pen is how a line or an outline is drawn.
type Pen struct {
	Colour color.RGBA
	Width  float64
	Dash   float64 // the length of each dash and of each gap; 0 for a solid line
	Fade   float64 // from 0, which is opaque, to 1, which is invisible
}

// Fill paints the inside of a shape.
func (c *Canvas) Fill(s Shape, colour color.RGBA) { c.device.fill(s, colour, 1) }

// Tint paints the inside of a shape so that what is under it shows through.
func (c *Canvas) Tint(s Shape, colour color.RGBA, opacity float64) { c.device.fill(s, colour, opacity) }

// Stroke draws along the outline of a shape. Joins are round, and so are the ends of a solid line.
func (c *Canvas) Stroke(s Shape, p Pen) { c.device.stroke(s, p) }

// Frame draws a rounded box with an outline, which hides what is under it.
func (c *Canvas) Frame(r Rect, radius float64, fill color.RGBA, p Pen) {
	c.Fill(Box{r, radius}, fill)
	c.Stroke(Box{r, radius}, p)
}

// Line draws a thin, straight line. It is many times faster than [Canvas.Stroke], and has plain ends.
func (c *Canvas) Line(a, b Point, p Pen) { c.device.line(a, b, p) }

// Arrow draws a line that ends in a head of the given length, with its tip at the path's last point.
func (c *Canvas) Arrow(path Polyline, p Pen, head float64) {
	const spread = 0.424 // half of a head's width, to its length
	path = slices.Compact(slices.Clone(path))
	last := len(path) - 1
	if last < 1 {
		return
	}
	tip, step := path[last], path[last].Sub(path[last-1])
	along := step.Mul(1 / step.Length())
	path[last] = tip.Sub(along.Mul(min(0.8*head, step.Length()))) // or the line would blunt the tip
	if last == 1 {
		c.Line(path[0], path[1], p)
	} else {
		c.Stroke(path, p)
	}
	base, aside := tip.Sub(along.Mul(head)), along.left().Mul(spread*head)
	c.Fill(Polygon{tip, base.Add(aside), base.Sub(aside)}, p.Colour)
}

// Symbol is a small figure of one colour, made of shapes and no text, that a scene repeats. It must be
// comparable, and stay within one and a half radii and two units of its centre.
type Symbol interface {
	Draw(c *Canvas, at Point, radius float64, colour color.RGBA)
}

// Stamp draws one symbol at one size. It is valid until the scene's Draw returns.
type Stamp interface {
	At(centre Point, colour color.RGBA)
}

// Stamp returns the fast way to draw a symbol many times: its pixels are worked out only once.
func (c *Canvas) Stamp(s Symbol, radius float64) Stamp { return c.device.stamp(s, radius) }

// Backdrop calls draw for what lies under everything else. If the last backdrop had the same
// key, its pixels are used instead, so the key must change with anything that they depend on.
func (c *Canvas) Backdrop(key uint64, draw func()) { c.device.backdrop(key, draw) }

// Align says which part of a text is at its place.
type Align uint8

// The alignments. They do not depend on the direction of the script.
const (
	Left Align = iota
	Centre
	Right
)

// Text is one line of writing.
type Text struct {
	String   string
	At       Point // halfway up the line
	Align    Align
	Font     Font
	Colour   color.RGBA
	MaxWidth float64 // a wider text is cut, and ends in an ellipsis; 0 for no limit
	Upward   bool    // turned a quarter of a turn about At, to read from bottom to top
}

// Write draws a text.
func (c *Canvas) Write(t Text) {
	t.String = c.mapText(t.String)
	if t.MaxWidth > 0 {
		t.String = c.typesetter.cut(t.String, t.Font.Style, t.MaxWidth/t.Font.Size)
	}
	if t.String != "" {
		c.device.text(t, c.typesetter.line(t.String, t.Font.Style))
	}
}

// Width returns the room that a text needs along its line.
func (c *Canvas) Width(text string, f Font) float64 {
	if text == "" {
		return 0
	}
	return c.typesetter.line(c.mapText(text), f.Style).width * f.Size
}

// origin returns the step from At to the left end of the baseline, before the text is turned.
func (t Text) origin(line *textLine) Point {
	const baseline = 0.35 // below the middle of the line, in ems
	return Point{-line.width * float64(t.Align) / 2, baseline}.Mul(t.Font.Size)
}
