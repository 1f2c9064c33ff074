package harden_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/harden"
)

// extremes returns the shapes that are hardest for one step or another, with positions and without.
func extremes(nodes int) map[string]*topology.Graph {
	r, graphs := rand.New(rand.NewPCG(1, 1)), map[string]*topology.Graph{}
	for _, shape := range []struct {
		name   string
		parent func(i int) int // a node that is its own has none
	}{
		{"lone", func(i int) int { return i }},
		{"path", func(i int) int { return i - 1 }},
		{"star", func(int) int { return 0 }},
		{"comb", func(i int) int { return (i - 1) &^ 1 }},
		{"tree", r.IntN},
		{"broom", func(i int) int { return min(i-1, nodes/2) }},
	} {
		g := shapes.Of(nodes, func(link func(a, b int)) {
			for i := 1; i < nodes; i++ {
				link(i, shape.parent(i))
			}
		})
		graphs[shape.name], graphs[shape.name+" scattered"] = g, scattered(g, r, nodes)
	}
	return graphs
}

func BenchmarkPropose(b *testing.B) {
	graphs := extremes(100_000)
	for _, name := range slices.Sorted(maps.Keys(graphs)) {
		run := func(way string, o harden.Options) {
			b.Run(name+"/"+way, func(b *testing.B) {
				for b.Loop() {
					if _, err := harden.Propose(b.Context(), graphs[name], o); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		run("count", harden.Options{})
		run("ten", harden.Options{Links: 10})
		if graphs[name].Placed() > 0 {
			run("length", harden.Options{By: harden.ByLength})
		}
	}
}
