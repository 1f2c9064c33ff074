package draw

import (
	"image"
	"image/color"
	"math"

	"github.com/trustbench/trustbench/internal/scene"
)

// arc is a [scene.Symbol]: so many of [arcSteps] parts of a circle, clockwise from the top.
type arc uint8

// arcSteps is few enough for each to be kept as a stamp, and enough to look smooth.
const arcSteps = 48

func (a arc) Draw(c *scene.Canvas, at Point, r float64, colour color.RGBA) {
	part := scene.Arc{Circle: scene.Circle{Centre: at, Radius: r}, Sweep: float64(a) / arcSteps}
	c.Stroke(part, scene.Pen{Colour: colour, Width: 0.9 + 0.07*r})
}

// arcs draws those of the nodes in view, unless the nodes are too small to tell them apart.
func (f *frame) arcs() {
	const leastRadius = 4
	draw := func(nodes []int32, radius float64) {
		for _, i := range nodes {
			if n := &f.graph.Nodes[i]; n.Arc > 0 {
				steps := arc(math.Ceil(min(float64(n.Arc), 1) * arcSteps))
				f.canvas.Stamp(steps, radius).At(f.at[i], scene.Mix(f.Inks[n.Colour], f.Text, 0.3))
			}
		}
	}
	if f.radius >= leastRadius {
		draw(f.plain, 1.25*f.radius+2)
	}
	draw(f.marked, f.ringRadius()+3) // clear of a ring or a halo
}

// crowdedCorners marks nodes that are too small to carry their own corners. Where
// several are in one place, the first stands for all.
func (f *frame) crowdedCorners() {
	const radius, apart = 4.5, 9
	if f.radius >= leastRimmed {
		return
	}
	f.clearSpace()
	stamp := f.canvas.Stamp(corners, radius)
	for _, i := range f.cornered {
		at := f.rounded(i)
		if _, free := f.space.claim(image.Rect(at.X-apart, at.Y-apart, at.X+apart, at.Y+apart)); free {
			stamp.At(f.at[i], f.Text)
		}
	}
}

func (f *frame) movingRings() {
	for _, d := range f.graph.Rings {
		if at := f.at[d.From].Toward(f.at[d.To], float64(d.Along)); f.screen.Contains(at) {
			f.canvas.Stamp(ring, f.ringRadius()).At(at, f.Text)
		}
	}
}
