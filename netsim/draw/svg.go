package draw

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"
)

// WriteSVG writes the picture that [Renderer.Draw] would draw, as one svg
// element. It has no ids, style sheets or references, so it can be a file or
// stand beside others in a page.
func (r *Renderer) WriteSVG(w io.Writer, scene *Scene, view View, style Style) error {
	f := r.newFrame(scene, view, style)
	s := &svg{out: bufio.NewWriterSize(w, 64<<10), bounds: f.bounds, text: r.text}
	s.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %d %d" role="img"`+
		` font-family="sans-serif" font-size="%g" text-anchor="middle">`,
		view.Size.X, view.Size.Y, f.bounds.Dx(), f.bounds.Dy(), r.text.size)
	s.wash(f.bounds, style.Background, 1)
	f.drawOn(s)
	s.printf("</svg>")
	return s.out.Flush()
}

// svg is the canvas of markup.
type svg struct {
	out    *bufio.Writer // keeps its first error for Flush
	bounds image.Rectangle
	text   *lettering

	pen       pen // that of the last line, as of most
	penEnding string
}

func (s *svg) printf(format string, args ...any) { _, _ = fmt.Fprintf(s.out, format+"\n", args...) }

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

// through writes an element that lists points between two texts.
func (s *svg) through(before, after string, points ...Point) {
	b := append(s.out.AvailableBuffer(), before...)
	for i, p := range points {
		if i > 0 {
			b = append(b, ' ')
		}
		b = appendTenths(append(appendTenths(b, p.X), ','), p.Y)
	}
	_, _ = s.out.Write(append(append(b, after...), '\n'))
}

func (s *svg) line(a, b Point, p pen) {
	enter, leave := grown(s.bounds, p.width).clip(a, b)
	if !(enter <= leave) {
		return
	}
	if p != s.pen {
		s.pen, s.penEnding = p, penEnding(p)
	}
	s.through(`<path d="M`, s.penEnding, a.toward(b, enter), a.toward(b, leave))
}

func penEnding(p pen) string {
	ending := fmt.Sprintf(`" stroke="%s" stroke-width="%.2g"`, hex(p.colour), p.width)
	if p.opacity < 1 {
		ending += fmt.Sprintf(` stroke-opacity="%.2f"`, p.opacity)
	}
	if p.dash != 0 {
		ending += fmt.Sprintf(` stroke-dasharray="%d"`, p.dash)
	}
	return ending + "/>"
}

func (s *svg) finishLines() {}

func (s *svg) arrowhead(tip, along Point, length float64, colour color.RGBA) {
	base, aside := tip.Sub(along.Mul(length)), Point{-along.Y, along.X}.Mul(arrowSpread*length)
	s.polygon(colour, tip, base.Add(aside), base.Sub(aside))
}

func (s *svg) polygon(colour color.RGBA, corners ...Point) {
	s.through(`<polygon points="`, `" fill="`+hex(colour)+`"/>`, corners...)
}

func (s *svg) stroke(colour color.RGBA, width float64, from, to Point) {
	s.through(`<path d="M`, fmt.Sprintf(`" stroke="%s" stroke-width="%.1f" stroke-linecap="round"/>`, hex(colour), width), from, to)
}

func (s *svg) paint(what figure, at Point, r float64, colour color.RGBA) {
	off := func(x, y float64) Point { return at.Add(Point{x, y}.Mul(r)) }
	switch what {
	case figure(Square):
		corner := off(-squareSide, -squareSide)
		s.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1[3]f" rx="%.1f" fill="%s"/>`,
			corner.X, corner.Y, 2*squareSide*r, squareCorner*r, hex(colour))
	case figure(Diamond):
		const tip = diamondSide * math.Sqrt2
		s.polygon(colour, off(0, -tip), off(tip, 0), off(0, tip), off(-tip, 0))
	case figure(Triangle):
		half := triangleSide * math.Sqrt(3)
		s.polygon(colour, off(0, -2*triangleSide), off(half, triangleSide), off(-half, triangleSide))
	case hoop:
		s.printf(`<circle cx="%.1f" cy="%.1f" r="%.1f" fill="none" stroke="%s" stroke-width="%.1f"/>`,
			at.X, at.Y, r, hex(colour), 2*hoopStroke(r))
	case dashedHoop:
		s.printf(`<circle cx="%.1f" cy="%.1f" r="%.1f" fill="none" stroke="%s" stroke-width="%.1f" stroke-dasharray="%.2f"/>`,
			at.X, at.Y, r, hex(colour), 2*hoopStroke(r), math.Pi*r/hoopDashes)
	case saltire:
		s.stroke(colour, 2*saltireStroke*r, off(-1, -1), off(1, 1))
		s.stroke(colour, 2*saltireStroke*r, off(-1, 1), off(1, -1))
	case corners:
		for _, c := range []Point{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			s.stroke(colour, 2*cornerStroke(r), off(c.X, c.Y), off(c.X, cornerStart*c.Y))
			s.stroke(colour, 2*cornerStroke(r), off(c.X, c.Y), off(cornerStart*c.X, c.Y))
		}
	case exclamation:
		s.stroke(colour, 2*exclamationStroke*r, off(0, stemTop), off(0, stemFoot))
		s.paint(figure(Circle), off(0, stop), exclamationStroke*r, colour)
	default:
		s.printf(`<circle cx="%.1f" cy="%.1f" r="%.1f" fill="%s"/>`, at.X, at.Y, r, hex(colour))
	}
}

func (s *svg) wash(box image.Rectangle, colour color.RGBA, opacity float64) {
	s.printf(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s" fill-opacity="%g"/>`,
		box.Min.X, box.Min.Y, box.Dx(), box.Dy(), hex(colour), opacity)
}

func (s *svg) write(text string, x, y int, colour color.RGBA) {
	if text == "" {
		return
	}
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder cannot fail
	s.printf(`<text x="%d" y="%d" fill="%s">%s</text>`, x, y+s.text.ascent, hex(colour), &escaped)
}
