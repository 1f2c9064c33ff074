package stage

import (
	"image/color"

	"github.com/trustbench/trustbench/internal/scene"
)

// The colours of the bins.
const (
	servedColour     = scene.Green
	turnedAwayColour = scene.Red
	timedOutColour   = scene.Neutral
)

// fixtures are all that the unmoving parts of a machine depend on.
type fixtures struct {
	layout
	clients, retries bool
	displaces        bool // a request can be turned out of its place
	marked           bool // each free place is marked
}

func (p *painter) fixtures() fixtures {
	s := p.m.state
	return fixtures{
		layout: p.layout, clients: s.Clients.React(), retries: s.Clients.Retries > 0,
		displaces: displaces(s), marked: s.Settings.Capacity == len(p.m.places),
	}
}

// backdrop draws the parts that do not move.
func (p *painter) backdrop(f fixtures, ruled bool) {
	if ruled {
		p.Line(p.area.Min, scene.Pt(p.area.Max.X, p.area.Min.Y), p.faintLine())
	}
	p.room(f.marked)
	p.label("door", scene.Pt(p.door.X-postWidth, p.queue.Min.Y+p.text/3), scene.Right)
	p.label("arriving", scene.Pt(p.area.Min.X+margin+20, p.underQueue()), scene.Left)

	p.light(workersSpot)
	p.arrow(p.queue.Max.X, p.crew.Min.X, p.Faint)
	p.arrow(p.crew.Max.X, p.served.Min.X, p.Inks[servedColour])

	dashed := func(colour color.RGBA) scene.Pen { return scene.Pen{Colour: colour, Width: 1.6, Dash: 3.5} }
	bin := func(box scene.Rect, colour scene.Colour) {
		p.Frame(box, 7, scene.Mix(p.Background, p.Inks[colour], 0.13), scene.Pen{Colour: p.Inks[colour], Width: 1})
	}
	if f.retries {
		p.light(retriesSpot)
		back := p.wayBack()
		p.Arrow(back, dashed(p.Faint), 9)
		fork := scene.Polyline{back[0].Add(scene.Pt(-20, -9)), back[0], back[0].Add(scene.Pt(20, -9))}
		p.Stroke(fork, dashed(p.Faint))
		p.label("retrying", back[1].Add(scene.Pt(2, -1.4*p.text)), scene.Left)
	}
	p.light(turnedAwaySpot)
	p.Stroke(p.bounce(), dashed(p.Inks[turnedAwayColour]))
	if f.displaces {
		p.Stroke(p.chute(p.turnedAway), dashed(p.Inks[turnedAwayColour]))
	}
	bin(p.turnedAway, turnedAwayColour)
	p.light(timedOutSpot)
	p.Stroke(p.chute(p.timedOut), dashed(p.Inks[timedOutColour]))
	bin(p.timedOut, timedOutColour)
	p.light(servedSpot)
	bin(p.served, servedColour)
	if f.clients {
		p.Frame(p.calls, 7, p.Background, p.faintLine())
	}
}

const postWidth = 7 // of the door

// room draws the empty places, and the door to them.
func (p *painter) room(marked bool) {
	p.light(placesSpot)
	p.Frame(p.queue, 9, p.floor(), p.faintLine())
	if marked {
		mark := p.Stamp(figure{}, max(p.radius()/3.5, 1))
		for place := range p.places.count {
			mark.At(p.places.at(place), p.faintLine().Colour)
		}
	}
	p.light(doorSpot)
	opening := min(1.35*p.text, (p.queue.Max.Y-p.queue.Min.Y)/5)
	post := func(from, to float64) {
		p.Fill(scene.Box{Rect: scene.Rt(p.door.X-postWidth/2.0, from, postWidth, to-from), Radius: 3}, p.Text)
	}
	post(p.queue.Min.Y, p.door.Y-opening)
	post(p.door.Y+opening, p.queue.Max.Y)
}

// arrow leads from one part to the next, at the height of the door.
func (p *painter) arrow(from, to float64, colour color.RGBA) {
	path := scene.Polyline{{X: from + 4, Y: p.door.Y}, {X: to - 4, Y: p.door.Y}}
	p.Arrow(path, scene.Pen{Colour: colour, Width: 2}, 10)
}

func (p *painter) faintLine() scene.Pen {
	return scene.Pen{Colour: scene.Mix(p.Background, p.Link, 0.5), Width: 1}
}

// floor is the colour under the places.
func (p *painter) floor() color.RGBA { return scene.Mix(p.Background, p.Link, 0.13) }

// underQueue is the height of the labels under the places and the workers.
func (l layout) underQueue() float64 { return l.queue.Max.Y + 0.85*l.text }
