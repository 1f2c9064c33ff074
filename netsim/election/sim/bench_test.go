package sim_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// radio scatters n nodes with a range of 1, at a density that gives mean degree 12.
func radio(n int) *topology.Graph {
	random, side := rand.New(rand.NewPCG(1, 1)), math.Sqrt(float64(n)*math.Pi/12)
	return linked(n, func(link func(a, b int)) {
		points, cells := make([]topology.Point, n), map[[2]int][]int{}
		for i := range points {
			p := topology.Point{X: side * random.Float64(), Y: side * random.Float64()}
			x, y := int(p.X), int(p.Y)
			for near := range 9 {
				for _, j := range cells[[2]int{x - 1 + near%3, y - 1 + near/3}] {
					if math.Hypot(p.X-points[j].X, p.Y-points[j].Y) <= 1 {
						link(i, j)
					}
				}
			}
			points[i], cells[[2]int{x, y}] = p, append(cells[[2]int{x, y}], i)
		}
	})
}

func star(n int) *topology.Graph {
	return linked(n, func(link func(a, b int)) {
		for i := 1; i < n; i++ {
			link(0, i)
		}
	})
}

func grid(n int) *topology.Graph {
	width := int(math.Sqrt(float64(n)))
	return linked(n, func(link func(a, b int)) {
		for i := range n {
			if i%width > 0 {
				link(i, i-1)
			}
			if i >= width {
				link(i, i-width)
			}
		}
	})
}

func eachExtreme(b *testing.B, run func(*testing.B, *topology.Graph)) {
	b.Run("radio", func(b *testing.B) { run(b, radio(100_000)) })
	b.Run("star", func(b *testing.B) { run(b, star(100_000)) })
	b.Run("ring", func(b *testing.B) { run(b, ring(100_000)) })
	b.Run("grid", func(b *testing.B) { run(b, grid(100_000)) })
	b.Run("clique", func(b *testing.B) { run(b, clique(1_000)) })
}

func BenchmarkHardened(b *testing.B) {
	eachExtreme(b, func(b *testing.B, g *topology.Graph) {
		var messages int64
		for b.Loop() {
			messages += finish(must(sim.New(g, sim.DefaultConfig()))).Messages
		}
		b.ReportMetric(float64(messages)/float64(b.N), "deliveries/op")
		b.ReportMetric(float64(messages)/b.Elapsed().Seconds(), "deliveries/s")
	})
}

func BenchmarkProfiles(b *testing.B) {
	eachExtreme(b, func(b *testing.B, g *topology.Graph) {
		for b.Loop() {
			election.Profiles(g, election.DefaultWeights())
		}
	})
}
