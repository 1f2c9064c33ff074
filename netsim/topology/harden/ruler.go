package harden

import (
	"math"

	"github.com/trustbench/trustbench/netsim/topology"
)

// ruler measures links, and knows the longest that is allowed.
type ruler struct {
	surface topology.Surface
	longest topology.Length
	at      []topology.Point // by node, real or guessed; nil if no node has a position
	vectors []vector         // the same positions in space
}

// vector is a position in space, where the nearer of two nodes is also the nearer along the surface.
type vector [3]float64

func newRuler(g *topology.Graph, longest topology.Length) *ruler {
	r := &ruler{surface: g.Surface(), longest: longest}
	if g.Placed() == 0 {
		return r
	}
	r.at, r.vectors = make([]topology.Point, g.Len()), make([]vector, g.Len())
	known, placed := make([]bool, g.Len()), make([]int32, 0, g.Len())
	for i := range int32(g.Len()) {
		if n := g.Node(i); n.Placed {
			r.put(i, n.Pos)
			known[i], placed = true, append(placed, i)
		}
	}
	if len(placed) < g.Len() {
		r.guess(g, placed, known)
	}
	return r
}

// guess puts each node without a position at the mean of its neighbours, working outwards from those with one.
// A part in which no node has one goes to the mean of all.
func (r *ruler) guess(g *topology.Graph, placed []int32, known []bool) {
	reached := append([]bool(nil), known...)
	for layer := placed; len(layer) > 0; {
		var next []int32
		for _, i := range layer {
			known[i] = true
			for _, j := range g.Neighbours(i) {
				if !reached[j] {
					reached[j], next = true, append(next, j)
				}
			}
		}
		for _, i := range next {
			r.put(i, r.mean(g.Neighbours(i), known))
		}
		layer = next
	}
	middle := r.mean(placed, known)
	for i := range int32(g.Len()) {
		if !known[i] {
			r.put(i, middle)
		}
	}
}

const radiansPerDegree = math.Pi / 180

func (r *ruler) put(node int32, p topology.Point) {
	r.at[node], r.vectors[node] = p, vector{p.X, p.Y}
	if r.surface == topology.Globe {
		const radius = topology.EarthRadius
		sinX, cosX := math.Sincos(p.X * radiansPerDegree)
		sinY, cosY := math.Sincos(p.Y * radiansPerDegree)
		r.vectors[node] = vector{radius * cosY * cosX, radius * cosY * sinX, radius * sinY}
	}
}

// mean returns the middle of those nodes that are known. It is taken in space, so the date line does no harm.
func (r *ruler) mean(nodes []int32, known []bool) topology.Point {
	var x, y, z, count float64
	for _, i := range nodes {
		if v := r.vectors[i]; known[i] {
			x, y, z, count = x+v[0], y+v[1], z+v[2], count+1
		}
	}
	if r.surface == topology.Globe {
		around, up := math.Atan2(y, x), math.Atan2(z, math.Hypot(x, y))
		return topology.Point{X: around / radiansPerDegree, Y: up / radiansPerDegree}
	}
	return topology.Point{X: x / count, Y: y / count}
}

// measures reports whether links have lengths.
func (r *ruler) measures() bool { return r.at != nil }

func (r *ruler) limited() bool { return r.longest.Value > 0 }

// pair returns the link between two nodes, and whether it is short enough.
func (r *ruler) pair(a, b int32) (link pair, allowed bool) {
	if !r.measures() {
		return pair{a: a, b: b}, true
	}
	return pair{a, b, r.surface.Distance(r.at[a], r.at[b])}, !r.limited() || r.longest.Reaches(r.at[a], r.at[b])
}

// appendPair appends the link between two nodes if it is short enough.
func (r *ruler) appendPair(pairs []pair, a, b int32) []pair {
	if link, allowed := r.pair(a, b); allowed {
		return append(pairs, link)
	}
	return pairs
}

// shorter returns the link between a and b if it is allowed and shorter than the given one, and otherwise that one.
func (r *ruler) shorter(than pair, a, b int32) pair {
	if link, allowed := r.pair(a, b); allowed && link.length < than.length {
		return link
	}
	return than
}

// reach is a distance in space that no link that is allowed exceeds.
func (r *ruler) reach() float64 {
	const margin = 1.001
	switch {
	case !r.limited():
		return math.Inf(1)
	case r.surface == topology.Globe && !r.longest.Metres:
		return margin * r.longest.Value * topology.MetresPerDegree
	}
	return margin * r.longest.Value
}
