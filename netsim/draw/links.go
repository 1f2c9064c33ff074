package draw

import (
	"math"

	"github.com/trustbench/trustbench/internal/scene"
)

// The work that links may cost in a frame, counted in units of length. It is
// about what covers a window twice, so a sample loses nothing that could be seen.
const (
	linkBudget = 900_000
	linkSetUp  = 14 // what starting a line costs, as a length
	mostDots   = 4000
)

const (
	dashLength    = 5
	mostDotRadius = 4
)

// tints washes the area of the tinted nodes. The wash is opaque, so that it is even where its strokes overlap.
func (f *frame) tints() {
	if f.marks&Tinted == 0 {
		return
	}
	tinted := func(i int32) bool { return f.graph.Nodes[i].Marks&Tinted != 0 }
	colour, radius := scene.Mix(f.Background, f.Inks[Yellow], 0.3), 1.3*f.radius+4
	wash, washed := f.canvas.Stamp(disc, radius), false
	for _, inView := range [][]int32{f.plain, f.marked} {
		for _, i := range inView {
			if tinted(i) {
				wash.At(f.at[i], colour)
				washed = true
			}
		}
	}
	// Wide strokes are slow, so they join the nodes only until they have covered the screen once.
	spare := f.view.Size.X * f.view.Size.Y
	for i := 0; washed && spare > 0 && i < len(f.graph.Links); i++ {
		l := f.graph.Links[i]
		if !tinted(l.From) || !tinted(l.To) {
			continue
		}
		a, b := f.at[l.From], f.at[l.To]
		if enter, leave := f.screen.Grown(radius).Clip(a, b); enter <= leave {
			a, b = a.Toward(b, enter), a.Toward(b, leave)
			f.canvas.Stroke(scene.Polyline{a, b}, scene.Pen{Colour: colour, Width: 2 * radius})
			spare -= 2 * radius * (2*radius + b.Sub(a).Length())
		}
	}
}

// links draws the links in view, or an even sample of them if they are too many.
func (f *frame) links() {
	work := f.linkWork()
	share := min(1, linkBudget/work)
	// A crowd of links fades, so that the nodes stand out from it.
	opacity := scene.Clamp(1.1-work/linkBudget, 0.45, 1)
	for i := range f.graph.Links {
		if l := &f.graph.Links[i]; (f.EveryLink || l.Bold || sampled(i, share)) && f.sides[l.From]&f.sides[l.To] == 0 {
			f.link(l, opacity)
		}
	}
}

// linkWork estimates what drawing every link in view would cost.
func (f *frame) linkWork() float64 {
	const samples = 20_000
	share := min(1, samples/float64(len(f.graph.Links)))
	area, work := f.screen, 0.0
	for i := range f.graph.Links {
		if !sampled(i, share) {
			continue
		}
		l := &f.graph.Links[i]
		a, b := f.at[l.From], f.at[l.To]
		if enter, leave := area.Clip(a, b); enter <= leave {
			work += linkSetUp + (leave-enter)*b.Sub(a).Length()
		}
	}
	return work / share
}

// sampled picks a share of all indices, spread evenly by the golden ratio. A
// larger share keeps the picks of a smaller one, so panning does not flicker.
func sampled(i int, share float64) bool {
	return float64(uint32(i)*0x9e3779b9) < share*(math.MaxUint32+1)
}

func (f *frame) link(l *Link, opacity float64) {
	p := scene.Pen{Colour: f.Link, Width: scene.Clamp(f.radius/6.5, 1, 1.5), Fade: 1 - opacity}
	if l.Colour != Neutral {
		p.Colour = f.Inks[l.Colour]
	}
	if l.Bold {
		p.Width, p.Fade = 2*p.Width, 0
		if f.Large {
			p.Width *= 1.3
		}
	} else if f.marks&Dimmed != 0 && f.graph.Nodes[l.From].Marks&f.graph.Nodes[l.To].Marks&Dimmed != 0 {
		p.Fade = 1 - opacity/2
	}
	if l.Dashed {
		p.Dash = max(dashLength, 1.6*p.Width)
	}
	a, b := f.at[l.From], f.at[l.To]
	if !l.Directed && !l.Bowed && len(f.bows) == 0 { // as every link of a crowd is
		f.canvas.Line(a, b, p)
		return
	}
	length := b.Sub(a).Length()
	// A line is cut to the screen before it is dashed, and a curve is not.
	bowed := (l.Bowed || f.bowed(l.From, l.To)) && length < 10*f.view.Size.Length()
	head, short := 0.9*min(f.radius, fullRadius), 1.2*f.radius
	if f.Large {
		head *= 1.4
	}
	if to := &f.graph.Nodes[l.To]; l.Directed && to.Marks.standOut() { // its marks would hide the head
		short = max(short, f.reach(to))
	}
	switch {
	case l.Directed && f.sides[l.To] == 0 && length > head+2*short:
		f.canvas.Arrow(newWay(a, b, bowed).upTo(1-short/length), p, head)
	case bowed:
		f.canvas.Stroke(newWay(a, b, bowed).upTo(1), p)
	default:
		f.canvas.Line(a, b, p)
	}
}

func (f *frame) guides() {
	pen := scene.Pen{Colour: f.Inks[Blue], Width: 1.5, Dash: dashLength}
	for _, g := range f.graph.Guides {
		f.canvas.Line(f.view.ToScreen(g.From), f.view.ToScreen(g.To), pen)
	}
}

// dots draws what travels along the links in view, sampled like them.
func (f *frame) dots() {
	inView := func(d Dot) bool { return f.sides[d.From]&f.sides[d.To] == 0 }
	count := 0
	for _, d := range f.graph.Dots {
		if inView(d) {
			count++
		}
	}
	radius := scene.Clamp(0.36*f.radius, 1.5, mostDotRadius)
	dot, area, share := f.canvas.Stamp(disc, radius), f.screen.Grown(radius), mostDots/float64(count)
	for _, d := range f.graph.Dots {
		if !inView(d) || !sampled(int(d.From)*31+int(d.To), share) {
			continue
		}
		if at := f.along(d, float64(d.Along)); area.Contains(at) {
			colour := f.Faint // the grey of nodes would be lost against the links
			if d.Colour != Neutral {
				colour = f.Inks[d.Colour]
			}
			dot.At(at, colour)
		}
	}
}
