package stage

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// MostColours is how many classes get a colour and a shape of their own. The rest share those of "other".
const MostColours = 4

// A Key lists the classes that have a colour and a shape of their own, in the order of the colours.
// It only grows, so a class keeps them for a whole run.
type Key []int

// KeyOf returns the key of a load whose classes arrive at these rates.
func KeyOf(load sim.Load, rates []float64) Key {
	key := slices.DeleteFunc(load.Weights.Ranked(load.Classes), func(class int) bool { return rates[class] == 0 })
	return key[:min(len(key), MostColours)]
}

// With returns the key with the classes that have had a request, the highest level first, as far as there is room.
func (k Key) With(s State) Key {
	if len(k) == MostColours {
		return k
	}
	var fresh []int
	for class, c := range s.Classes {
		if c.Arrived > 0 && !slices.Contains(k, class) {
			fresh = append(fresh, class)
		}
	}
	level := func(class int) float64 { return s.Settings.Weights.Level(s.Classes[class].Class) }
	slices.SortStableFunc(fresh, func(a, b int) int { return cmp.Compare(level(b), level(a)) })
	return append(slices.Clip(k), fresh[:min(len(fresh), MostColours-len(k))]...)
}

// Colour returns the colour of a class.
func (k Key) Colour(class int) scene.Colour { return k.look(class).colour() }

// Colour returns the colour of the class at a place in a key, so that a chart can agree with the stage.
func Colour(place int) scene.Colour { return min(look(place), other).colour() }

// A look is a colour with its shape.
type look int

const other look = MostColours

func (k Key) look(class int) look {
	if i := slices.Index(k, class); i >= 0 {
		return look(i)
	}
	return other
}

func (l look) colour() scene.Colour {
	return [...]scene.Colour{scene.Blue, scene.Orange, scene.Green, scene.Pink, other: scene.Neutral}[l]
}

// A group is the classes of one look.
type group struct {
	look
	Class
}

// groups sums up the classes by look. "other" comes last, once it has had a request.
func (k Key) groups(s State) []group {
	groups := make([]group, len(k), len(k)+1)
	rest := group{look: other}
	rest.Name = "other"
	for class, c := range s.Classes {
		if l := k.look(class); l != other {
			groups[l] = group{l, c}
		} else {
			rest.Counts, rest.Calls = rest.Plus(c.Counts), rest.Calls.Plus(c.Calls)
		}
	}
	if rest.Arrived > 0 {
		groups = append(groups, rest)
	}
	return groups
}

// A figure is the shape of a request. It is hollow once its client has gone.
type figure struct {
	look   look
	hollow bool
}

// Draw implements [scene.Symbol].
func (f figure) Draw(c *scene.Canvas, at scene.Point, radius float64, colour color.RGBA) {
	if !f.hollow {
		c.Fill(f.shape(at, radius), colour)
		return
	}
	width := max(radius/4, 1)
	c.Stroke(f.shape(at, radius-width/2), scene.Pen{Colour: colour, Width: width})
}

func (f figure) shape(at scene.Point, r float64) scene.Shape {
	corner := func(x, y float64) scene.Point { return at.Add(scene.Pt(x, y).Mul(r)) }
	switch f.look {
	case 0:
		return scene.Circle{Centre: at, Radius: r}
	case 1:
		return scene.Box{Rect: scene.Between(corner(-0.86, -0.86), corner(0.86, 0.86)), Radius: r / 5}
	case 2:
		return scene.Polygon{corner(0, -1.05), corner(1.1, 0.9), corner(-1.1, 0.9)}
	case 3:
		return scene.Polygon{corner(0, -1.15), corner(1.15, 0), corner(0, 1.15), corner(-1.15, 0)}
	}
	return scene.Box{Rect: scene.Between(corner(-1, -0.55), corner(1, 0.55)), Radius: r}
}
