// Package film describes a mechanism at work as a picture for every moment, so that one
// description can be played, scrubbed and printed. It knows no window. Start at [Film].
package film

import (
	"image/color"
	"slices"
	"time"

	"github.com/trustbench/trustbench/internal/scene"
)

// The room, in units, that a film is made for. It may be given more, either way.
const (
	Width  = 960
	Height = 330
)

// Film is a scene that changes with time. At time 0 it shows what is set up, and nothing of
// how it ends. Its functions are called by one goroutine at a time, for moments in any order.
type Film struct {
	Length time.Duration // at the usual speed
	Marks  []Mark        // in the order of time
	Frame  func(at time.Duration, look Look) Frame
	// When returns the time at which the mechanism's own clock has a reading: a tick of an
	// election, or a second of a queue. It is nil if there is no such clock.
	When func(reading float64) time.Duration
}

// Look is how a frame is to be drawn.
type Look struct {
	Room    scene.Point // all of which the scene fills, and no more
	Palette scene.Palette
	Focus   []string // the names of the spots that stay lit; with none, all do
}

// Lit reports whether a spot is drawn at its full strength.
func (l Look) Lit(name string) bool { return len(l.Focus) == 0 || slices.Contains(l.Focus, name) }

// Dimmed returns the palette of what is not lit.
func (l Look) Dimmed() scene.Palette {
	p := l.Palette
	dim := func(c *color.RGBA, by float64) { *c = scene.Mix(*c, p.Background, by) }
	dim(&p.Text, 0.45)
	dim(&p.Faint, 0.3) // these two are pale already
	dim(&p.Link, 0.3)
	for i := range p.Inks {
		dim(&p.Inks[i], 0.5)
	}
	return p
}

// Frame is one moment of a film.
type Frame struct {
	Scene scene.Scene
	Clock string // such as "tick 51 of 124"
	Spots []Spot // a large picture may leave out those that are too small to point at
}

// Spot is where something with a name is drawn: a node, a file, a class or a party.
type Spot struct {
	Name   string
	Box    scene.Rect
	Colour scene.Colour
}

// Spot returns the spot of that name.
func (f Frame) Spot(name string) (Spot, bool) {
	i := slices.IndexFunc(f.Spots, func(s Spot) bool { return s.Name == name })
	if i < 0 {
		return Spot{}, false
	}
	return f.Spots[i], true
}

// Mark is a moment that is worth finding again.
type Mark struct {
	Name string // one word, such as "hand-over"
	At   time.Duration
	Kind Kind
}

// Kind says what happens at a [Mark].
type Kind uint8

// The kinds of mark.
const (
	Milestone Kind = iota // the mechanism takes a step
	Attack
	Fault // something is lost, by nobody's design
)

// Moment is the name of a mark, or else a reading of the mechanism's clock.
type Moment struct {
	Mark    string
	Reading float64
}

// Find returns the time of a moment, which for a name is that of its first mark.
func (f Film) Find(m Moment) (at time.Duration, found bool) {
	if m.Mark == "" && f.When != nil {
		return min(max(f.When(m.Reading), 0), f.Length), true
	}
	i := slices.IndexFunc(f.Marks, func(mark Mark) bool { return mark.Name == m.Mark })
	if i < 0 {
		return 0, false
	}
	return f.Marks[i].At, true
}

// Share returns how much of the stretch that begins at from has passed, from 0 to 1.
func Share(at, from, length time.Duration) float64 {
	return scene.Clamp(float64(at-from)/float64(length), 0, 1)
}
