package stage

import (
	"image/color"
	"slices"
	"strconv"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security"
)

const (
	raceLines  = 5  // the most copies that are drawn
	raceSpread = 42 // from the first line to the last
	raceGate   = 26 // from the New lane to where a nonce is looked up, and to where it is stored
)

// spread is how far a row's lines reach above and below its middle.
func (r *row) spread() float64 {
	if r.race() {
		return raceSpread / 2
	}
	return 0
}

// sample returns where each drawn copy of a race stops. Those that got furthest and least far are always among them.
func (d *Diagram) sample(r *row) []lane {
	stops := make([]lane, len(r.Answers))
	for i, a := range r.Answers {
		stops[i] = d.stop(a)
	}
	slices.Sort(stops)
	drawn := make([]lane, min(len(stops), raceLines))
	for i := range drawn {
		drawn[i] = stops[(len(stops)-1)-i*(len(stops)-1)/(len(drawn)-1)]
	}
	return drawn
}

// race draws copies side by side. The check for a new request is opened into its two
// halves, and each copy that found nothing when it looked is left as a dot between them.
func (p *painter) race(r *row, y, head float64) {
	trace, gate := r.trace(), p.lanes[newLane]
	remembers := !p.closed && trace != nil && trace.Checks[newLane-timeLane].Verdict != security.Absent
	stops, red := p.sample(r), p.Inks[attacker]
	dot := p.Stamp(disc{}, 4)
	top, bottom := y-raceSpread/2, y+raceSpread/2
	p.Line(scene.Pt(p.lanes[r.from], top), scene.Pt(p.lanes[r.from], bottom), scene.Pen{Colour: red, Width: 1.5})
	for i, stop := range stops {
		line := top + raceSpread*float64(i)/float64(len(stops)-1)
		end := p.lanes[stop]
		if stop == newLane {
			end -= raceGate
		}
		tip := scene.Pt(min(p.x(head), end), line)
		p.Arrow(scene.Polyline{{X: p.lanes[r.from], Y: line}, tip}, scene.Pen{Colour: red, Width: 1.3}, 7)
		if remembers && stop == bankLane && head >= float64(newLane) {
			dot.At(scene.Pt(gate+float64(i%2*2-1)*raceGate/3, line), red)
		}
	}
	p.passes(r, y, min(head, float64(proofLane)))
	if !remembers || r.to < newLane {
		return
	}
	for _, side := range []struct {
		x    float64
		name string
	}{{gate - raceGate, "look up"}, {gate + raceGate, "store"}} {
		p.Line(scene.Pt(side.x, top-6), scene.Pt(side.x, bottom+6), scene.Pen{Colour: p.Text, Width: 2})
		p.write(side.name, scene.Pt(side.x, top-15), p.bold(smallSize, p.Text).centred(), 0)
	}
	ran, under := p.ran(r.Event), scene.Pt(p.lanes[proofLane], bottom+underLine)
	switch {
	case head < float64(newLane) || ran == 0:
	case ran > 1:
		p.sizedPill(strconv.Itoa(ran)+" look up before one is stored", under, attacker, false, headSize)
	default:
		p.result("1 is stored first, and "+strconv.Itoa(len(r.Answers)-1)+" are refused", under, held)
	}
}

type disc struct{}

// Draw implements [scene.Symbol].
func (disc) Draw(c *scene.Canvas, at scene.Point, radius float64, colour color.RGBA) {
	c.Fill(scene.Circle{Centre: at, Radius: radius}, colour)
}
