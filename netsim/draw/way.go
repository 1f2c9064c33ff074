package draw

import (
	"math"
	"slices"

	"github.com/trustbench/trustbench/internal/scene"
)

// The size of a scene up to which its links go around nodes. In a larger one, too many would have to.
const mostNodesToAvoid, mostLinksToBow = 100, 1000

// BowLinks bows those links of a small scene that would run through a node, and so seem to end at it.
// It needs the scene's Spacing.
func (s *Scene) BowLinks() {
	if len(s.Nodes) > mostNodesToAvoid || len(s.Links) > mostLinksToBow {
		return
	}
	near := 0.15 * s.Spacing
	for i := range s.Links {
		l := &s.Links[i]
		a, b := s.Nodes[l.From].At, s.Nodes[l.To].At
		l.Bowed = slices.ContainsFunc(s.Nodes, func(n Node) bool {
			return n.At.DistanceTo(a, b) < near && min(n.At.Sub(a).Length(), n.At.Sub(b).Length()) > 2*near
		})
	}
}

// way is the course of a link on the screen: a straight line, or a shallow curve that sags downwards.
type way struct{ from, to, sag Point }

func newWay(from, to Point, bowed bool) way {
	const depth, deepest = 0.2, 45
	w, along := way{from: from, to: to}, to.Sub(from)
	if bowed && along != (Point{}) {
		if along.X < 0 || along.X == 0 && along.Y < 0 { // the way back is the same
			along = along.Mul(-1)
		}
		w.sag = scene.Pt(-along.Y, along.X).Mul(min(depth, deepest/along.Length()))
	}
	return w
}

// at returns the point that is a share of the way along.
func (w way) at(share float64) Point {
	return w.from.Toward(w.to, share).Add(w.sag.Mul(4 * share * (1 - share)))
}

// upTo returns the way from its start to a share of it.
func (w way) upTo(share float64) scene.Polyline {
	const segments = 16
	if w.sag == (Point{}) {
		return scene.Polyline{w.from, w.at(share)}
	}
	line := make(scene.Polyline, segments+1)
	for i := range line {
		line[i] = w.at(share * float64(i) / segments)
	}
	return line
}

func (w way) distanceTo(p Point) float64 {
	line, nearest := w.upTo(1), math.Inf(1)
	for i := range line[1:] {
		nearest = min(nearest, p.DistanceTo(line[i], line[i+1]))
	}
	return nearest
}

// findBows lists the bowed links, for what travels along them.
func (f *frame) findBows() {
	f.bows = f.bows[:0]
	if len(f.graph.Links) > mostLinksToBow {
		return
	}
	for _, l := range f.graph.Links {
		if l.Bowed {
			f.bows = append(f.bows, [2]int32{l.From, l.To}, [2]int32{l.To, l.From})
		}
	}
}

func (f *frame) bowed(from, to int32) bool { return slices.Contains(f.bows, [2]int32{from, to}) }

// along returns the point that is a share of the way along the link that a dot travels.
func (f *frame) along(d Dot, share float64) Point {
	return newWay(f.at[d.From], f.at[d.To], f.bowed(d.From, d.To)).at(share)
}
