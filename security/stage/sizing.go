package stage

import (
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security/paper"
)

// A Sizing is a cache that fills with the keys of requests, over the windows that it allows.
type Sizing struct {
	paper.Sizing
	MemoryInWords string // "32GiB"
}

// The names by which a lesson points at the parts of a sizing.
const (
	requestsSpot = "requests"
	memorySpot   = "memory"
	windowSpot   = "window"
)

// Film fills the memory. Its spots are requests, memory and window, its mark is full, and its clock counts seconds.
func (s Sizing) Film() film.Film {
	// The windows are on a scale of ratios, along which an even filling would rush.
	const filling, length, power = 5 * time.Second, 6 * time.Second, 3
	bounds := s.Bounds()
	return film.Film{
		Length: length, Marks: []film.Mark{{Name: "full", At: filling}},
		When: func(seconds float64) time.Duration {
			full := scene.Clamp(s.MemoryFor(seconds)/s.Memory, 0, 1)
			return time.Duration(math.Pow(full, 1.0/power) * float64(filling))
		},
		Frame: func(at time.Duration, look film.Look) film.Frame {
			full, l := math.Pow(film.Share(at, 0, filling), power), sizingLayoutIn(look.Room)
			frame := frameOf(look, func(p *painter) {
				s.paintRequests(p.about(requestsSpot), l)
				s.paintMemory(p.about(memorySpot), l.memory, full)
				paintWindows(p.about(windowSpot), l.windows, bounds, full)
				if full == 1 {
					s.paintSum(p, l, bounds)
				}
			})
			frame.Clock = "after " + humanize.CommafWithDigits(full*bounds.Longest, 1) + " s"
			frame.Spots = []film.Spot{
				{Name: requestsSpot, Box: l.requests, Colour: customer},
				{Name: memorySpot, Box: l.memory},
				{Name: windowSpot, Box: l.windows, Colour: held},
			}
			return frame
		},
	}
}

type sizingLayout struct{ requests, memory, windows scene.Rect }

func sizingLayoutIn(room scene.Point) sizingLayout {
	const side = 36
	top, stretch := (room.Y-film.Height)/4, (room.Y-film.Height)/2
	return sizingLayout{
		requests: scene.Rt(side, top+38, 220, 96),
		memory:   scene.Rt(side+300, top+38, room.X-2*side-300, 96),
		windows:  scene.Rt(side, top+stretch+236, room.X-2*side, 44),
	}
}

func (s Sizing) paintRequests(p *painter, l sizingLayout) {
	middle, ink, width := l.requests.Middle(), p.Ink(customer), l.requests.Max.X-l.requests.Min.X-8
	p.Frame(l.requests, 10, p.Background, outline(p.Inks[customer]))
	p.write(humanize.Commaf(s.Rate), middle.Sub(scene.Pt(0, 26)), p.bold(largeSize+2, ink).centred(), width)
	p.write("requests a second", middle, p.bold(headSize, ink).centred(), width)
	p.write(humanize.Commaf(s.KeyBytes)+" bytes for each", middle.Add(scene.Pt(0, 27)),
		p.bold(headSize, p.Text).centred(), width)
	way := scene.Polyline{{X: l.requests.Max.X + 6, Y: middle.Y}, {X: l.memory.Min.X - 6, Y: middle.Y}}
	p.Arrow(way, scene.Pen{Colour: p.Inks[customer], Width: 5}, 18)
}

func (s Sizing) paintMemory(p *painter, box scene.Rect, full float64) {
	const columns, rows = 30, 5
	p.write("Memory: "+s.MemoryInWords, box.Min.Sub(scene.Pt(0, 18)), p.bold(largeSize, p.Text), 0)
	if full == 1 {
		p.write("full", scene.Pt(box.Max.X, box.Min.Y-18), p.bold(largeSize, p.Ink(attacker)).aligned(scene.Right), 0)
	}
	p.Frame(box, 6, p.Background, outline(p.Text))
	inner := box.Grown(-5)
	width, height := (inner.Max.X-inner.Min.X)/columns, (inner.Max.Y-inner.Min.Y)/rows
	for i := range columns * rows {
		fill := p.panel()
		if float64(i) < full*columns*rows {
			fill = p.Inks[customer]
		}
		key := scene.Rt(inner.Min.X+float64(i/rows)*width, inner.Min.Y+float64(i%rows)*height, width, height)
		p.Fill(scene.Box{Rect: key.Grown(-1.5)}, fill)
	}
}

func (s Sizing) paintSum(p *painter, l sizingLayout, bounds paper.Bounds) {
	sum := fmt.Sprintf("%s ÷ (%s bytes × %s a second) = %s s",
		s.MemoryInWords, humanize.Commaf(s.KeyBytes), humanize.Commaf(s.Rate), humanize.Commaf(bounds.Longest))
	at := scene.Pt(l.windows.Middle().X, (l.memory.Max.Y+l.windows.Min.Y-34)/2)
	p.write(sum, at, p.bold(largeSize+2, p.Text).centred(), l.windows.Max.X-l.windows.Min.X)
}

// paintWindows draws the lengths of window that a share of the memory allows, on a scale that no result changes.
func paintWindows(p *painter, box scene.Rect, bounds paper.Bounds, full float64) {
	const least, most = 0.1, 3 * 24 * 3600
	x := func(seconds float64) float64 {
		return box.Min.X + (box.Max.X-box.Min.X)*math.Log(scene.Clamp(seconds, least, most)/least)/math.Log(most/least)
	}
	band := func(from, to float64, colour scene.Colour, words string) {
		part := scene.Between(scene.Pt(x(from), box.Min.Y), scene.Pt(x(to), box.Max.Y))
		fill, text := p.Wash(colour), p.bold(headSize, p.Ink(colour))
		if colour == held {
			fill, text.Colour = p.Ink(held), p.Background
		}
		p.Fill(scene.Box{Rect: part}, fill)
		if p.Width(words, text.Font)+8 < part.Max.X-part.Min.X {
			p.write(words, part.Middle(), text.centred(), 0)
		}
	}
	bound := func(seconds float64, side scene.Align) {
		top := scene.Pt(x(seconds), box.Min.Y-28)
		p.Line(top, scene.Pt(top.X, box.Max.Y), scene.Pen{Colour: p.Text, Width: 2.5})
		words, text := " "+humanize.Commaf(seconds)+" s ", p.bold(largeSize, p.Text)
		if width := p.Width(words, text.Font); top.X+width > p.area.Max.X {
			side = scene.Right
		} else if top.X < width {
			side = scene.Left
		}
		p.write(words, top.Add(scene.Pt(0, 11)), text.aligned(side), 0)
	}
	p.Fill(scene.Box{Rect: box}, p.panel())
	for _, tick := range []struct {
		seconds float64
		name    string
	}{{1, "1 second"}, {10, "10 s"}, {60, "1 minute"}, {600, "10 min"}, {3600, "1 hour"}, {86400, "1 day"}} {
		at := scene.Pt(x(tick.seconds), box.Max.Y)
		p.Line(at, at.Add(scene.Pt(0, 6)), scene.Pen{Colour: p.Faint, Width: 1.5})
		text := style{Font: scene.Font{Size: headSize}, Colour: p.Text}
		p.write(tick.name, at.Add(scene.Pt(0, 19)), text.centred(), 0)
	}
	p.write("Window", scene.Pt(box.Min.X, box.Max.Y+19), p.bold(headSize, p.Text), 0)
	band(least, bounds.Shortest, caution, "too short")
	if reached := full * bounds.Longest; reached > bounds.Shortest {
		band(bounds.Shortest, reached, held, "it fits")
	}
	sides := [2]scene.Align{scene.Right, scene.Left}
	if full == 1 {
		band(max(bounds.Longest, bounds.Shortest), most, attacker, "too long: no memory left")
		if bounds.Longest < bounds.Shortest {
			sides[0], sides[1] = sides[1], sides[0]
		}
		bound(bounds.Longest, sides[1])
	}
	bound(bounds.Shortest, sides[0])
}
