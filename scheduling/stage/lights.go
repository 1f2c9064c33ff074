package stage

import (
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

// The names of the parts that a caption can point at. A class goes by its own.
const (
	doorSpot       = "door"
	placesSpot     = "places"
	workersSpot    = "workers"
	workerSpot     = "worker" // the same part
	servedSpot     = "served"
	turnedAwaySpot = "turned away"
	timedOutSpot   = "timed out"
	retriesSpot    = "retries"
	waitSpot       = "wait"
	surgeSpot      = "surge"
)

// lights dim all but a film's focus. A request is lit if its class is, or the part that it is in.
type lights struct {
	film.Look
	dimmed  scene.Palette
	classes [other + 1]bool // by look
}

// newLights returns nil if there is no focus.
func newLights(look film.Look, groups []group) *lights {
	if len(look.Focus) == 0 {
		return nil
	}
	l := &lights{Look: look, dimmed: look.Dimmed()}
	for _, g := range groups {
		l.classes[g.look] = look.Lit(g.Name)
	}
	return l
}

// light takes up the palette of a part.
func (p *painter) light(part string) {
	p.lightAll()
	if l := p.lights; l != nil && !l.Lit(part) && (part != workersSpot || !l.Lit(workerSpot)) {
		p.Palette = l.dimmed
	}
}

// lightAll takes up the palette of what is never dimmed.
func (p *painter) lightAll() {
	if p.lights != nil {
		p.Palette = p.lights.Palette
	}
}

// paletteOf returns the palette of a class, in the part that is being drawn.
func (p *painter) paletteOf(class look) *scene.Palette {
	if p.lights != nil && p.lights.classes[class] {
		return &p.lights.Palette
	}
	return &p.Palette
}

// spot names the part that a route leads to.
func (r route) spot() string {
	return [routes]string{
		toPlace: placesSpot, toWorker: workersSpot, toServed: servedSpot, bounced: turnedAwaySpot,
		displaced: turnedAwaySpot, toTimedOut: timedOutSpot, backRound: retriesSpot,
	}[r]
}

// queueSpots returns the door, the places and the workers.
func (l layout) queueSpots() []film.Spot {
	door := scene.Between(scene.Pt(l.door.X-postWidth, l.queue.Min.Y), scene.Pt(l.door.X+postWidth, l.queue.Max.Y))
	crew := scene.Between(l.worker(0), l.worker(l.workers.count-1))
	crew.Max.Y = l.worker(l.workers.rows - 1).Y
	crew = crew.Grown(l.workers.pitch / 2)
	return []film.Spot{
		{Name: doorSpot, Box: door}, {Name: placesSpot, Box: l.queue},
		{Name: workersSpot, Box: crew}, {Name: workerSpot, Box: crew},
	}
}

// binSpots returns the bins, and the way back from them if there is one.
func (l layout) binSpots(retries bool) []film.Spot {
	spots := []film.Spot{
		{Name: servedSpot, Box: l.served, Colour: servedColour},
		{Name: turnedAwaySpot, Box: l.turnedAway, Colour: turnedAwayColour},
		{Name: timedOutSpot, Box: l.timedOut, Colour: timedOutColour},
	}
	if retries {
		back := l.wayBack()
		box := scene.Between(scene.Pt(back[2].X-8, l.turnedAway.Min.Y), scene.Pt(back[1].X+4.5*l.text, back[1].Y+4))
		spots = append(spots, film.Spot{Name: retriesSpot, Box: box})
	}
	return spots
}
