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

// The scale bar's distance from the corner, the height of its ends, and the margin of its backing.
const scaleMargin, scaleTick, scaleBacking = 14, 5, 3

// scaleBox is the room for the scale bar, at the bottom left. It is empty if there is none.
func (f *frame) scaleBox() Rect {
	if !f.graph.Scaled || len(f.graph.Nodes) == 0 {
		return Rect{}
	}
	words, width := f.view.scaleBar(f.graph.Projection)
	left := scene.Pt(scaleMargin, f.view.Size.Y-scaleMargin)
	size := scene.Pt(max(width, f.canvas.Width(words, f.font)), -f.font.LineHeight()-scaleTick)
	return Between(left, left.Add(size)).Grown(scaleBacking)
}

func (f *frame) scale() {
	box := f.scaleBox()
	if box == (Rect{}) {
		return
	}
	f.canvas.Tint(scene.Box{Rect: box}, f.Background, 0.85)
	words, width := f.view.scaleBar(f.graph.Projection)
	left, up := scene.Pt(scaleMargin, f.view.Size.Y-scaleMargin), scene.Pt(0, -scaleTick)
	right, above := left.Add(scene.Pt(width, 0)), up.Sub(scene.Pt(0, f.font.LineHeight()/2))
	f.canvas.Stroke(scene.Polyline{left.Add(up), left, right, right.Add(up)}, scene.Pen{Colour: f.Text, Width: 1.3})
	f.canvas.Write(scene.Text{String: words, At: left.Add(above), Font: f.font, Colour: f.Text})
}
