package draw

import (
	"image"
	"math"
	"slices"

	"github.com/trustbench/trustbench/internal/scene"
)

// mostPills is as many as the eye can follow.
const mostPills = 10

// placedPill is a pill with the words and the place that there is room for.
type placedPill struct {
	*Pill
	words string
	font  scene.Font
	box   Rect
}

// pills draws as many as can be read, and the rest as dots.
func (f *frame) pills() {
	if len(f.graph.Pills) == 0 {
		return
	}
	f.clearSpace()
	if f.radius >= leastRimmed { // a pill may brush a node, but not hide it
		for _, i := range slices.Concat(f.plain, f.marked) {
			at, core := f.rounded(i), int(0.6*f.radius)
			f.space.take(image.Rect(at.X-core, at.Y-core, at.X+core, at.Y+core))
		}
	}
	var placed []placedPill
	radius := scene.Clamp(0.36*f.radius, 2.5, mostDotRadius)
	for i := range f.graph.Pills {
		p := &f.graph.Pills[i]
		if len(placed) < mostPills {
			if fitted, ok := f.place(p); ok {
				placed = append(placed, fitted)
				continue
			}
		}
		if at := f.along(p.Dot, float64(p.Along)); f.screen.Contains(at) && !f.onAnEnd(p.Dot, at) {
			f.canvas.Stamp(disc, radius).At(at, f.Inks[p.Colour])
		}
	}
	for _, p := range slices.Backward(placed) {
		f.pill(p)
	}
}

func (f *frame) onAnEnd(d Dot, at Point) bool {
	return min(squaredDistance(at, f.at[d.From]), squaredDistance(at, f.at[d.To])) < f.radius*f.radius
}

// place takes the room for a pill. It travels from the rim of one node to that of the other, so that it hides neither.
func (f *frame) place(p *Pill) (placedPill, bool) {
	a, b := f.at[p.From], f.at[p.To]
	length := b.Sub(a).Length()
	if length < 2*f.radius+f.TextSize {
		return placedPill{}, false
	}
	var half Point
	var inset float64
	// The short form is small too, or a name alone would pass for a node.
	placed := placedPill{Pill: p}
	for i, words := range []string{p.Words, p.Short} {
		placed.words, placed.font = words, scene.Font{Size: f.TextSize * (1 - 0.15*float64(i)), Style: scene.Bold}
		height := math.Round((1.6 - 0.25*float64(i)) * placed.font.Size)
		half = scene.Pt(f.canvas.Width(words, placed.font)+0.8*height, height).Mul(0.5)
		inset = f.radius + half.Y + (half.X-half.Y)*math.Abs(b.X-a.X)/length
		if length >= 2*inset+height && length >= 2*f.radius+2*half.X {
			break
		}
	}
	inset = min(inset/length, 0.45)
	at := f.along(p.Dot, inset+float64(p.Along)*(1-2*inset))
	if !f.screen.Contains(at) {
		return placedPill{}, false
	}
	// Pills may touch, since one that turned into a dot whenever it brushed another could not be read.
	placed.box = Between(at.Sub(half), at.Add(half))
	_, free := f.space.claim(cellsOf(placed.box.Grown(-cellSize)))
	return placed, free
}

func (f *frame) pill(p placedPill) {
	fill := f.Inks[p.Colour]
	box, ink := scene.Box{Rect: p.box, Radius: (p.box.Max.Y - p.box.Min.Y) / 2}, InkOn(fill)
	if p.Hollow {
		box.Radius, ink = 4, f.Text
		f.canvas.Fill(box, fill)
		f.canvas.Fill(scene.Box{Rect: p.box.Grown(-1.5), Radius: 2.5}, f.Background)
	} else {
		f.canvas.Fill(scene.Box{Rect: p.box.Grown(1), Radius: box.Radius + 1}, f.Background)
		f.canvas.Fill(box, fill)
	}
	middle := p.box.Min.Toward(p.box.Max, 0.5)
	f.canvas.Write(scene.Text{String: p.words, At: middle, Align: scene.Centre, Font: p.font, Colour: ink})
}

// bursts draws rays that fly apart and fade, where a link meets the rim of its node.
func (f *frame) bursts() {
	const rays = 8
	for _, d := range f.graph.Bursts {
		at, size := f.burstAt(d)
		age := float64(d.Along)
		if !f.screen.Contains(at) {
			continue
		}
		pen := scene.Pen{Colour: f.Inks[d.Colour], Width: 2.5, Fade: age * age}
		for ray := range rays {
			sin, cos := math.Sincos(2 * math.Pi * float64(ray) / rays)
			out := scene.Pt(cos, sin).Mul(size)
			f.canvas.Line(at.Add(out.Mul(0.15+0.7*age)), at.Add(out.Mul(0.7+0.5*age)), pen)
		}
	}
}

func (f *frame) burstAt(d Dot) (at Point, size float64) {
	size = max(f.radius, 10)
	away := f.reach(&f.graph.Nodes[d.To]) + size
	return f.along(d, 1-min(away/f.at[d.To].Sub(f.at[d.From]).Length(), 0.5)), size
}
