package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Four nodes in one room elect the most trusted, and another when it dies.
func Example() {
	network := topology.NewNetwork()
	ids := []string{"mast", "van", "tent", "drone"}
	for i, id := range ids {
		node := topology.NewNode(id)
		node.Trust = 0.9 - 0.1*float64(i)
		check(network.AddNode(node))
		for _, other := range ids[:i] {
			check(network.AddLink(id, other))
		}
	}
	g := network.Freeze()

	s, err := sim.New(g, sim.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		check(s.Run(context.Background(), nil))
		room := s.Outcome().Components[0]
		fmt.Println(g.Node(room.Leader).ID, "leads", len(room.Members), "nodes")
		check(s.Kill(room.Leader))
	}
	// Output:
	// mast leads 4 nodes
	// van leads 3 nodes
}
