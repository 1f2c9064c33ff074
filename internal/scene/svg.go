package scene

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image/color"
	"math"
	"strconv"
)

// svg is the device of markup. Its texts stay texts, which the viewer draws in its own fonts.
type svg struct {
	out     *bufio.Writer // keeps its first error for Flush
	area    Rect
	fitText bool

	pen           Pen // that of the last line, as of most
	penAttributes string
}

func (s *svg) begin(background color.RGBA) {
	width, height := strconv.Itoa(int(s.area.Max.X+0.5)), strconv.Itoa(int(s.area.Max.Y+0.5))
	s.write(`<svg xmlns="http://www.w3.org/2000/svg" width="`, width, `" height="`, height, `"`,
		` viewBox="0 0 `, width, " ", height, `" role="img" stroke-linejoin="round"`,
		` font-family="Helvetica, Arial, Liberation Sans, sans-serif">`, "\n")
	s.fill(Box{Rect: s.area}, background, 1)
}

func (s *svg) finish() error {
	s.write("</svg>\n")
	return s.out.Flush()
}

func hex(c color.RGBA) string {
	return "#" + strconv.FormatInt(1<<24|int64(c.R)<<16|int64(c.G)<<8|int64(c.B), 16)[1:]
}

// appendTenths writes v to one decimal place, many times faster than fmt does.
func appendTenths(b []byte, v float64) []byte {
	tenths := int64(math.Round(10 * v))
	if tenths < 0 {
		b, tenths = append(b, '-'), -tenths
	}
	return append(strconv.AppendInt(b, tenths/10, 10), '.', byte('0'+tenths%10))
}

func (s *svg) write(parts ...string) {
	for _, part := range parts {
		_, _ = s.out.WriteString(part)
	}
}

// number is an attribute with a length for its value.
type number struct {
	name  string
	value float64
}

// open writes the start of an element, to which more attributes may be added.
func (s *svg) open(tag string, numbers ...number) {
	b := append(s.out.AvailableBuffer(), tag...)
	for _, n := range numbers {
		b = append(append(append(b, ' '), n.name...), `="`...)
		b = append(appendTenths(b, n.value), '"')
	}
	_, _ = s.out.Write(b)
}

// through writes an element whose first attribute lists points.
func (s *svg) through(opening, attributes string, points ...Point) {
	b := append(s.out.AvailableBuffer(), opening...)
	for i, p := range points {
		if i > 0 {
			b = append(b, ' ')
		}
		b = appendTenths(append(appendTenths(b, p.X), ','), p.Y)
	}
	_, _ = s.out.Write(append(append(append(b, '"'), attributes...), "/>\n"...))
}

func (s *svg) element(shape Shape, attributes string) {
	switch shape := shape.(type) {
	case Box:
		size := shape.Max.Sub(shape.Min)
		s.open("<rect", number{"x", shape.Min.X}, number{"y", shape.Min.Y},
			number{"width", size.X}, number{"height", size.Y}, number{"rx", shape.cornerRadius()})
		s.write(attributes, "/>\n")
	case Circle:
		s.open("<circle", number{"cx", shape.Centre.X}, number{"cy", shape.Centre.Y}, number{"r", shape.Radius})
		s.write(attributes, "/>\n")
	case Polygon:
		s.through(`<polygon points="`, attributes, shape...)
	default:
		if points := shape.outline(1); len(points) > 0 {
			s.through(`<path d="M`, attributes, points...)
		}
	}
}

func (s *svg) fill(shape Shape, colour color.RGBA, opacity float64) {
	attributes := ` fill="` + hex(colour) + `"`
	if opacity < 1 {
		attributes += ` fill-opacity="` + strconv.FormatFloat(opacity, 'g', 2, 64) + `"`
	}
	s.element(shape, attributes)
}

func (s *svg) stroke(shape Shape, p Pen) {
	attributes := ` fill="none"` + attributesOf(p)
	if p.Dash == 0 {
		attributes += ` stroke-linecap="round"`
	}
	s.element(shape, attributes)
}

func (s *svg) line(a, b Point, p Pen) {
	enter, leave := s.area.Grown(p.Width).Clip(a, b)
	if !(enter <= leave) {
		return
	}
	if p != s.pen {
		s.pen, s.penAttributes = p, attributesOf(p)
	}
	s.through(`<path d="M`, s.penAttributes, a.Toward(b, enter), a.Toward(b, leave))
}

func attributesOf(p Pen) string {
	attributes := fmt.Sprintf(` stroke="%s" stroke-width="%.3g"`, hex(p.Colour), p.Width)
	if p.Fade > 0 {
		attributes += fmt.Sprintf(` stroke-opacity="%.2f"`, 1-p.Fade)
	}
	if p.Dash > 0 {
		attributes += fmt.Sprintf(` stroke-dasharray="%.3g"`, p.Dash)
	}
	return attributes
}

func (s *svg) text(t Text, line *textLine) {
	at := t.At.Add(Point{0, t.origin(line).Y})
	anchor := [...]string{Left: "start", Centre: "middle", Right: "end"}[t.Align]
	attributes := [...]string{Bold: ` font-weight="bold"`, Mono: ` font-family="monospace"`}[t.Font.Style]
	if line.rightToLeft { // viewers disagree on which end of such a text is its start
		at.X, anchor = at.X+t.origin(line).X+line.width*t.Font.Size/2, "middle"
		attributes += ` direction="rtl"`
	}
	if t.Upward {
		attributes += fmt.Sprintf(` transform="rotate(-90 %.1f %.1f)"`, t.At.X, t.At.Y)
	}
	if s.fitText {
		attributes += fmt.Sprintf(` textLength="%.1f" lengthAdjust="spacingAndGlyphs"`, line.width*t.Font.Size)
	}
	s.open("<text", number{"x", at.X}, number{"y", at.Y}, number{"font-size", t.Font.Size})
	s.write(` text-anchor="`, anchor, `" fill="`, hex(t.Colour), `"`, attributes, ">")
	_ = xml.EscapeText(s.out, []byte(t.String))
	s.write("</text>\n")
}

// svgStamp draws its symbol in full each time, since a picture may have no ids to refer to.
type svgStamp struct {
	canvas *Canvas
	symbol Symbol
	radius float64
}

func (s *svg) stamp(symbol Symbol, radius float64) Stamp {
	return svgStamp{newCanvas(s, nil), symbol, radius}
}

func (s svgStamp) At(centre Point, colour color.RGBA) {
	s.symbol.Draw(s.canvas, centre, s.radius, colour)
}

func (*svg) backdrop(_ uint64, draw func()) { draw() }
