package stage

import (
	"image/color"
	"strconv"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security"
)

// The heights of the bars' parts, from their top.
const (
	barHeight     = 20
	gapY          = 7
	validY        = 27
	rememberedY   = 50
	axisY         = 64
	barsHeight    = 86
	barLabelWidth = 132
)

func (l *layout) barsTop() float64 {
	return (l.bottom + l.area.Max.Y - barsHeight) / 2
}

// An axis places the times of a story from left to right.
type axis struct {
	left, right  float64
	zero         time.Time
	length, step time.Duration
}

func (a axis) x(t time.Time) float64 {
	return a.left + (a.right-a.left)*scene.Clamp(float64(t.Sub(a.zero))/float64(a.length), 0, 1)
}

// axisFor returns an axis that holds all that happens to a kept request, so that it stands still while they play.
func (d *Diagram) axisFor(kept int) axis {
	const mostTicks, dwarfs = 6, 4
	end := kept
	for end < len(d.rows) && d.rows[end].kept == kept {
		end++
	}
	l := d.lifetime(kept, end)
	a := axis{zero: l.sent}
	if l.late() {
		a.zero = l.valid.from
	}
	longest := max(d.rows[end-1].At.Sub(a.zero), time.Second)
	if l.expires {
		longest = max(longest, l.valid.until.Sub(a.zero))
	}
	for _, s := range l.remembered { // a far longer memory would leave the rest too small to see
		if length := s.until.Sub(a.zero); !l.expires || length < dwarfs*longest {
			longest = max(longest, length)
		}
	}
	if longest += longest / 50; !l.expires {
		longest = max(longest+longest/3, time.Minute)
	}
	for _, a.step = range []time.Duration{
		time.Second, 2 * time.Second, 5 * time.Second, 10 * time.Second, 30 * time.Second,
		time.Minute, 2 * time.Minute, 5 * time.Minute, 10 * time.Minute, 30 * time.Minute,
		time.Hour, 3 * time.Hour, 6 * time.Hour, 12 * time.Hour, day,
	} {
		if longest <= mostTicks*a.step {
			break
		}
	}
	a.step *= (longest/mostTicks)/day + 1
	a.length = (longest/a.step + 1) * a.step
	return a
}

// tick writes a time in the largest unit that divides the axis's step.
func (a axis) tick(t time.Duration) string {
	switch {
	case a.step >= day:
		return english.Plural(int(t/day), "day", "")
	case a.step >= time.Hour:
		return strconv.Itoa(int(t/time.Hour)) + " h"
	case a.step >= time.Minute:
		return strconv.Itoa(int(t/time.Minute)) + " min"
	}
	return strconv.Itoa(int(t/time.Second)) + " s"
}

// barsAcross returns where the bars of a kept request begin and end.
func (l *layout) barsAcross(kept *row) (left, right float64) {
	left = l.area.Min.X + 140 + barLabelWidth
	if len(kept.picks) > 0 {
		left = l.area.Min.X + margin + mergeWidth + 12 + barLabelWidth
	}
	return left, l.lanes[bankLane] + 24
}

// bars draws when the request of a row is valid and when it is remembered, with a mark for each
// copy so far. While a film waits to be played they are empty, since they tell how it ends.
func (p *painter) bars(current int, arrived, empty bool) {
	kept := p.rows[current].kept
	if kept < 0 {
		return
	}
	before := current
	if arrived {
		before++
	}
	l, a := p.lifetime(kept, before), p.axisFor(kept)
	a.left, a.right = p.barsAcross(&p.rows[kept])
	names := style{Font: scene.Font{Size: bodySize}, Colour: p.Text}.aligned(scene.Right)
	p.write("It is valid", scene.Pt(a.left-10, p.barsTop()+validY), names, 0)
	p.write("It is remembered", scene.Pt(a.left-10, p.barsTop()+rememberedY), names, 0)
	if empty {
		for _, y := range []float64{validY, rememberedY} {
			track := scene.Rt(a.left, p.barsTop()+y-barHeight/2, a.right-a.left, barHeight)
			p.Fill(scene.Box{Rect: track, Radius: 4}, p.panel())
		}
		return
	}
	for _, gap := range l.gaps {
		const top = validY - barHeight + 3
		band := scene.Rt(a.x(gap.from), p.barsTop()+top, max(a.x(gap.until)-a.x(gap.from), 2), axisY-2-top)
		p.Fill(scene.Box{Rect: band}, p.gapColour())
	}
	var marked []int
	for i := kept; i <= current; i++ {
		if r := &p.rows[i]; r.hostile() || i == kept && l.late() {
			marked = append(marked, i)
			p.moment(a.x(r.At), p.Ink(r.colour()))
		}
	}
	p.validBar(l, a)
	p.rememberedBar(l, a, &p.rows[kept])
	crowded := p.nameGap(l, a)
	p.axis(a)
	for _, i := range marked {
		p.pointer(&p.rows[i], a.x(p.rows[i].At), crowded, i == current)
	}
}

// moment draws a line across both bars.
func (p *painter) moment(x float64, ink color.RGBA) {
	top := p.barsTop() + validY - barHeight/2
	p.Line(scene.Pt(x, top), scene.Pt(x, p.barsTop()+axisY), scene.Pen{Colour: ink, Width: 2.5})
}

// pointer marks when a request arrives: above the bars or, if there are words there, on the first.
func (p *painter) pointer(r *row, x float64, crowded, named bool) {
	ink, tip := p.Ink(r.colour()), scene.Pt(x, p.barsTop()+validY-barHeight/2)
	if crowded {
		tip.Y += barHeight - 2
	}
	arrow := scene.Polygon{tip, tip.Add(scene.Pt(-8, -14)), tip.Add(scene.Pt(8, -14))}
	p.Stroke(arrow, scene.Pen{Colour: p.Background, Width: 3})
	p.Fill(arrow, ink)
	if crowded || !named {
		return
	}
	words, at, text := "it arrives", scene.Pt(x+12, p.barsTop()+gapY), p.bold(bodySize, ink)
	if r.hostile() {
		words = "the attack"
	}
	if at.X+p.Width(words, text.Font) > p.area.Max.X-margin {
		at.X, text = x-12, text.aligned(scene.Right)
	}
	p.write(words, at, text, 0)
}

func (p *painter) gapColour() color.RGBA { return scene.Mix(p.Background, p.Inks[attacker], 0.25) }

// cursor moves along the bars during a wait.
func (p *painter) cursor(current int, at time.Duration) {
	if r := &p.rows[current]; r.waited > 0 && !p.closed {
		a := p.axisFor(r.kept)
		a.left, a.right = p.barsAcross(&p.rows[r.kept])
		p.moment(a.x(r.clock(at)), p.Text)
	}
}

func (p *painter) validBar(l lifetime, a axis) {
	switch y := p.barsTop() + validY; {
	case l.valid.until.IsZero():
		p.write("Its seal never reached the guard.", scene.Pt(a.left+4, y), p.small(), 0)
	case l.expires:
		if words := "for " + inWords(l.valid.length()); !p.bar(a, l.valid, y, p.Inks[customer], words) {
			p.write(words, scene.Pt(a.x(l.valid.until)+6, y), p.small(), 0)
		}
	default:
		p.bar(a, l.valid, y, p.Inks[customer], "for ever: no date is checked")
	}
}

func (p *painter) rememberedBar(l lifetime, a axis, kept *row) {
	y := p.barsTop() + rememberedY
	if len(l.remembered) == 0 && len(l.gaps) == 0 {
		words := "Not until it runs."
		if !l.remembers {
			words = "Never: the guard keeps no memory."
		}
		p.write(words, scene.Pt(a.left+4, y), p.small(), 0)
	}
	if l.distrusted.length() > 0 {
		p.bar(a, l.distrusted, y, p.Ink(held), "forgotten, so it is refused")
	}
	for i, s := range l.remembered {
		words := "for " + inWords(s.length())
		switch {
		case l.restarted && i == len(l.remembered)-1:
			words = "until the restart"
		case kept.Server != "":
			words += ", by " + kept.Server
		case !kept.Request.Covered.Has(security.PartNonce):
			words += ", by a nonce that is not sealed"
		}
		p.bar(a, s, y, p.Faint, words)
	}
}

// bar draws a span with words in it, and reports whether they fit. One that goes on past the axis ends in a point.
func (p *painter) bar(a axis, s span, y float64, colour color.RGBA, words string) (fit bool) {
	box := scene.Between(scene.Pt(a.x(s.from), y-barHeight/2.0), scene.Pt(a.x(s.until), y+barHeight/2.0))
	box.Max.X = max(box.Max.X, box.Min.X+3)
	p.Fill(scene.Box{Rect: box, Radius: 4}, colour)
	if s.until.Sub(a.zero) > a.length {
		base := box.Max.X - 4
		p.Fill(scene.Polygon{{X: base, Y: box.Min.Y}, {X: base + 16, Y: y}, {X: base, Y: box.Max.Y}}, colour)
	}
	text := p.bold(bodySize, p.Background)
	if p.Width(words, text.Font)+16 > box.Max.X-box.Min.X {
		return false
	}
	p.write(words, scene.Pt(box.Min.X+8, y), text, 0)
	return true
}

// nameGap writes in the last gap, or over it if it is too narrow, and reports whether it did that.
func (p *painter) nameGap(l lifetime, a axis) (over bool) {
	if len(l.gaps) == 0 {
		return false
	}
	words, text := "still valid, no longer remembered", p.bold(bodySize, p.Ink(attacker)).centred()
	briefly := "still valid, but forgotten"
	if len(l.remembered) == 0 {
		words, briefly = "valid, and never remembered", "never remembered"
	}
	gap := l.gaps[len(l.gaps)-1]
	left, right := a.x(gap.from), a.x(gap.until)
	at := scene.Pt((left+right)/2, p.barsTop()+rememberedY)
	fits := func(words string) bool { return p.Width(words, text.Font)+8 <= right-left }
	switch {
	case fits(words):
	case fits(briefly):
		words = briefly
	default:
		if l.expires {
			words = "for " + inWords(gap.length()) + ": " + words
		}
		at = scene.Pt(min(at.X, p.area.Max.X-margin-p.Width(words, text.Font)/2), p.barsTop()+gapY)
		p.write(words, at, text, 0)
		return true
	}
	p.label(words, at, text, p.gapColour())
	return false
}

func (p *painter) axis(a axis) {
	y, pen := p.barsTop()+axisY, scene.Pen{Colour: p.Faint, Width: 1}
	p.Line(scene.Pt(a.left, y), scene.Pt(a.right, y), pen)
	for t := time.Duration(0); t <= a.length; t += a.step {
		x := a.x(a.zero.Add(t))
		p.Line(scene.Pt(x, y), scene.Pt(x, y+4), pen)
		p.write(a.tick(t), scene.Pt(x, y+13), p.small().centred(), 0)
	}
}
