package attack_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cliques builds a network from words such as "abcd de", each a group of
// one-letter nodes that are all linked.
func cliques(words string) *topology.Graph {
	var b topology.Builder
	for _, word := range strings.Fields(words) {
		for i, from := range word {
			for _, to := range word[:i] {
				must(0, b.AddLink(must(b.Ensure(string(from))), must(b.Ensure(string(to)))))
			}
		}
	}
	return b.Graph()
}

// rebuild copies g with each node changed by edit, and with the links that keep accepts.
func rebuild(g *topology.Graph, edit func(*topology.Node), keep func(a, b int32) bool) *topology.Graph {
	var b topology.Builder
	for i := range int32(g.Len()) {
		node := g.Node(i)
		edit(&node)
		must(b.AddNode(node))
	}
	for from, to := range g.AllLinks() {
		if keep(from, to) {
			must(0, b.AddLink(from, to))
		}
	}
	return b.Graph()
}

func everyLink(_, _ int32) bool { return true }

// varied cycles through the generators as the seed rises.
func varied(seed uint64, nodes int) *topology.Graph {
	kinds := generate.Kinds()
	spec := generate.Spec{Kind: kinds[seed%uint64(len(kinds))], Nodes: nodes, Seed: seed}
	if spec.Kind == generate.Radio {
		spec.Degree = 7
	}
	return must(spec.Graph())
}

func withRandomRatings(g *topology.Graph, random *rand.Rand) *topology.Graph {
	return rebuild(g, func(n *topology.Node) { n.Trust, n.Resources = random.Float64(), random.Float64() }, everyLink)
}

func index(g *topology.Graph, name rune) election.NodeID {
	id, ok := g.Index(string(name))
	if !ok {
		panic("no node " + string(name))
	}
	return id
}

func finish(g *topology.Graph, c sim.Config) *sim.Sim {
	s := must(sim.New(g, c))
	must(0, s.Run(context.Background(), nil))
	return s
}

// elect runs an election in which each of the one-letter attackers makes the same attack.
func elect(g *topology.Graph, rules election.Rules, kind attack.Kind, attackers string) *sim.Sim {
	c := sim.DefaultConfig()
	c.Rules = rules
	for _, name := range attackers {
		c.Attacks = append(c.Attacks, sim.Attack{Node: index(g, name), Kind: kind})
	}
	return finish(g, c)
}

func captured(s *sim.Sim, id election.NodeID) bool {
	return slices.ContainsFunc(s.Config().Attacks, func(a sim.Attack) bool { return a.Node == id })
}
