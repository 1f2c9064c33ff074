package protect

import (
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

// BenchmarkPlacement is what the placement adds to an election of 100,000 nodes.
func BenchmarkPlacement(b *testing.B) {
	g, err := generate.Spec{Kind: generate.Radio, Nodes: 100_000, Seed: 1}.Graph()
	if err != nil {
		b.Fatal(err)
	}
	members := g.Components()[0]
	for b.Loop() {
		whole, err := NewOverview(b.Context(), g, election.DefaultSettings())
		if err != nil {
			b.Fatal(err)
		}
		if p := whole.Placement(election.Component{Members: members, Leader: members[0]}); !p.Sampled {
			b.Fatalf("got %+v", p)
		}
	}
}
