package stage

import (
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// trafficBars is into how many stretches a chart divides a run.
const trafficBars = 48

// traffic is what came to the door in a stretch of time, and what of it was answered in time, in requests a second.
type traffic struct {
	from, to           time.Duration
	arrived, succeeded float64
}

func trafficOf(timeline []sim.Sample) []traffic {
	all := []traffic{}
	for i := 1; i < len(timeline); i++ {
		before, now := timeline[i-1], timeline[i]
		t, seconds := traffic{from: before.Time, to: now.Time}, (now.Time - before.Time).Seconds()
		for class := range now.Counts {
			t.arrived += float64(now.Counts[class].Arrived-before.Counts[class].Arrived) / seconds
			t.succeeded += float64(now.Calls[class].Succeeded-before.Calls[class].Succeeded) / seconds
		}
		all = append(all, t)
	}
	return all
}

// peak returns the most requests a second that came or could be served.
func (r *Recording) peak() float64 {
	peak := r.givens.capacity(r.shots[0].machine.state)
	for _, t := range r.traffic {
		peak = max(peak, t.arrived)
	}
	return peak
}

// A trafficChart draws a recording's traffic up to a moment. It has no scale until there is traffic to show.
type trafficChart struct {
	recording *Recording
	area      scene.Rect
	now       time.Duration
	top       float64 // requests a second
	labelled  bool
}

// plot returns the room of the bars.
func (c trafficChart) plot() scene.Rect {
	if !c.labelled {
		return c.area
	}
	return scene.Between(c.area.Min, c.area.Max.Sub(scene.Pt(150, 17)))
}

func (c trafficChart) x(at time.Duration) float64 {
	plot := c.plot()
	return plot.Min.X + min(float64(at)/float64(c.recording.givens.Span), 1)*(plot.Max.X-plot.Min.X)
}

func (c trafficChart) y(rate float64) float64 {
	plot := c.plot()
	return plot.Max.Y - min(rate/c.top, 1)*(plot.Max.Y-plot.Min.Y)
}

func (c trafficChart) surge() scene.Rect {
	surge := c.recording.givens.Surge
	return scene.Between(scene.Pt(c.x(surge.From), c.plot().Min.Y), scene.Pt(c.x(surge.To), c.plot().Max.Y))
}

func (c trafficChart) spots() []film.Spot {
	if !c.recording.givens.surges() {
		return nil
	}
	return []film.Spot{{Name: surgeSpot, Box: c.surge(), Colour: scene.Yellow}}
}

func (c trafficChart) paint(p *painter) {
	plot := c.plot()
	p.Fill(scene.Box{Rect: plot}, p.floor())
	if c.recording.givens.surges() {
		p.Fill(scene.Box{Rect: c.surge()}, scene.Mix(p.Background, p.Inks[scene.Yellow], 0.5))
	}
	for _, t := range c.recording.traffic {
		if t.to > c.now {
			break
		}
		bar := func(rate float64, colour scene.Colour) {
			box := scene.Between(scene.Pt(c.x(t.from)+1, c.y(rate)), scene.Pt(c.x(t.to)-1, plot.Max.Y))
			p.Fill(scene.Box{Rect: box}, p.Inks[colour])
		}
		bar(t.arrived, turnedAwayColour)
		bar(t.succeeded, servedColour)
	}
	if c.now > 0 {
		y := c.y(c.recording.givens.capacity(p.m.state))
		p.Line(scene.Pt(plot.Min.X, y), scene.Pt(plot.Max.X, y), scene.Pen{Colour: p.Text, Width: 1.5})
	}
	if c.labelled {
		c.label(p)
	}
}

// label writes the times under the bars, and what they mean at their right.
func (c trafficChart) label(p *painter) {
	plot, givens := c.plot(), c.recording.givens
	under := scene.Pt(plot.Max.X, plot.Max.Y+10)
	if c.surge().Max.X < plot.Max.X-120 {
		p.label(span(givens.Span), under, scene.Right)
	}
	bold := scene.Font{Size: 15, Style: scene.Bold}
	if givens.surges() {
		p.Write(scene.Text{
			String: "surge ×" + ThreeDigits(givens.Surge.Factor), At: scene.Pt(c.surge().Middle().X, under.Y),
			Align: scene.Centre, Font: bold, Colour: p.Text,
		})
	}
	at := scene.Pt(plot.Max.X+10, plot.Max.Y-8)
	p.Write(scene.Text{String: "answered in time", At: at, Font: bold, Colour: p.Ink(servedColour)})
	at.Y -= 22
	p.Write(scene.Text{String: "— can be served", At: at, Font: bold, Colour: p.Text})
	at.Y -= 22
	p.Write(scene.Text{String: "sent in vain", At: at, Font: bold, Colour: p.Ink(turnedAwayColour)})
}
