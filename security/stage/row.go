package stage

import (
	"net/http"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security"
)

const (
	markRadius = 10
	underLine  = 25 // from a row's line to the middle of what came of it
)

func (r *row) colour() scene.Colour {
	if r.hostile() {
		return attacker
	}
	return customer
}

// row draws as much of a row as has happened, if it is in sight.
func (p *painter) row(i int, at time.Duration) {
	r := &p.rows[i]
	y, inSight := p.lines[i]
	switch {
	case !inSight:
		return
	case !r.travels():
		p.pause(r, y, at >= r.end)
		return
	}
	p = p.sender(r)
	head := r.head(at)
	if r.Kind == Copy {
		p.peel(r, y, at)
	}
	if at < r.leaves && r.Kind == Copy {
		return
	}
	if r.race() {
		p.race(r, y, head)
	} else {
		p.flight(r, y, head)
	}
	p.captions(r, y, head)
	if at < r.end {
		p.token(r, y, head)
	} else if len(r.Answers) > 0 {
		p.outcome(r, y)
	}
}

// sender returns the painter for a request, which is pale only if the focus is on the other sender.
func (p *painter) sender(r *row) *painter {
	if p.look.Lit(customerLane.spot()) || p.look.Lit(eavesdropperLane.spot()) {
		return p.about(r.from.spot())
	}
	return p
}

// pause draws a wait or a restart, and at its end what that did to the guard.
func (p *painter) pause(r *row, y float64, over bool) {
	words := inWords(r.waited) + " later"
	if r.Kind == Restart {
		words = "The cache restarts"
	}
	x := p.lanes[customerLane] + 10
	p.write(words, scene.Pt(x, y), p.bold(bodySize, p.Text), p.lanes[eavesdropperLane]-x-2)
	if !over || p.closed {
		return
	}
	if r.expires {
		p.pill("too old now", scene.Pt(p.lanes[timeLane]+8, y), scene.Neutral, false)
	}
	if r.Kind == Restart {
		p.pill("forgets everything", scene.Pt(p.lanes[newLane], y), caution, false)
	} else if r.forgets {
		p.pill("forgets "+p.rows[r.kept].Request.shortNonce(), scene.Pt(p.lanes[newLane], y), caution, false)
	}
}

// peel leads a copy from where the eavesdropper took it down to its own row.
func (p *painter) peel(r *row, y float64, at time.Duration) {
	from, inSight := p.lines[r.kept]
	if !inSight {
		from = y
	}
	x := p.lanes[eavesdropperLane]
	reached := from + (y-from)*eased(min(1, float64(at-r.start)/float64(peelTime)))
	p.Line(scene.Pt(x, from), scene.Pt(x, reached), scene.Pen{Colour: p.Inks[attacker], Width: 1.5})
	switch {
	case at >= r.leaves:
	case p.filmed != nil: // where it has lain from the start
		p.captions(r, y, float64(r.from))
	default:
		p.card(r, reached)
	}
}

// flight draws one request's way, and the verdict of each check that it has reached.
func (p *painter) flight(r *row, y, head float64) {
	pen := scene.Pen{Colour: p.Inks[r.colour()], Width: 3}
	if r.Kind == Rehearsal {
		pen.Width = 1.5
	}
	p.Arrow(scene.Polyline{{X: p.lanes[r.from], Y: y}, {X: p.x(head), Y: y}}, pen, 11)
	if (r.Kind == Original || r.Kind == Intercepted) && head >= float64(eavesdropperLane) {
		p.Fill(scene.Circle{Centre: scene.Pt(p.lanes[eavesdropperLane], y), Radius: 6}, p.Inks[attacker])
	}
	p.passes(r, y, head)
	trace := r.trace()
	if r.Kind == Original && head >= float64(newLane) && trace != nil && !trace.RememberedUntil.IsZero() {
		at := scene.Pt(p.lanes[newLane]-16, y+underLine) // clear of the bank's result
		p.pill("remembers "+r.Request.shortNonce(), at, scene.Neutral, false)
	}
}

// passes marks the checks that a request has passed on its way to a point.
func (p *painter) passes(r *row, y, head float64) {
	trace := r.trace()
	if trace == nil || p.closed {
		return
	}
	for i, check := range trace.Checks {
		if l := timeLane + lane(i); head >= float64(l) && check.Verdict == security.Passed {
			p.mark(scene.Pt(p.lanes[l], y), r.hostile())
		}
	}
}

// captions draws the request itself, and the words that go with it.
func (p *painter) captions(r *row, y, head float64) {
	x := p.lanes[r.from] + 8
	width := p.lanes[r.from+1] - x - 4
	if r.Server != "" && head >= float64(timeLane) {
		p.pill("at "+r.Server, scene.Pt(p.guard.Middle().X, y-underLine-r.spread()), scene.Neutral, false)
	}
	if r.Kind == Rehearsal {
		p.write("a rehearsal: "+r.Request.action(), scene.Pt(x, y-11), p.small(), width)
		return
	}
	p.card(r, y-r.spread())
	under, hostile := y+15+r.spread(), p.bold(smallSize, p.Ink(attacker))
	if r.hostile() {
		p.write(r.deed(), scene.Pt(x, under), hostile, p.guard.Min.X-x)
		return
	}
	if !p.closed || r.Request.Covered != 0 {
		p.write(r.Request.seal(), scene.Pt(x, under), p.small(), width)
	}
	if head < float64(eavesdropperLane) {
		return
	}
	if at := scene.Pt(p.lanes[eavesdropperLane]+12, under); r.Kind == Intercepted {
		p.write("holds it back", scene.Pt(at.X, y), hostile, 0)
	} else {
		p.write("keeps a copy", at, hostile, 0)
	}
}

// deed says what the eavesdropper sends.
func (r *row) deed() string {
	switch {
	case r.Kind == Forgery:
		return "sealed with a key of its own"
	case r.race():
		return copies(len(r.Answers)) + " at once"
	case r.Change != "":
		return "changed: " + r.Change
	case r.Times > 1:
		return "the same bytes, " + times(r.Times)
	}
	return "the same bytes"
}

// token goes with a request on its way, and shows the part that matters to the next lane.
func (p *painter) token(r *row, y, head float64) {
	if head < float64(r.from)+0.9 || r.Kind == Rehearsal || r.race() || p.closed {
		return
	}
	words := r.Request.action()
	if next := lane(head + 0.999); r.trace() != nil && next >= timeLane && next <= newLane {
		words = [...]string{r.Request.date(), "the seal", r.Request.nonce()}[next-timeLane]
	}
	p.pill(words, scene.Pt(p.x(head), y-underLine+3), r.colour(), true)
}

// outcome draws how a row ended: what the bank did, or why the guard refused.
func (p *painter) outcome(r *row, y float64) {
	ran := p.ran(r.Event)
	if p.closed {
		p.answer(r, y, ran)
		return
	}
	under := y + underLine + r.spread()
	if ran == 0 {
		if !r.race() {
			p.refusal(r, scene.Pt(p.lanes[r.to], y))
		}
		words := "refused: " + r.Answers[0].reason()
		leftmost := p.guard.Min.X + pillPadding + p.Width(words, p.bold(headSize, p.Text).Font)/2 // past the deed
		p.result(words, scene.Pt(max(p.lanes[r.to], leftmost), under), r.refusalColour())
		return
	}
	colour, bank := customer, p.lanes[bankLane]
	if r.harmful {
		colour = attacker
	}
	if r.Kind == Rehearsal {
		p.pill(r.effect(), scene.Pt(bank, y-17), scene.Neutral, false)
		return
	}
	p.result(r.effect(), scene.Pt(bank, under), colour)
	if trace := r.trace(); r.Change != "" && !r.race() && trace != nil && trace.Checks[1].Verdict == security.Passed {
		const why = "the seal does not cover the change"
		p.sizedPill(why, scene.Pt(p.lanes[proofLane], under), attacker, false, headSize)
	}
	if ran > 1 {
		words := p.bold(headSize, p.Ink(colour)).centred()
		p.label("ran "+times(ran), scene.Pt(bank, y-18-r.spread()), words, p.Background)
	}
}

// effect says what the bank did.
func (r *row) effect() string {
	switch b := r.Balance; {
	case b != nil && b.Before != b.After:
		return humanize.Comma(b.Before) + " to " + humanize.Comma(b.After)
	case b != nil && r.Answers[0].Status < http.StatusBadRequest:
		return "stays at " + humanize.Comma(b.After)
	}
	return r.Answers[0].status()
}

// answer draws what a closed guard is seen to have done.
func (p *painter) answer(r *row, y float64, ran int) {
	first, door := r.Answers[0], scene.Pt(p.guard.Min.X+markRadius+4, y)
	unknown := 0
	for _, a := range r.Answers {
		if a.Outcome == Unknown {
			unknown++
		}
	}
	words, colour := "refused: "+first.status(), r.refusalColour()
	switch {
	case unknown > 0 && !r.harmful:
		words, colour = first.status()+": did it run?", caution
		if r.race() {
			words = "of " + copies(unknown) + ", nothing is known"
		}
		p.Fill(scene.Circle{Centre: door, Radius: markRadius}, p.Inks[caution])
		p.write("?", door, p.bold(bodySize, p.Background).centred(), 0)
	case ran > 0:
		words, colour = "ran: "+first.status(), customer
		if ran > 1 {
			words = "ran " + times(ran)
		} else if r.race() {
			words = "ran once"
		}
		if r.harmful {
			colour = attacker
		}
		p.mark(door, r.harmful)
	default:
		p.refusal(r, door)
	}
	p.pill(words, scene.Pt(p.guard.Middle().X+markRadius, y), colour, r.harmful)
}

func (r *row) refusalColour() scene.Colour {
	if r.hostile() && !r.Inconclusive {
		return held
	}
	return caution
}

// mark draws a tick, or the arrowhead of an attack that gets by.
func (p *painter) mark(at scene.Point, hostile bool) {
	near := func(x, y float64) scene.Point { return at.Add(scene.Pt(x, y)) }
	disc := scene.Circle{Centre: at, Radius: markRadius}
	if hostile {
		pen := scene.Pen{Colour: p.Inks[attacker], Width: 2}
		p.Fill(disc, p.Background)
		p.Stroke(disc, pen)
		p.Stroke(scene.Polyline{near(-2.5, -4.5), near(4, 0), near(-2.5, 4.5)}, pen)
		return
	}
	p.Fill(disc, p.Inks[held])
	tick := scene.Polyline{near(-4.5, 0.3), near(-1.3, 3.6), near(4.7, -3.5)}
	p.Stroke(tick, scene.Pen{Colour: p.Background, Width: 2.3})
}

// refusal draws a cross on a square, which differs from a pass in form as well as in sign.
func (p *painter) refusal(r *row, at scene.Point) {
	const arm = 4.5
	p.Fill(scene.Box{Rect: scene.Rect{Min: at, Max: at}.Grown(markRadius + 1), Radius: 3}, p.Ink(r.refusalColour()))
	for _, way := range []scene.Point{{X: arm, Y: arm}, {X: arm, Y: -arm}} {
		p.Stroke(scene.Polyline{at.Sub(way), at.Add(way)}, scene.Pen{Colour: p.Background, Width: 2.5})
	}
}
