package generate_test

import (
	"fmt"
	"log"

	"github.com/trustbench/trustbench/netsim/topology/generate"
)

func ExampleSpec() {
	g, err := generate.Spec{Kind: generate.Rooms, Nodes: 11, Seed: 1}.Graph()
	if err != nil {
		log.Fatal(err)
	}
	relay, _ := g.Index("r1")
	fmt.Println(g.Len(), "nodes,", g.Links(), "links; the relay has", g.Degree(relay))
	// Output: 11 nodes, 22 links; the relay has 2
}
