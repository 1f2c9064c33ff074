package sim_test

import (
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/topology"
)

func eachExtreme(b *testing.B, run func(*testing.B, *topology.Graph)) {
	b.Run("radio", func(b *testing.B) { run(b, shapes.Field(100_000)) })
	b.Run("star", func(b *testing.B) { run(b, shapes.Star(100_000)) })
	b.Run("ring", func(b *testing.B) { run(b, shapes.Ring(100_000)) })
	b.Run("grid", func(b *testing.B) { run(b, shapes.Grid(316, 316)) })
	b.Run("clique", func(b *testing.B) { run(b, shapes.Clique(1_000)) })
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
