package sim_test

import (
	"context"
	"strconv"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// drawNetwork draws overlapping rooms and stray links, which between them give
// every role and often several components.
func drawNetwork(t *rapid.T) *topology.Graph {
	var b topology.Builder
	n := rapid.Int32Range(1, 30).Draw(t, "nodes")
	rating := rapid.SampledFrom([]float64{0.5, 0.5, 0, 0.3, 0.9, 1})
	for i := range n {
		node := topology.NewNode(strconv.Itoa(int(i)))
		node.Trust, node.Resources = rating.Draw(t, "trust"), rating.Draw(t, "resources")
		must(b.AddNode(node))
	}
	node := rapid.Int32Range(0, n-1)
	rooms := rapid.SliceOfN(rapid.SliceOfN(node, 3, 7), 0, 4).Draw(t, "rooms")
	links := rapid.SliceOfN(rapid.SliceOfN(node, 2, 2), int(n)/2, 2*int(n)).Draw(t, "links")
	for _, group := range append(rooms, links...) {
		for i, from := range group {
			for _, to := range group[:i] {
				check(b.AddLink(from, to))
			}
		}
	}
	return b.Graph()
}

func drawConfig(t *rapid.T) sim.Config {
	c := sim.DefaultConfig()
	c.Rules = rapid.SampledFrom([]election.Rules{election.Hardened, election.Paper, election.Unchecked}).Draw(t, "rules")
	c.Tolerate = rapid.IntRange(0, 3).Draw(t, "tolerate")
	c.Loss = rapid.SampledFrom([]float64{0, 0, 0.1, 0.5, 0.95, 1}).Draw(t, "loss")
	c.Seed = rapid.Uint64().Draw(t, "seed")
	return c
}

func finish(s *sim.Sim) election.Outcome {
	check(s.Run(context.Background(), nil))
	return s.Outcome()
}
