package stage

import (
	"hash/maphash"
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

// Film plays the machine over a line for each class. At the end, a class's note takes the place of its rate.
func (r *Recording) Film(notes map[int]string) film.Film {
	seed := maphash.MakeSeed()
	frame := func(at time.Duration, look film.Look) film.Frame {
		s := r.shotAt(at)
		machine, board := r.divide(look.Room, len(s.groups))
		text := 16.0
		if len(s.groups) > 2 {
			text = 14
		}
		l := newLayout(&s.machine, machine, len(s.groups), text)
		scores := scoreboard{recording: r, shot: s, area: board}
		if at >= r.length() {
			scores.notes = notes
		}
		draw := func(c *scene.Canvas) {
			p := r.painter(c, s, l, look)
			fixed := p.fixtures()
			c.Backdrop(backdropKey(seed, look, fixed), func() { p.backdrop(fixed, false) })
			p.machine()
			scores.paint(p)
		}
		spots := append(scores.spots(), l.queueSpots()...)
		return film.Frame{
			Scene: scene.Scene{Size: look.Room, Background: look.Palette.Background, Draw: draw},
			Clock: r.clock(s), Spots: append(spots, l.binSpots(s.machine.state.Clients.Retries > 0)...),
		}
	}
	return film.Film{Length: r.length(), Marks: r.marks, When: r.when, Frame: frame}
}

// divide shares a room between the machine and the lines of so many classes.
func (r *Recording) divide(room scene.Point, classes int) (machine, board scene.Rect) {
	const mostHeight = 560
	height := min(room.Y, mostHeight)
	share := 0.28
	if classes > 2 || r.traffic != nil {
		share = 0.33
	}
	machine = scene.Rt(0, (room.Y-height)/2, room.X, (1-share)*height)
	return machine, scene.Rt(margin, machine.Max.Y+2, room.X-2*margin, share*height-6)
}

func (r *Recording) painter(c *scene.Canvas, s *shot, l layout, look film.Look) *painter {
	return &painter{
		Canvas: c, Palette: look.Palette, layout: l, picture: &Picture{Key: r.key, Reach: s.reach},
		m: &s.machine, groups: s.groups, lights: newLights(look, s.groups), givens: &r.givens,
	}
}

// backdropKey changes with anything that the unmoving parts of some machines depend on.
func backdropKey(seed maphash.Seed, look film.Look, machines ...fixtures) uint64 {
	var key maphash.Hash
	key.SetSeed(seed)
	maphash.WriteComparable(&key, look.Palette)
	for _, name := range look.Focus {
		maphash.WriteComparable(&key, name)
	}
	for _, f := range machines {
		maphash.WriteComparable(&key, f)
	}
	return key.Sum64()
}
