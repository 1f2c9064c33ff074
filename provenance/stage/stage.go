// Package stage draws the Files lab. A version is a card and a hash is a strip of colours, so one
// sees a child carry its parent's DNA. It knows no window and reads no file, so the same pictures
// serve the tab, lessons and reports.
//
// Lay versions out with [NewGraph], and draw them as a [Chain]. A [Forgery] sets invented histories
// under the true one, and [Working] shows how one DNA is computed. For lessons, the same parts
// move: see [RecordFilm], [LogFilm], [LineageFilm], [ForgeryFilm], [Check] and [Audit].
package stage

import (
	"image/color"
	"strings"

	"github.com/trustbench/trustbench/internal/scene"
)

// A Look is the room that a picture has, and its theme. A picture that needs more room takes it.
type Look struct {
	Size    scene.Point
	Palette scene.Palette
}

// A Picture is a scene in which steps can be pointed at.
type Picture struct {
	scene.Scene
	places map[int]scene.Rect
}

// StepAt returns the step whose card is at a point.
func (p Picture) StepAt(at scene.Point) (step int, found bool) {
	for step, place := range p.places {
		if place.Contains(at) {
			return step, true
		}
	}
	return 0, false
}

// Place returns where a step's card is, if it is in sight.
func (p Picture) Place(step int) (place scene.Rect, shown bool) {
	place, shown = p.places[step]
	return place, shown
}

// Hint returns a picture that only says what would bring one here.
func Hint(text string, look Look) Picture {
	return Picture{Scene: look.scene(look.Size, func(p painter) {
		p.write(text, look.Size.Mul(0.5), style{size: bodySize, colour: p.Faint, align: scene.Centre}, look.Size.X)
	})}
}

func (l Look) scene(size scene.Point, draw func(painter)) scene.Scene {
	return scene.Scene{
		Size: size, Background: l.Palette.Background,
		Draw: func(c *scene.Canvas) { draw(painter{c, l.Palette}) },
	}
}

const (
	margin = 16

	smallSize   = 11.5
	bodySize    = 13
	headingSize = 14.5
	numberSize  = 19
	lineHeight  = 18
)

// A painter is a canvas with the inks of a theme.
type painter struct {
	*scene.Canvas
	scene.Palette
}

type style struct {
	size   float64
	face   scene.FontStyle
	colour color.RGBA
	align  scene.Align
}

func (s style) font() scene.Font { return scene.Font{Size: s.size, Style: s.face} }

func (p painter) small() style   { return style{size: smallSize, colour: p.Faint} }
func (p painter) body() style    { return style{size: bodySize, colour: p.Faint} }
func (p painter) heading() style { return style{size: headingSize, face: scene.Bold, colour: p.Text} }

func (p painter) mono(size float64) style { return style{size: size, face: scene.Mono, colour: p.Text} }

// pill draws a word in a rounded box of a colour.
func (p painter) pill(r scene.Rect, text string, colour scene.Colour) {
	p.Frame(r, r.Max.Y-r.Min.Y, p.Wash(colour), scene.Pen{Colour: p.Inks[colour], Width: 1.4})
	label := style{size: smallSize, face: scene.Bold, colour: p.Ink(colour), align: scene.Centre}
	p.write(text, r.Middle(), label, r.Max.X-r.Min.X)
}

// edge is the pen of an outline that asks for no attention.
func (p painter) edge() scene.Pen {
	return scene.Pen{Colour: scene.Mix(p.Background, p.Link, 0.65), Width: 1.3}
}

func (p painter) wire() scene.Pen { return scene.Pen{Colour: p.Faint, Width: 1.5} }

// write draws a line of text, cut to a width.
func (p painter) write(text string, at scene.Point, s style, width float64) {
	p.Write(scene.Text{String: text, At: at, Align: s.align, Font: s.font(), Colour: s.colour, MaxWidth: max(width, 1)})
}

// paragraph draws words of our own in as many lines as they need.
func (p painter) paragraph(text string, at scene.Point, s style, width float64) {
	line := ""
	for word := range strings.FieldsSeq(text) {
		longer := strings.TrimSpace(line + " " + word)
		if line != "" && p.Width(longer, s.font()) > width {
			p.write(line, at, s, width)
			at.Y, longer = at.Y+lineHeight, word
		}
		line = longer
	}
	p.write(line, at, s, width)
}

// elbow leads from a to b in level runs, which an upright one joins at x.
func elbow(a scene.Point, x float64, b scene.Point) scene.Polyline {
	if a.Y == b.Y {
		return scene.Polyline{a, b}
	}
	return scene.Polyline{a, {X: x, Y: a.Y}, {X: x, Y: b.Y}, b}
}

// Tail shortens a version number to its latest digits.
func Tail(number string, most int) string {
	if len(number) > most {
		return "…" + number[len(number)-most+1:]
	}
	return number
}
