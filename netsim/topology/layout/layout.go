// Package layout gives positions to the nodes of a network.
//
// Start at [Complete], which sketches the nodes that have none, or at [Arrange], which draws everything afresh.
//
// Each component is sketched by pivot MDS (Brandes and Pich), refined by sparse stress majorization (Ortmann,
// Klimenta and Brandes), and packed beside the others. The work is linear in the size of the network, and the same
// network always gets the same drawing.
package layout

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/netsim/topology"
)

// spacing is the length that [Arrange] aims to give a link.
const spacing = 80

// Arrange returns g with a new position for every node.
func Arrange(ctx context.Context, g *topology.Graph) (*topology.Graph, error) {
	positions, err := place(ctx, g, make([]bool, g.Len()))
	if err != nil {
		return nil, err
	}
	return g.WithPositions(positions), nil
}

// Complete returns g ready to be drawn. Nodes that have a place keep it, and the
// others are sketched beside their neighbours, at the scale of the drawing.
func Complete(ctx context.Context, g *topology.Graph) (*topology.Graph, error) {
	pinned := make([]bool, g.Len())
	for i := range pinned {
		n := g.Node(int32(i))
		pinned[i] = n.Placed || n.Sketched
	}
	if !slices.Contains(pinned, false) {
		return g, nil
	}
	positions, err := place(ctx, g, pinned)
	if err != nil {
		return nil, err
	}
	return g.WithSketch(positions), nil
}

func place(ctx context.Context, g *topology.Graph, pinned []bool) ([]topology.Point, error) {
	unit, effort := float64(spacing), effortFor(g)
	if slices.Contains(pinned, true) {
		unit = linkLength(g, pinned)
	}
	random := rand.New(rand.NewPCG(1, 1))
	var anchored, loose []*drawing
	for part := range g.Parts() {
		d := newDrawing(part, random)
		for i, node := range part.Nodes {
			if pinned[node] {
				d.pin(i, r2.Scale(1/unit, r2.Vec(g.Node(node).Pos)))
			}
		}
		if err := d.draw(ctx, effort); err != nil {
			return nil, err
		}
		if d.pins > 0 {
			anchored = append(anchored, d)
		} else {
			loose = append(loose, d)
		}
	}
	pack(loose, below(anchored))

	positions := make([]topology.Point, g.Len())
	for _, d := range slices.Concat(anchored, loose) {
		for i, node := range d.part.Nodes {
			positions[node] = topology.Point(r2.Scale(unit, d.at[i]))
			if pinned[node] {
				positions[node] = g.Node(node).Pos // exactly, not scaled there and back
			}
		}
	}
	return positions, nil
}

// linkLength returns the median length of the links between pinned nodes, which
// may be in degrees, metres or pixels.
func linkLength(g *topology.Graph, pinned []bool) float64 {
	const shortest = 1e-12 // below it, nodes share a position and say nothing of scale
	var lengths []float64
	for a, b := range g.AllLinks() {
		if pinned[a] && pinned[b] {
			if length := r2.Norm(r2.Sub(r2.Vec(g.Node(a).Pos), r2.Vec(g.Node(b).Pos))); length > shortest {
				lengths = append(lengths, length)
			}
		}
	}
	if len(lengths) == 0 && g.Surface() == topology.Globe {
		return spreadOf(g, pinned)
	}
	if len(lengths) == 0 {
		return spacing
	}
	slices.Sort(lengths)
	return lengths[len(lengths)/2]
}

// spreadOf returns about how many degrees lie between pinned nodes, where no link says so.
func spreadOf(g *topology.Graph, pinned []bool) float64 {
	const street = 0.001
	var places []scene.Point
	for i, is := range pinned {
		if is {
			places = append(places, scene.Point(g.Node(int32(i)).Pos))
		}
	}
	bulk := scene.Bulk(places)
	return max(street, bulk.Max.Sub(bulk.Min).Length()/math.Sqrt(float64(2*g.Len())))
}

// effort is how much work each node gets: the larger the network, the less.
type effort struct{ pivots, sweeps int }

func effortFor(g *topology.Graph) effort {
	pivots := min(max(1_000_000/(g.Len()+1), sketchPivots), 200)
	terms := g.Len()*pivots + 2*g.Links() + 1
	return effort{pivots: pivots, sweeps: min(max(30_000_000/terms, 15), 300)}
}

// direction returns a random vector of length 1.
func direction(random *rand.Rand) r2.Vec {
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	return r2.Vec{X: cos, Y: sin}
}
