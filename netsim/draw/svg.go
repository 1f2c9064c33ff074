package draw

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"strings"
)

// WriteSVG writes the picture that [Renderer.Draw] would draw, as one svg
// element. It has no ids, style sheets or references, so it can be a file or
// stand beside others in a page.
func (r *Renderer) WriteSVG(w io.Writer, scene *Scene, view View, style Style) error {
	f := r.newFrame(scene, view, style)
	s := &svg{bufio.NewWriter(w), f.bounds, r.text}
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
}

func (s *svg) printf(format string, args ...any) { _, _ = fmt.Fprintf(s.out, format+"\n", args...) }

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func coordinates(points ...Point) string {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = fmt.Sprintf("%.1f,%.1f", p.X, p.Y)
	}
	return strings.Join(pairs, " ")
}

func (s *svg) line(a, b Point, p pen) {
	enter, leave := grown(s.bounds, p.width).clip(a, b)
	if !(enter <= leave) {
		return
	}
	extra := ""
	if p.opacity < 1 {
		extra += fmt.Sprintf(` stroke-opacity="%.2f"`, p.opacity)
	}
	if p.dash != 0 {
		extra += fmt.Sprintf(` stroke-dasharray="%d"`, p.dash)
	}
	s.printf(`<path d="M%s" stroke="%s" stroke-width="%.2g"%s/>`,
		coordinates(a.toward(b, enter), a.toward(b, leave)), hex(p.colour), p.width, extra)
}

func (s *svg) arrowhead(tip, along Point, length float64, colour color.RGBA) {
	base, aside := tip.Sub(along.Mul(length)), Point{-along.Y, along.X}.Mul(arrowSpread*length)
	s.polygon(colour, tip, base.Add(aside), base.Sub(aside))
}

func (s *svg) polygon(colour color.RGBA, corners ...Point) {
	s.printf(`<polygon points="%s" fill="%s"/>`, coordinates(corners...), hex(colour))
}

func (s *svg) stroke(colour color.RGBA, width float64, from, to Point) {
	s.printf(`<path d="M%s" stroke="%s" stroke-width="%.1f" stroke-linecap="round"/>`, coordinates(from, to), hex(colour), width)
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
