package metrics

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/trustbench/trustbench/netsim/topology"
)

const (
	// tolerance is the residual |Ax − λx|, relative to λ, at which x is accepted.
	tolerance = 1e-8
	// maxSteps bounds the time spent on a component. Only one that is thousands
	// of hops long needs more.
	maxSteps = 4000
)

// Centrality is the eigenvector centrality of every node.
type Centrality struct {
	Of []float64 // by node number
	// Components counts those that were measured apart, lone nodes included.
	Components int
	// Approximate is set if a component is so long and thin that its leading
	// eigenvalues could not be told apart within the limit on work.
	Approximate bool
}

// Eigenvector returns the leading eigenvector of each component's adjacency
// matrix, scaled to length 1. Components are measured apart, as each elects its
// own leader; measured together, all but one would be 0. A node with no links has 0.
func Eigenvector(ctx context.Context, g *topology.Graph) (Centrality, error) {
	c := Centrality{Of: make([]float64, g.Len())}
	for part := range g.Parts() {
		if c.Components++; part.Len() == 1 {
			continue
		}
		m := newMatrix(part)
		x, converged, err := leadingVector(ctx, m)
		if err != nil {
			return Centrality{}, err
		}
		c.Approximate = c.Approximate || !converged
		length := floats.Norm(x, 2)
		for row, i := range m.nodes {
			c.Of[part.Nodes[i]] = math.Abs(x[row]) / length // rounding can leave a far node just below 0
		}
	}
	return c, nil
}

// leadingVector runs the Lanczos iteration. Unlike power iteration it does not
// oscillate on stars and trees, and it needs about the square root of the steps.
//
// The vector is a mix of all the steps' basis vectors. They are computed a second
// time once the mix is known, which takes little longer than storing them.
func leadingVector(ctx context.Context, m matrix) (x []float64, converged bool, err error) {
	l := &lanczos{matrix: m, previous: m.vector(), current: m.vector()}
	l.restart()
	mix, converged := leadingMix(ctx, l)
	x = m.vector()
	l.restart()
	for _, share := range mix {
		if ctx.Err() != nil {
			break
		}
		floats.AddScaled(x, share, l.current)
		l.step()
	}
	return x, converged, ctx.Err()
}

// leadingMix returns the leading eigenvector as a share of each vector that l generates.
func leadingMix(ctx context.Context, l *lanczos) (mix []float64, converged bool) {
	var t tridiagonal
	for steps, check := 1, 1; !converged && steps <= maxSteps && ctx.Err() == nil; steps++ {
		alpha, beta := l.step()
		t.diagonal, t.beside = append(t.diagonal, alpha), append(t.beside, beta)
		if steps == check || steps == maxSteps || beta < tolerance {
			var value float64
			value, mix = t.leading()
			converged = beta*mix[steps-1] <= tolerance*value
			check += 1 + steps/32
		}
	}
	return mix, converged
}

// lanczos generates an orthonormal basis in which the adjacency matrix is tridiagonal.
type lanczos struct {
	matrix            matrix
	previous, current []float64
	beta              float64
}

// restart starts from the uniform vector, which is never orthogonal to the
// answer and, in a ring or a clique, is the answer.
func (l *lanczos) restart() {
	rows := len(l.matrix.nodes)
	l.beta = 0
	for i := range rows {
		l.previous[i], l.current[i] = 0, 1/math.Sqrt(float64(rows))
	}
}

// step moves to the next basis vector and returns the new entries of the tridiagonal matrix.
func (l *lanczos) step() (alpha, beta float64) {
	current, next := l.current, l.previous
	l.matrix.multiply(next, -l.beta, current)
	alpha = floats.Dot(next, current)
	floats.AddScaled(next, -alpha, current)
	if beta = math.Sqrt(floats.Dot(next, next)); beta > 0 {
		floats.Scale(1/beta, next)
	}
	l.previous, l.current, l.beta = current, next, beta
	return alpha, beta
}
