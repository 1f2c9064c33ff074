package stage

import (
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

// A film is laid out in this room, and then enlarged to the one that it is given: by 1.3 at least.
const (
	filmWidth, filmHeight = 738, 254
	filmMargin            = 10
	verdictSize           = 26
)

// A shot is a painter at one second of a film.
type shot struct {
	painter
	now  float64
	look film.Look
}

// A script is a film whose times are in seconds.
type script struct {
	length float64
	marks  []film.Mark
	spots  func(now float64) []film.Spot
	draw   func(shot)
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

func mark(name string, second float64) film.Mark { return film.Mark{Name: name, At: seconds(second)} }

func spot(path string, box scene.Rect) film.Spot {
	return film.Spot{Name: path, Box: box, Colour: scene.Blue}
}

func fixed(spots ...film.Spot) func(float64) []film.Spot {
	return func(float64) []film.Spot { return spots }
}

func (s script) film() film.Film {
	return film.Film{Length: seconds(s.length), Marks: s.marks, Frame: func(at time.Duration, look film.Look) film.Frame {
		now := at.Seconds()
		drawn := Look{Palette: look.Palette}.scene(scene.Pt(filmWidth, filmHeight), func(p painter) {
			s.draw(shot{p, now, look})
		})
		fitted, place := drawn.Fit(look.Room)
		frame := film.Frame{Scene: fitted}
		for _, spot := range s.spots(now) {
			spot.Box = place(spot.Box)
			frame.Spots = append(frame.Spots, spot)
		}
		return frame
	}}
}

// eased returns how far a move has come that starts and ends gently, from 0 to 1.
func eased(now, from, length float64) float64 {
	t := scene.Clamp((now-from)/length, 0, 1)
	return t * t * (3 - 2*t)
}

// faded returns the shot with only a share of its inks' strength.
func (s shot) faded(strength float64) shot {
	if strength == 1 {
		return s
	}
	s.Text, s.Faint = scene.Mix(s.Background, s.Text, strength), scene.Mix(s.Background, s.Faint, strength)
	s.Link = scene.Mix(s.Background, s.Link, strength)
	for i, ink := range s.Inks {
		s.Inks[i] = scene.Mix(s.Background, ink, strength)
	}
	return s
}

// of returns the shot with which a file is drawn, which is dim if the focus is on others.
func (s shot) of(path string) shot {
	if s.look.Lit(path) {
		return s
	}
	return s.faded(0.55)
}

// from draws what fades in at a second, and nothing before it.
func (s shot) from(second float64, draw func(shot)) {
	if s.now > second {
		draw(s.faded(eased(s.now, second, 0.4)))
	}
}

// during draws what is under way for some seconds, and tells it how far it has come.
func (s shot) during(second, length float64, draw func(share float64)) {
	if s.now > second && s.now < second+length {
		draw(eased(s.now, second, length))
	}
}

// flyStrip carries a hash from one place to another.
func (s shot) flyStrip(second, length float64, hash []byte, from, to scene.Rect) {
	s.during(second, length, func(share float64) {
		place := toward(from, to, share)
		s.Frame(place.Grown(3), 4, s.Background, s.wire())
		s.strip(place, hash)
	})
}

func toward(a, b scene.Rect, share float64) scene.Rect {
	return scene.Rect{Min: a.Min.Toward(b.Min, share), Max: a.Max.Toward(b.Max, share)}
}

func (p painter) large(size float64, colour scene.Colour, align scene.Align) style {
	s := style{size: size, face: scene.Bold, colour: p.Ink(colour), align: align}
	if colour == scene.Neutral {
		s.colour = p.Text
	}
	return s
}

func centred(s style) style {
	s.align = scene.Centre
	return s
}

func rightAligned(s style) style {
	s.align = scene.Right
	return s
}

// slot draws the place of a card that is yet to come.
func (p painter) slot(r scene.Rect) {
	p.outline(r, card{unsigned: true})
	p.write("?", r.Middle(), style{size: verdictSize, face: scene.Bold, colour: p.Faint, align: scene.Centre},
		cardWidth)
}

// verdict draws a large disc and a word, with their middle at a point.
func (p painter) verdict(at scene.Point, s seal, size, width float64) {
	words, radius := p.large(size, s.colour, scene.Left), 0.55*size
	lead := 2.5 * radius
	left := at.X - min(lead+p.Width(s.words, words.font()), width)/2
	p.disc(scene.Pt(left+radius, at.Y), radius, s.colour)
	p.write(s.words, scene.Pt(left+lead, at.Y), words, width-lead)
}

// link draws as much of the arrow from one card to the next as has grown.
func (p painter) link(from, to scene.Rect, pen scene.Pen, share float64) {
	if a, b := scene.Pt(from.Max.X, from.Middle().Y), scene.Pt(to.Min.X, to.Middle().Y); share > 0.1 {
		p.Arrow(scene.Polyline{a, a.Toward(b, share)}, pen, 4+2*pen.Width)
	}
}
