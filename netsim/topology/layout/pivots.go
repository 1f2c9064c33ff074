package layout

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/trustbench/trustbench/netsim/topology"
)

// sketchPivots is how many pivots the first sketch uses.
const sketchPivots = 32

// pivots are a few well-spread nodes that stand in for all the distant ones.
type pivots struct {
	nodes []int32
	terms []term // a row per node of the component, a column per pivot
}

// term is how far a node should be from a pivot, and how much that matters.
type term struct{ hops, weight float32 }

func (p *pivots) termsOf(i int32) []term {
	return p.terms[int(i)*len(p.nodes):][:len(p.nodes)]
}

// choosePivots takes, each time, the node farthest from the pivots so far.
func choosePivots(ctx context.Context, part *topology.Part, count int) (pivots, error) {
	n := part.Len()
	count = min(count, n)
	p := pivots{nodes: make([]int32, count), terms: make([]term, n*count)}
	nearest := slices.Repeat([]int32{math.MaxInt32}, n) // hops to the nearest pivot
	region := make([]int, n)                            // which pivot that is
	hops, queue := make([]int32, n), make([]int32, 0, n)
	for k := range count {
		if err := ctx.Err(); err != nil {
			return pivots{}, err
		}
		p.nodes[k] = int32(slices.Index(nearest, slices.Max(nearest)))
		part.CountHops(p.nodes[k], hops, queue)
		for i, h := range hops {
			p.terms[i*count+k].hops = float32(h)
			if h < nearest[i] {
				nearest[i], region[i] = h, k
			}
		}
	}
	p.weigh(nearest, region)
	return p, nil
}

// weigh lets a pivot speak, to a node h hops away, for the nodes of its region
// within h/2 hops of it. Each counts 1/h², as in the full stress model.
func (p *pivots) weigh(nearest []int32, region []int) {
	radius := int(slices.Max(nearest))
	within := make([][]float32, len(p.nodes))
	for k := range within {
		within[k] = make([]float32, radius+1)
	}
	for i, k := range region {
		within[k][nearest[i]]++
	}
	for _, counts := range within {
		for h := range radius {
			counts[h+1] += counts[h]
		}
	}
	for i := range region {
		terms := p.termsOf(int32(i))
		for k, t := range terms {
			terms[k].weight = within[k][min(int(t.hops)/2, radius)] / max(t.hops*t.hops, 1)
		}
	}
}

// sketch projects the nodes' distances from the pivots onto their two main
// axes, and scales the result so that the mean link has length 1.
func (p *pivots) sketch(part *topology.Part) []r2.Vec {
	centred := p.centredSquares(part.Len())
	_, k := centred.Dims()
	at := make([]r2.Vec, part.Len())
	var product mat.SymDense
	product.SymOuterK(1, centred.T())
	var eigen mat.EigenSym
	if !eigen.Factorize(&product, true) {
		return at // stress majorization can start from anywhere
	}
	var axes mat.Dense
	eigen.VectorsTo(&axes)
	// The projection stretches each axis by its singular value, where distances call for the root of it.
	values := eigen.Values(nil)
	aspect := math.Pow(values[k-1]/max(values[k-2], 1e-9*values[k-1]), 0.25)
	for i := range at {
		row := centred.RowView(i)
		at[i] = r2.Vec{X: mat.Dot(row, axes.ColView(k-1)), Y: aspect * mat.Dot(row, axes.ColView(k-2))}
	}
	var length float64
	for i := range at {
		for _, j := range part.Neighbours(int32(i)) {
			length += r2.Norm(r2.Sub(at[i], at[j]))
		}
	}
	for i := range at {
		at[i] = r2.Scale(float64(2*part.Links())/length, at[i])
	}
	return at
}

// centredSquares returns the squared hops to the first pivots, less the mean of
// each row and of each column.
func (p *pivots) centredSquares(n int) *mat.Dense {
	k := min(len(p.nodes), sketchPivots)
	squares := mat.NewDense(n, k, nil)
	columnMean := make([]float64, k)
	for i := range n {
		row := squares.RawRowView(i)
		for c, t := range p.termsOf(int32(i))[:k] {
			row[c] = float64(t.hops) * float64(t.hops)
		}
		floats.AddConst(-floats.Sum(row)/float64(k), row)
		floats.AddScaled(columnMean, 1/float64(n), row)
	}
	for i := range n {
		floats.Sub(squares.RawRowView(i), columnMean)
	}
	return squares
}
