package topology_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/trustbench/trustbench/netsim/topology"
)

func ExampleNetwork() {
	network := topology.NewNetwork()
	err := errors.Join(
		network.AddNode(topology.NewNode("attic")),
		network.AddNode(topology.NewNode("hall")),
		network.AddNode(topology.NewNode("shed")),
		network.AddLink("attic", "hall"),
	)
	if err != nil {
		log.Fatal(err)
	}
	g := network.Freeze()
	fmt.Println(g.Len(), "nodes,", g.Links(), "link, components", g.Components())
	// Output: 3 nodes, 1 link, components [[0 1] [2]]
}
