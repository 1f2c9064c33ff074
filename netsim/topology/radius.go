package topology

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
)

// WithinRadius yields once each pair of points that are at most radius apart,
// by their places in points and the lesser first. It refuses more than
// [MaxLinks] pairs without storing any.
func WithinRadius(points []Point, radius float64) (iter.Seq2[int32, int32], error) {
	if !(radius > 0) || math.IsInf(radius, 0) {
		return nil, fmt.Errorf("the radius is %v, and must be a number above 0", radius)
	}
	pairs, count := newGrid(points, radius).pairs, 0
	for range pairs {
		if count++; count > MaxLinks {
			return nil, fmt.Errorf("at a radius of %v, %w", radius, ErrTooManyLinks)
		}
	}
	return pairs, nil
}

// WithRadius returns a copy of g that also links every two placed nodes that
// are at most radius apart.
func (g *Graph) WithRadius(radius float64) (*Graph, error) {
	var placed []int32
	var points []Point
	for i, n := range g.nodes {
		if n.Placed {
			placed, points = append(placed, int32(i)), append(points, n.Pos)
		}
	}
	pairs, err := WithinRadius(points, radius)
	if err != nil {
		return nil, err
	}
	if len(placed) == 0 && g.Len() > 0 {
		return nil, errors.New("a radius links nodes by their positions, and no node has one")
	}
	links := make([]link, 0, g.Links())
	for a, b := range g.AllLinks() {
		links = append(links, link{a, b})
	}
	for a, b := range pairs {
		if g.Linked(placed[a], placed[b]) {
			continue
		}
		if len(links) == MaxLinks {
			return nil, ErrTooManyLinks
		}
		links = append(doubled(links), link{placed[a], placed[b]})
	}
	linked := *g
	linked.adjacency = newAdjacency(g.Len(), links)
	return &linked, nil
}

// grid sorts points into square cells as wide as the radius, so that a point is
// compared only with those in its own cell and the cells around it.
type grid struct {
	points []Point
	reach  float64
	cells  []cell // in the order of their first points
	within map[cell][]int32
}

// cell counts in floats, since a tiny radius would overflow an integer.
type cell struct{ column, row float64 }

// slack lets points that are exactly a radius apart in decimal, such as 0.1 and
// 0.4 at 0.3, stay so in binary.
const slack = 1 + 1e-9

func newGrid(points []Point, radius float64) *grid {
	g := &grid{points: points, reach: radius * slack, within: make(map[cell][]int32)}
	width := max(g.reach*slack, 1e-100)
	for i, p := range points {
		c := cell{math.Floor(p.X / width), math.Floor(p.Y / width)}
		if g.within[c] == nil {
			g.cells = append(g.cells, c)
		}
		g.within[c] = append(g.within[c], int32(i))
	}
	return g
}

func (g *grid) pairs(yield func(a, b int32) bool) {
	var near []int32
	for _, c := range g.cells {
		near = near[:0]
		// Half of the cells around: the other half has this one in its own half.
		around := []cell{c, {c.column, c.row + 1}, {c.column + 1, c.row - 1}, {c.column + 1, c.row}, {c.column + 1, c.row + 1}}
		for k, other := range around {
			if !slices.Contains(around[:k], other) { // far enough out, adding 1 changes nothing
				near = append(near, g.within[other]...)
			}
		}
		for k, a := range g.within[c] {
			for _, b := range near[k+1:] {
				dx, dy := g.points[a].X-g.points[b].X, g.points[a].Y-g.points[b].Y
				if dx*dx+dy*dy <= g.reach*g.reach && !yield(min(a, b), max(a, b)) {
					return
				}
			}
		}
	}
}
