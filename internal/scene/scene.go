// Package scene draws shapes and text, in any script, to pixels and to SVG. It knows no window,
// so one picture serves the screen, an exported file and a report.
//
// A [Scene] is a size and a function that draws on a [Canvas]. Hand it to a [Renderer].
// Sizes are in units: a unit is one pixel at a scale of 1.
package scene

import (
	"bufio"
	"image"
	"image/color"
	"io"
	"math"
)

// Scene is a picture that can be drawn any number of times, at any scale. It is a function and
// not a list of shapes, so that a frame of 100,000 shapes allocates nothing.
type Scene struct {
	Size       Point
	Background color.RGBA
	Draw       func(*Canvas)
}

// MapText returns the scene with each text replaced before it is measured, cut or drawn.
func (s Scene) MapText(replace func(string) string) Scene {
	draw := s.Draw
	s.Draw = func(c *Canvas) {
		mapped := *c
		mapped.mapText = func(text string) string { return c.mapText(replace(text)) }
		draw(&mapped)
	}
	return s
}

// Renderer draws scenes. It keeps its image, fonts and masks from one frame to the next,
// so it must not be used by two goroutines at once. The zero value writes in the Go fonts.
type Renderer struct {
	// FitText makes a viewer draw each text of an SVG as wide as it was laid out, whatever its fonts.
	FitText bool

	typesetter typesetter
	raster     raster
}

// NewRenderer returns a renderer that writes in the given fonts.
func NewRenderer(fonts Fonts) (*Renderer, error) {
	if err := fonts.check(); err != nil {
		return nil, err
	}
	return &Renderer{typesetter: typesetter{fonts: fontSet{files: fonts}}}, nil
}

// Image draws the scene with scale pixels to a unit. The next call draws over the image.
func (r *Renderer) Image(s Scene, scale float64) *image.RGBA {
	pixels := func(units float64) int { return max(1, int(math.Round(units*scale))) }
	r.raster.begin(image.Pt(pixels(s.Size.X), pixels(s.Size.Y)), scale, s.Background)
	s.Draw(newCanvas(&r.raster, &r.typesetter))
	return r.raster.finish()
}

// Width returns the room that a text needs along its line, for a layout that is made before drawing.
func (r *Renderer) Width(text string, f Font) float64 {
	return newCanvas(nil, &r.typesetter).Width(text, f)
}

// WriteSVG writes the scene as one svg element, with its texts escaped. It has no ids,
// style sheets or references, so it can be a file or stand beside others in a page.
func (r *Renderer) WriteSVG(w io.Writer, s Scene) error {
	out := &svg{out: bufio.NewWriterSize(w, 64<<10), area: Rect{Max: s.Size}, fitText: r.FitText}
	out.begin(s.Background)
	s.Draw(newCanvas(out, &r.typesetter))
	return out.finish()
}
