package draw

import (
	"fmt"
	"math"

	"github.com/trustbench/trustbench/internal/scene"
)

// scaleBar returns the words and the length on the screen of a bar for the middle of the view.
func (v View) scaleBar(p Projection) (words string, width float64) {
	const widest = 130
	length := p.Unit(v.Centre)
	perUnit := length.Value / v.Zoom
	length.Value = roundDown(widest * perUnit)
	words = length.Rounded()
	top, bottom := p.Unit(v.ToScene(Point{})).Value, p.Unit(v.ToScene(v.Size)).Value
	switch south := p.ToPosition(v.Centre).Y; {
	case !length.Metres:
		words += " units"
	case math.Abs(top-bottom) < 0.1*top && v.Size.Y/v.Zoom < 40: // the scale is much the same all over
	case south > 0:
		words += fmt.Sprintf(" at %.0f° S", south)
	default:
		words += fmt.Sprintf(" at %.0f° N", math.Abs(south))
	}
	return words, length.Value / perUnit
}

// roundDown returns the greatest of 1, 2, 5, 10, 20 and so on, and of their tenths, that is at most v.
func roundDown(v float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, step := range []float64{5, 2} {
		if step*power <= v {
			return step * power
		}
	}
	return power
}

// scale draws the scale bar in the bottom left corner.
func (f *frame) scale() {
	if !f.graph.Scaled || len(f.graph.Nodes) == 0 {
		return
	}
	const margin, tick = 14, 5
	words, width := f.view.scaleBar(f.graph.Projection)
	left, line := scene.Pt(margin, f.view.Size.Y-margin), f.font.LineHeight()
	corner := left.Add(scene.Pt(max(width, f.canvas.Width(words, f.font)), -line-tick))
	f.canvas.Tint(scene.Box{Rect: Between(left, corner).Grown(3)}, f.Background, 0.85)
	right, up := left.Add(scene.Pt(width, 0)), scene.Pt(0, -tick)
	f.canvas.Stroke(scene.Polyline{left.Add(up), left, right, right.Add(up)}, scene.Pen{Colour: f.Text, Width: 1.3})
	f.canvas.Write(scene.Text{String: words, At: left.Add(scene.Pt(0, -line/2-tick)), Font: f.font, Colour: f.Text})
}
