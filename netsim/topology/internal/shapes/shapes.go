// Package shapes makes graphs of known form for the tests of topology and its subpackages.
package shapes

import (
	"math"
	"math/rand/v2"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/netsim/topology"
)

// Of returns n nodes, with ids from "0", joined by whatever links adds. It
// panics if that is past a limit.
func Of(n int, links func(link func(a, b int))) *topology.Graph {
	var builder topology.Builder
	for i := range n {
		if _, err := builder.Ensure(strconv.Itoa(i)); err != nil {
			panic(err)
		}
	}
	links(func(a, b int) {
		if err := builder.AddLink(int32(a), int32(b)); err != nil {
			panic(err)
		}
	})
	return builder.Graph()
}

// Ring returns a cycle of n nodes.
func Ring(n int) *topology.Graph {
	return Of(n, func(link func(a, b int)) {
		for i := range n {
			link(i, (i+1)%n)
		}
	})
}

// Star returns n nodes, of which the first is linked to all the others.
func Star(n int) *topology.Graph {
	return Of(n, func(link func(a, b int)) {
		for i := 1; i < n; i++ {
			link(0, i)
		}
	})
}

// Clique returns n nodes that are all linked.
func Clique(n int) *topology.Graph {
	return Of(n, func(link func(a, b int)) {
		for i := range n {
			for j := range i {
				link(i, j)
			}
		}
	})
}

// Grid returns a lattice, numbered row by row.
func Grid(rows, columns int) *topology.Graph {
	return Of(rows*columns, func(link func(a, b int)) {
		for i := range rows * columns {
			if i%columns > 0 {
				link(i-1, i)
			}
			if i >= columns {
				link(i-columns, i)
			}
		}
	})
}

// Field returns n random points, linked within the range that gives a mean degree of 12.
func Field(n int) *topology.Graph {
	random := rand.New(rand.NewPCG(1, 2))
	side := math.Sqrt(float64(n) * math.Pi / 12)
	points, cells := make([]r2.Vec, n), map[[2]int][]int{}
	return Of(n, func(link func(a, b int)) {
		for i := range points {
			points[i] = r2.Vec{X: side * random.Float64(), Y: side * random.Float64()}
			x, y := int(points[i].X), int(points[i].Y)
			for k := range 9 {
				for _, j := range cells[[2]int{x + k%3 - 1, y + k/3 - 1}] {
					if r2.Norm2(r2.Sub(points[i], points[j])) < 1 {
						link(i, j)
					}
				}
			}
			cells[[2]int{x, y}] = append(cells[[2]int{x, y}], i)
		}
	})
}

// Random draws a graph of up to 30 nodes, which is often disconnected.
func Random(t *rapid.T) *topology.Graph {
	n := rapid.IntRange(1, 30).Draw(t, "nodes")
	return Of(n, func(link func(a, b int)) {
		for range rapid.IntRange(0, 3*n).Draw(t, "links") {
			link(rapid.IntRange(0, n-1).Draw(t, "a"), rapid.IntRange(0, n-1).Draw(t, "b"))
		}
	})
}
