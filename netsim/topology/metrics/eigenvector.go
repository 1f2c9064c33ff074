package metrics

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/trustbench/trustbench/netsim/topology"
)

const (
	// tolerance is the residual |Ax − λx|, relative to λ, at which x is accepted.
	tolerance = 1e-10
	// maxSteps bounds the time spent on a component. Only one that is thousands
	// of hops long needs more.
	maxSteps = 4000
	// basisBudget is how many numbers of the Lanczos basis are kept. The rest of
	// it is computed a second time, so that memory does not grow with the steps.
	basisBudget = 12 << 20
)

// Centrality is the eigenvector centrality of every node.
type Centrality struct {
	Of []float64 // by node number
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
		if part.Len() == 1 {
			continue
		}
		x, converged, err := leadingVector(ctx, part)
		if err != nil {
			return Centrality{}, err
		}
		c.Approximate = c.Approximate || !converged
		length := floats.Norm(x, 2)
		for i, node := range part.Nodes {
			c.Of[node] = math.Abs(x[i]) / length // rounding can leave a far node just below 0
		}
	}
	return c, nil
}

// leadingVector runs the Lanczos iteration. Unlike power iteration it does not
// oscillate on stars and trees, and it needs about the square root of the steps.
func leadingVector(ctx context.Context, part *topology.Part) (x []float64, converged bool, err error) {
	var (
		t      tridiagonal
		basis  [][]float64
		resume *lanczos // the iteration just after the last vector of basis
		mix    []float64
	)
	l := newLanczos(part)
	for steps, check := 1, 1; !converged && steps <= maxSteps; steps++ {
		if err := ctx.Err(); err != nil {
			return nil, false, err
		}
		if len(basis)*part.Len() < basisBudget {
			basis = append(basis, slices.Clone(l.current))
		} else if resume == nil {
			resume = l.clone()
		}
		alpha, beta := l.step()
		t.diagonal, t.beside = append(t.diagonal, alpha), append(t.beside, beta)
		if steps == check || steps == maxSteps || beta < tolerance {
			var value float64
			value, mix = t.leading()
			converged = beta*mix[steps-1] <= tolerance*value
			check += 1 + steps/16
		}
	}
	x = make([]float64, part.Len())
	for k, share := range mix {
		if k < len(basis) {
			floats.AddScaled(x, share, basis[k])
			continue
		}
		floats.AddScaled(x, share, resume.current)
		resume.step()
	}
	return x, converged, ctx.Err()
}

// lanczos generates an orthonormal basis in which the adjacency matrix is tridiagonal.
type lanczos struct {
	part              *topology.Part
	previous, current []float64
	beta              float64
}

// newLanczos starts from the uniform vector, which is never orthogonal to the
// answer and, in a ring or a clique, is the answer.
func newLanczos(part *topology.Part) *lanczos {
	n := part.Len()
	return &lanczos{part: part, previous: make([]float64, n), current: slices.Repeat([]float64{1 / math.Sqrt(float64(n))}, n)}
}

func (l *lanczos) clone() *lanczos {
	return &lanczos{l.part, slices.Clone(l.previous), slices.Clone(l.current), l.beta}
}

// step moves to the next basis vector and returns the new entries of the tridiagonal matrix.
func (l *lanczos) step() (alpha, beta float64) {
	current, next := l.current, l.previous
	for i := range next {
		sum := -l.beta * next[i]
		for _, j := range l.part.Neighbours(int32(i)) {
			sum += current[j]
		}
		next[i] = sum
	}
	alpha = floats.Dot(next, current)
	floats.AddScaled(next, -alpha, current)
	if beta = math.Sqrt(floats.Dot(next, next)); beta > 0 {
		floats.Scale(1/beta, next)
	}
	l.previous, l.current, l.beta = current, next, beta
	return alpha, beta
}
