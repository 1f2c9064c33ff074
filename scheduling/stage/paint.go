package stage

import (
	"image/color"
	"slices"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// A painter draws one machine in one frame.
type painter struct {
	*scene.Canvas
	scene.Palette
	layout
	picture *Picture
	m       *Machine
	groups  []group
	lights  *lights // nil unless some parts are dimmed
	givens  *Givens // nil outside a film
}

// machine draws all that changes.
func (p *painter) machine() {
	p.heading()
	p.bins()
	if p.m.state.Settings.Workers == 0 { // nothing is known of the server yet
		p.dial(p.crew.Middle(), 0.4*p.workers.pitch, 0, p.Faint)
		return
	}
	p.waiting()
	p.label(placesTaken(p.m.state), scene.Pt(p.turnedAway.Middle().X+29, p.underQueue()), scene.Centre)
	p.crewAtWork()
	p.labelWorkers()
	p.light(doorSpot)
	p.coming()
	for _, mv := range p.m.moves {
		p.light(mv.route.spot())
		at := along(p.path(mv), mv.progress(p.m.clock))
		p.mover(figure{p.picture.Key.look(mv.Class), mv.gone}, at)
		p.ring(mv.Request, at, p.movingRadius())
	}
}

func (p *painter) movingRadius() float64 { return scene.Clamp(0.9*p.radius(), 5.5, 9) }

// mover draws a request with a rim, which parts it from those that it passes.
func (p *painter) mover(f figure, at scene.Point) {
	p.Stamp(figure{look: f.look}, p.movingRadius()+1.5).At(at, p.Background)
	p.request(f, at, p.movingRadius())
}

// heading writes the policy's name, and its sentence as large as there is room for.
func (p *painter) heading() {
	p.lightAll()
	at, font := p.area.Min.Add(scene.Pt(margin, 1.45*p.text)), scene.Font{Size: p.text + 2.5, Style: scene.Bold}
	name := Title(p.m.state.Settings.Policy)
	p.Write(scene.Text{String: name, At: at, Font: font, Colour: p.Text})
	at.X += p.Width(name, font) + margin
	text := scene.Text{
		String: p.m.Sentence(), At: at, Font: scene.Font{Size: p.text + 0.5}, Colour: scene.Mix(p.Faint, p.Text, 0.4),
		MaxWidth: p.area.Max.X - margin - at.X,
	}
	if p.picture.Chosen.Machine == p.m {
		text.String, text.Colour = p.picture.Rank, p.Text
	}
	for text.Font.Size > p.smallest(11) && p.Width(text.String, text.Font) > text.MaxWidth {
		text.Font.Size--
	}
	p.Write(text)
}

// smallest returns the size down to which a text may shrink. A film is read from the back of a room.
func (p *painter) smallest(usual float64) float64 {
	if p.givens != nil {
		return 14
	}
	return usual
}

func (p *painter) label(words string, at scene.Point, align scene.Align) {
	p.Write(scene.Text{String: words, At: at, Align: align, Font: scene.Font{Size: p.text - 1}, Colour: p.Faint})
}

func (p *painter) request(f figure, at scene.Point, radius float64) {
	p.Stamp(f, radius).At(at, p.paletteOf(f.look).Inks[f.look.colour()])
}

func (p *painter) figureOf(r Request) figure {
	return figure{p.picture.Key.look(r.Class), p.m.state.gone(r)}
}

// ring marks a request, if it is the chosen one.
func (p *painter) ring(r Request, at scene.Point, radius float64) {
	if chosen := p.picture.Chosen; chosen.Machine == p.m && chosen.Number == r.Number {
		p.Stroke(scene.Circle{Centre: at, Radius: 1.25*radius + 2}, scene.Pen{Colour: p.Text, Width: 2})
	}
}

// onItsWay reports whether a request has yet to reach the place or the worker that is its own.
func (p *painter) onItsWay(r Request) bool {
	return slices.ContainsFunc(p.m.moves, func(mv move) bool { return mv.Number == r.Number && mv.route <= toWorker })
}

func (p *painter) waiting() {
	p.light(placesSpot)
	if p.m.places == nil {
		p.shares()
		return
	}
	for place, r := range p.m.places {
		if r.Number != 0 && !p.onItsWay(r) {
			if p.m.state.gone(r) { // or the mark of a free place would show through
				p.Stamp(figure{}, p.radius()/2).At(p.places.at(place), p.floor())
			}
			p.request(p.figureOf(r), p.places.at(place), p.radius())
			p.ring(r, p.places.at(place), p.radius())
		}
	}
}

// shares draws the places as one bar, which fills from the workers' end, over each class's count.
func (p *painter) shares() {
	s, inner := p.m.state, p.queue.Grown(-min(10, (p.queue.Max.Y-p.queue.Min.Y)/10))
	_, rows := p.table(inner.Max.X-inner.Min.X, len(p.groups))
	bar := scene.Between(inner.Min, scene.Pt(inner.Max.X, inner.Max.Y-1.4*p.text*float64(rows)-2))
	each, right := (bar.Max.X-bar.Min.X)/float64(max(s.Settings.Capacity, s.Total().Left, 1)), bar.Max.X
	p.Fill(scene.Box{Rect: bar}, p.Background)
	for _, g := range p.groups {
		if g.Left == 0 {
			continue
		}
		left := max(right-max(each*float64(g.Left), 2), bar.Min.X)
		part := scene.Between(scene.Pt(left, bar.Min.Y), scene.Pt(right, bar.Max.Y))
		p.Fill(scene.Box{Rect: part}, p.paletteOf(g.look).Inks[g.colour()])
		if right-left > 2*p.text {
			p.Stamp(figure{look: g.look}, 0.6*p.text).At(part.Middle(), p.Background)
		}
		right = left
	}
	waiting := func(g group) string { return number(g.Left) }
	p.counts(scene.Pt(inner.Min.X, bar.Max.Y+p.text), inner.Max.X-inner.Min.X, waiting)
}

// labelWorkers writes close under the workers, or lower if it would run into their neighbours.
func (p *painter) labelWorkers() {
	words, font := workersBusy(p.m.state, p.m.workers != nil), scene.Font{Size: p.text - 1}
	if p.givens != nil {
		words += ": " + perSecond(p.givens.capacity(p.m.state))
	}
	left := max(p.crew.Middle().X-p.Width(words, font)/2, p.timedOut.Min.X+40)
	lowest := p.workers.at(p.workers.rows-1).Y + p.workers.pitch/2 + p.text
	if left < p.queue.Max.X+4 || left+p.Width(words, font) > p.served.Min.X && lowest < p.served.Max.Y+p.text {
		lowest = p.underQueue()
	}
	p.Write(scene.Text{
		String: words, At: scene.Pt(left, min(lowest, p.underQueue())), Font: font, Colour: p.Faint,
		MaxWidth: p.served.Max.X - left,
	})
}

// dial draws a ring that is filled to a share.
func (p *painter) dial(at scene.Point, radius, share float64, colour color.RGBA) {
	ring := scene.Circle{Centre: at, Radius: radius}
	pen := scene.Pen{Colour: scene.Mix(p.Background, p.Link, 0.45), Width: max(radius/5.5, 2.5)}
	p.Stroke(ring, pen)
	if share > 0 {
		pen.Colour = colour
		p.Stroke(scene.Arc{Circle: ring, Sweep: min(share, 1)}, pen)
	}
}

func (p *painter) crewAtWork() {
	p.light(workersSpot)
	if p.m.workers == nil {
		p.busyShare()
		return
	}
	for i, w := range p.m.workers {
		at, radius := p.worker(i), 0.4*p.workers.pitch
		if w.reserve > 0 {
			box := scene.Box{Rect: scene.Between(at, at).Grown(0.49 * p.workers.pitch), Radius: 5}
			p.Stroke(box, scene.Pen{Colour: p.Text, Width: 1.2})
		}
		f, colour := p.figureOf(w.Request), p.Inks[servedColour]
		if f.hollow {
			colour = p.Inks[turnedAwayColour] // the work is wasted
		}
		p.dial(at, radius, w.Progress, colour)
		if w.Number != 0 && (w.Progress > 0.5 || !p.onItsWay(w.Request)) { // at speed, a job is over before its move is
			p.request(f, at, 0.42*radius)
			p.ring(w.Request, at, 0.42*radius)
		}
	}
}

func (p *painter) busyShare() {
	s, at := p.m.state, p.crew.Middle()
	share := float64(s.Busy) / float64(max(s.Settings.Workers, s.Busy, 1))
	p.dial(at, 0.44*p.workers.pitch, share, p.Inks[servedColour])
	p.Write(scene.Text{
		String: percent(share), At: at, Align: scene.Centre,
		Font: scene.Font{Size: p.text, Style: scene.Bold}, Colour: p.Text,
	})
}

// coming draws the next arrivals on their way to the door. Where they are too many, they come in a shorter time.
func (p *painter) coming() {
	s := p.m.state
	if len(s.Coming) == 0 {
		return
	}
	reach := max(p.picture.Reach, 1)
	if len(s.Coming) == MostComing {
		reach = max(min(reach, s.Coming[MostComing-1].At-s.Now), 1)
	}
	for i, a := range slices.Backward(s.Coming) {
		if distance := float64(a.At-s.Now) / float64(reach); 0 <= distance && distance <= 1 {
			together := uint64(i - slices.IndexFunc(s.Coming, func(b sim.Arrival) bool { return b.At == a.At }))
			at := p.approach(distance, spread(uint64(a.At)+together))
			p.mover(figure{look: p.picture.Key.look(a.Class)}, at)
		}
	}
}

func (p *painter) bins() {
	total, timedOut := p.m.state.Total(), "Timed out"
	if total.Cancelled > 0 {
		timedOut = "Timed out or withdrawn"
	} else if limit := p.m.state.Settings.Timeout; p.givens != nil && limit > 0 {
		timedOut += " after " + span(limit)
	}
	p.light(servedSpot)
	p.bin(p.served, "Served", p.Ink(servedColour), func(g group) string { return number(g.Served) })
	p.light(turnedAwaySpot)
	p.bin(p.turnedAway, "Turned away", p.Ink(turnedAwayColour), func(g group) string { return number(g.Rejected) })
	p.light(timedOutSpot)
	p.bin(p.timedOut, timedOut, p.Faint, func(g group) string { return number(g.TimedOut + g.Cancelled) })
	if !p.m.state.Clients.React() {
		return
	}
	p.light(servedSpot)
	p.bin(p.calls, "Calls succeeded", p.Text, func(g group) string {
		if g.Calls.Calls == 0 {
			return "–"
		}
		return percent(g.Calls.SucceededShare())
	})
	wasted := 0
	for _, g := range p.groups {
		wasted += g.Calls.Wasted
	}
	if wasted > 0 {
		p.Write(scene.Text{
			String: percent(float64(wasted)/float64(max(total.Served, 1))) + " wasted", Align: scene.Right,
			At:   scene.Pt(p.served.Max.X-10, p.served.Min.Y+p.text),
			Font: scene.Font{Size: p.text, Style: scene.Bold}, Colour: p.Ink(turnedAwayColour),
		})
	}
}

func (p *painter) bin(box scene.Rect, title string, ink color.RGBA, count func(group) string) {
	at := box.Min.Add(scene.Pt(10, p.text))
	p.Write(scene.Text{String: title, At: at, Font: scene.Font{Size: p.text, Style: scene.Bold}, Colour: ink})
	p.counts(at.Add(scene.Pt(0, 1.5*p.text)), box.Max.X-box.Min.X, count)
}

// counts writes a figure for each class, in rows of a width.
func (p *painter) counts(from scene.Point, width float64, count func(group) string) {
	columns, _ := p.table(width, len(p.groups))
	radius := 0.42 * p.text
	for i, g := range p.groups {
		step := (width - 12) / float64(columns)
		at := from.Add(scene.Pt(step*float64(i%columns)+radius, 1.4*p.text*float64(i/columns)))
		p.request(figure{look: g.look}, at, radius)
		text := scene.Text{
			String: count(g), At: at.Add(scene.Pt(radius+5, 0)),
			Font: scene.Font{Size: p.text + 1.5, Style: scene.Bold}, Colour: p.paletteOf(g.look).Text,
		}
		for text.Font.Size > p.smallest(8) && p.Width(text.String, text.Font) > step-2*radius-9 {
			text.Font.Size--
		}
		p.Write(text)
	}
}
