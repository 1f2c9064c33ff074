package topology

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
)

// WithinRadius yields once each pair of points that are at most radius apart,
// by their places in points and the lesser first. It refuses more than
// [MaxLinks] pairs without storing any.
func WithinRadius(points []Point, radius Length) (iter.Seq2[int32, int32], error) {
	if !(radius.Value > 0) || math.IsInf(radius.Value, 0) {
		return nil, fmt.Errorf("the radius is %v, and must be a number above 0", radius)
	}
	var pairs iter.Seq2[int32, int32]
	if radius.Metres {
		pairs = pairsOnGlobe(points, radius)
	} else {
		pairs = newStrips(points, radius.Value).pairs
	}
	count := 0
	for range pairs {
		if count++; count > MaxLinks {
			return nil, fmt.Errorf("at a radius of %v, %w", radius, ErrTooManyLinks)
		}
	}
	return pairs, nil
}

// WithRadius returns a copy of g that also links every two placed nodes that
// are at most radius apart.
func (g *Graph) WithRadius(radius Length) (*Graph, error) {
	var placed []int32
	var points []Point
	for i := range int32(g.Len()) {
		n := g.Node(i)
		if n.Placed {
			placed, points = append(placed, i), append(points, n.Pos)
		}
	}
	if len(placed) == 0 && g.Len() > 0 {
		return nil, errors.New("a radius links nodes by their positions, and no node has one")
	}
	if err := g.surface.Check(radius); err != nil {
		return nil, err
	}
	pairs, err := WithinRadius(points, radius)
	if err != nil {
		return nil, err
	}
	linked, err := g.WithLinks(func(yield func(a, b int32) bool) {
		pairs(func(a, b int32) bool { return yield(placed[a], placed[b]) })
	})
	if err != nil {
		return nil, err
	}
	linked.radius = radius
	return linked, nil
}

// Radius returns that by which [Graph.WithRadius] linked g, or the zero Length.
func (g *Graph) Radius() Length { return g.radius }

// pairsOnGlobe looks at the globe from far above the first point. That view lengthens no distance,
// so strips of it hold every pair, also across the date line and the poles.
func pairsOnGlobe(points []Point, radius Length) iter.Seq2[int32, int32] {
	seen := make([]Point, len(points))
	for i, p := range points {
		sinEast, cosEast := math.Sincos((p.X - points[0].X) * radiansPerDegree)
		sin, cos := math.Sincos(p.Y * radiansPerDegree)
		sinFirst, cosFirst := math.Sincos(points[0].Y * radiansPerDegree)
		seen[i] = Point{X: EarthRadius * cos * sinEast, Y: EarthRadius * (cosFirst*sin - sinFirst*cos*cosEast)}
	}
	const rounding = 1e-6 // metres
	near := newStrips(seen, radius.Value+rounding)
	return func(yield func(a, b int32) bool) {
		near.pairs(func(a, b int32) bool { return !radius.Reaches(points[a], points[b]) || yield(a, b) })
	}
}

// strips holds points in upright strips as wide as the radius, each sorted from
// the top. A point is then compared only with a few of its own strip and the next.
type strips struct {
	reach float64
	spots []spot // strip after strip
}

type spot struct {
	strip float64 // a tiny radius would overflow an integer
	Point
	place int32
}

// slack lets points that are exactly a radius apart in decimal, such as 0.1 and
// 0.4 at 0.3, stay so in binary.
const slack = 1 + 1e-9

func newStrips(points []Point, radius float64) strips {
	s := strips{reach: radius * slack, spots: make([]spot, len(points))}
	width := max(s.reach*slack, 1e-100)
	for i, p := range points {
		s.spots[i] = spot{math.Floor(p.X / width), p, int32(i)}
	}
	slices.SortFunc(s.spots, func(a, b spot) int {
		if a.strip != b.strip {
			return cmp.Compare(a.strip, b.strip)
		}
		return cmp.Compare(a.Y, b.Y)
	})
	return s
}

func (s strips) pairs(yield func(a, b int32) bool) {
	// meet yields the pairs of a with those of others, down to where they are out of reach.
	meet := func(a spot, others []spot) bool {
		for _, b := range others {
			dx, dy := b.X-a.X, b.Y-a.Y
			if dy > s.reach {
				break
			}
			if dx*dx+dy*dy <= s.reach*s.reach && !yield(min(a.place, b.place), max(a.place, b.place)) {
				return false
			}
		}
		return true
	}
	for own, rest := cutStrip(s.spots); len(own) > 0; own, rest = cutStrip(rest) {
		next, _ := cutStrip(rest)
		for k, a := range own {
			for len(next) > 0 && a.Y-next[0].Y > s.reach {
				next = next[1:]
			}
			if !meet(a, own[k+1:]) || !meet(a, next) {
				return
			}
		}
	}
}

func cutStrip(spots []spot) (first, rest []spot) {
	end := 0
	for end < len(spots) && spots[end].strip == spots[0].strip {
		end++
	}
	return spots[:end], spots[end:]
}
