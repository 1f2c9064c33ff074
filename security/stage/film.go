package stage

import (
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security/paper"
)

const shortestFilm, longestFilm = 4 * time.Second, 9 * time.Second

// frameOf returns a frame that fills its room.
func frameOf(look film.Look, paint func(*painter)) film.Frame {
	draw := func(c *scene.Canvas) {
		p := newPainter(c, look)
		p.area.Max = look.Room
		paint(p)
	}
	return film.Frame{Scene: scene.Scene{Size: look.Room, Background: look.Palette.Background, Draw: draw}}
}

// filming is the part of a diagram that a film shows.
type filming struct {
	scheme string
	top    int           // the first row in sight
	start  time.Duration // in the diagram's playing time
	pace   float64       // of the diagram's playing time to the film's
}

func (f *filming) timeOf(at time.Duration) time.Duration {
	return time.Duration(float64(at-f.start) / f.pace)
}

// Film plays the last request of a story and its copies, of which the first done events have
// already happened. There must be one that has not.
//
// Its spots are customer, eavesdropper, guard, Time, Proof, New, bank, valid, remembered and the
// story's scheme. Its marks are request, wait, restart and attack, and time, proof and new where
// the last request comes to each check. Its clock counts seconds from the customer's request.
func (s Story) Film(done int) film.Film {
	const usualPace = 0.6 // slower than the tab, for a class
	s.Seed = paper.Seed{} // whose letters are too small for one
	d := NewDiagram(s)
	s.Events = s.Events[:done]
	f := &filming{scheme: s.Scheme, top: max(d.rows[len(d.rows)-1].kept, 0)}
	f.start = max(NewDiagram(s).Length(), d.rows[f.top].start)
	if f.top > 0 && f.start == d.rows[f.top].start {
		f.start++ // or the row before, which is out of sight, would be the current one
	}
	left := float64(d.Length() - f.start)
	length := min(max(time.Duration(left/usualPace), shortestFilm), longestFilm)
	f.pace, d.filmed = left/float64(length), f
	frameAt := func(at time.Duration, look film.Look) film.Frame {
		at = f.start + time.Duration(film.Share(at, 0, length)*left)
		area := scene.Rect{Max: look.Room}
		frame := frameOf(look, func(p *painter) { d.paint(p.Canvas, look, area, at) })
		frame.Spots = d.spots(d.layout(area, len(d.rows)-1))
		if slices.ContainsFunc(d.rows[f.top:], func(r row) bool { return r.waited > 0 }) {
			frame.Clock = d.Elapsed(at)
		}
		return frame
	}
	return film.Film{Length: length, Marks: d.filmMarks(), When: d.when, Frame: frameAt}
}

func (d *Diagram) filmMarks() (marks []film.Mark) {
	add := func(name string, at time.Duration, kind film.Kind) {
		marks = append(marks, film.Mark{Name: name, At: max(d.filmed.timeOf(at), 0), Kind: kind})
	}
	for _, r := range d.rows[d.filmed.top:] {
		switch {
		case r.end <= d.filmed.start:
		case r.waited > 0:
			add("wait", r.start, film.Milestone)
		case r.Kind == Restart:
			add("restart", r.end, film.Fault)
		case r.hostile():
			add("attack", r.leaves, film.Attack)
		default:
			add("request", r.start, film.Milestone)
		}
	}
	last := &d.rows[len(d.rows)-1]
	for l := timeLane; l <= min(last.to, newLane) && last.travels() && !d.closed; l++ {
		add(strings.ToLower(l.spot()), last.reaches(l)-time.Millisecond, film.Milestone) // just before its verdict
	}
	return marks
}

// when returns the time of a film at which so many seconds have passed since the customer's request.
func (d *Diagram) when(seconds float64) time.Duration {
	sent := d.rows[d.filmed.top].At
	for _, r := range d.rows[d.filmed.top:] {
		if left := r.At.Sub(sent).Seconds() - seconds; r.waited > 0 && left >= 0 {
			return d.filmed.timeOf(r.end - time.Duration(min(left/r.waited.Seconds(), 1)*float64(pauseTime)))
		}
	}
	return d.filmed.timeOf(d.Length())
}

func (d *Diagram) spots(l layout) []film.Spot {
	guard := l.guard
	guard.Max.Y = l.head(timeLane).Max.Y + 3
	spots := []film.Spot{
		{Name: customerLane.spot(), Box: l.head(customerLane), Colour: customer},
		{Name: eavesdropperLane.spot(), Box: l.head(eavesdropperLane), Colour: attacker},
		{Name: guardSpot, Box: guard},
	}
	if d.closed {
		return spots
	}
	for of := timeLane; of <= bankLane; of++ {
		spots = append(spots, film.Spot{Name: of.spot(), Box: l.head(of)})
	}
	left, _ := l.barsAcross(&d.rows[d.filmed.top])
	label := func(y float64) scene.Rect {
		return scene.Rt(left-barLabelWidth, l.barsTop()+y-barHeight/2, barLabelWidth-6, barHeight)
	}
	return append(spots, film.Spot{Name: validSpot, Box: label(validY), Colour: customer},
		film.Spot{Name: rememberedSpot, Box: label(rememberedY)}, film.Spot{Name: d.filmed.scheme, Box: l.schemeBox()})
}

func (l *layout) schemeBox() scene.Rect { return scene.Rt(l.area.Min.X+6, l.barsTop()+12, 122, 62) }

// givens draws what is known before a film plays: its scheme, and what is to be sent after the current row.
func (p *painter) givens(current int) {
	for i := current + 1; i < len(p.rows); i++ {
		r := &p.rows[i]
		if y, inSight := p.lines[i]; inSight && r.travels() {
			p.sender(r).captions(r, y, float64(r.from))
		} else if inSight {
			p.pause(r, y, false)
		}
	}
	if p.closed {
		return
	}
	q, box := p.about(p.filmed.scheme, guardSpot), p.schemeBox()
	q.Fill(scene.Box{Rect: box, Radius: 8}, q.panel())
	lines := strings.SplitN(p.filmed.scheme, " ", 2)
	at := box.Middle().Sub(scene.Pt(0, 9.5*float64(len(lines))))
	q.write("Scheme", at, q.small().centred(), 0)
	for _, line := range lines {
		at.Y += 19
		q.write(line, at, q.bold(headSize, q.Text).centred(), box.Max.X-box.Min.X-6)
	}
}
