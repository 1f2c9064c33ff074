package stage

import (
	"image/color"
	"strconv"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security"
)

// The heights of the foot's parts, from its top.
const (
	barHeight     = 19
	gapY          = 12
	validY        = 37
	rememberedY   = 62
	axisY         = 80
	barLabelWidth = 124
)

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
	longest := max(d.rows[end-1].At.Sub(l.sent), time.Second)
	if l.expires {
		longest = max(longest, l.valid.until.Sub(l.sent))
	}
	for _, s := range l.remembered { // a far longer memory would leave the rest too small to see
		if length := s.until.Sub(l.sent); !l.expires || length < dwarfs*longest {
			longest = max(longest, length)
		}
	}
	if longest += longest / 50; !l.expires {
		longest = max(longest+longest/3, time.Minute)
	}
	a := axis{zero: l.sent}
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

// bars draws when the request of a row is valid and when it is remembered, with a mark for each copy so far.
func (p *painter) bars(current int, arrived bool) {
	kept := p.rows[current].kept
	if kept < 0 {
		return
	}
	before := current
	if arrived {
		before++
	}
	l, a := p.lifetime(kept, before), p.axisFor(kept)
	a.left, a.right = p.area.Min.X+60+barLabelWidth, p.lanes[bankLane]+30
	if len(p.rows[kept].picks) > 0 {
		a.left = p.area.Min.X + margin + mergeWidth + 12 + barLabelWidth
	}
	for _, gap := range l.gaps {
		const top = validY - barHeight + 3
		band := scene.Rt(a.x(gap.from), p.bottom+top, max(a.x(gap.until)-a.x(gap.from), 2), axisY-2-top)
		p.Fill(scene.Box{Rect: band}, scene.Mix(p.Background, p.Inks[attacker], 0.25))
	}
	names := style{Font: scene.Font{Size: bodySize}, Colour: p.Text}.aligned(scene.Right)
	p.write("It is valid", scene.Pt(a.left-10, p.bottom+validY), names, 0)
	p.write("It is remembered", scene.Pt(a.left-10, p.bottom+rememberedY), names, 0)
	p.validBar(l, a)
	p.rememberedBar(l, a, &p.rows[kept])
	crowded := p.nameGap(l, a)
	p.axis(a)
	for i := kept; i <= current; i++ {
		if r := &p.rows[i]; r.hostile() {
			tip := scene.Pt(a.x(r.At), p.bottom+validY-barHeight/2+2)
			p.Fill(scene.Polygon{tip, tip.Add(scene.Pt(-6, -11)), tip.Add(scene.Pt(6, -11))}, p.Ink(attacker))
			if i == current && !crowded {
				p.write("the attack", scene.Pt(tip.X, p.bottom+gapY-2), p.bold(smallSize, p.Ink(attacker)).centred(), 0)
			}
		}
	}
}

func (p *painter) validBar(l lifetime, a axis) {
	switch y := p.bottom + validY; {
	case l.valid.until.IsZero():
		p.write("Its seal never reached the guard.", scene.Pt(a.left+4, y), p.small(), 0)
	case l.valid.length() <= 0:
		p.write("Its date had run out before it was sent.", scene.Pt(a.left+4, y), p.small(), 0)
	case l.expires:
		if words := "for " + inWords(l.valid.length()); !p.bar(a, l.valid, y, p.Inks[customer], words) {
			p.write(words, scene.Pt(a.x(l.valid.until)+6, y), p.small(), 0)
		}
	default:
		p.bar(a, l.valid, y, p.Inks[customer], "for ever: no date is checked")
	}
}

func (p *painter) rememberedBar(l lifetime, a axis, kept *row) {
	y := p.bottom + rememberedY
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
	text := p.bold(smallSize, p.Background)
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
	words, text := "still valid, no longer remembered", p.bold(smallSize+0.5, p.Ink(attacker)).centred()
	briefly := "still valid, but forgotten"
	if len(l.remembered) == 0 {
		words, briefly = "valid, and never remembered", "never remembered"
	}
	gap := l.gaps[len(l.gaps)-1]
	left, right := a.x(gap.from), a.x(gap.until)
	at := scene.Pt((left+right)/2, p.bottom+rememberedY)
	fits := func(words string) bool { return p.Width(words, text.Font)+8 <= right-left }
	switch {
	case fits(words):
	case fits(briefly):
		words = briefly
	default:
		over = true
		if l.expires {
			words = "for " + inWords(gap.length()) + ": " + words
		}
		at = scene.Pt(min(at.X, p.area.Max.X-margin-p.Width(words, text.Font)/2), p.bottom+gapY-1)
	}
	p.write(words, at, text, 0)
	return over
}

func (p *painter) axis(a axis) {
	y, pen := p.bottom+axisY, scene.Pen{Colour: p.Faint, Width: 1}
	p.Line(scene.Pt(a.left, y), scene.Pt(a.right, y), pen)
	for t := time.Duration(0); t <= a.length; t += a.step {
		x := a.x(a.zero.Add(t))
		p.Line(scene.Pt(x, y), scene.Pt(x, y+4), pen)
		p.write(a.tick(t), scene.Pt(x, y+14), p.small().centred(), 0)
	}
}
