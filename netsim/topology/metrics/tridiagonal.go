package metrics

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// tridiagonal is a symmetric matrix T in which beside[i], which is positive,
// joins rows i and i+1. A general solver would find all its eigenvectors, in
// cubic time; the leading one alone takes linear time.
type tridiagonal struct{ diagonal, beside []float64 }

// leading returns the largest eigenvalue, by bisection, and its eigenvector of
// length 1, by inverse iteration.
func (t tridiagonal) leading() (value float64, vector []float64) {
	pivots := make([]float64, len(t.diagonal))
	low := slices.Max(t.diagonal)
	high := low + 2*slices.Max(t.beside) + 1
	for high-low > 1e-14*high {
		if middle := (low + high) / 2; t.factor(middle, pivots) {
			high = middle
		} else {
			low = middle
		}
	}
	t.factor(high, pivots)
	vector = slices.Repeat([]float64{1}, len(pivots))
	for range 3 {
		t.solve(pivots, vector)
		floats.Scale(1/floats.Norm(vector, 2), vector)
	}
	return high, vector
}

// factor computes the pivots of shift·I − T. They are all positive exactly when
// shift is above every eigenvalue, which it reports.
func (t tridiagonal) factor(shift float64, pivots []float64) bool {
	for i, d := range t.diagonal {
		pivots[i] = shift - d
		if i > 0 {
			pivots[i] -= t.beside[i-1] * t.beside[i-1] / pivots[i-1]
		}
		if pivots[i] <= 0 {
			return false
		}
	}
	return true
}

// solve replaces x by (shift·I − T)⁻¹x, given the pivots for that shift.
func (t tridiagonal) solve(pivots, x []float64) {
	last := len(x) - 1
	for i := range last {
		x[i+1] += t.beside[i] / pivots[i] * x[i]
	}
	x[last] /= pivots[last]
	for i := last - 1; i >= 0; i-- {
		x[i] = (x[i] + t.beside[i]*x[i+1]) / pivots[i]
	}
}
