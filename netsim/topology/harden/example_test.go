package harden_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/netsim/topology/harden"
)

func ExamplePropose() {
	g, err := format.Read("row.csv", strings.NewReader("source,target\na,b\nb,c\nc,d\n"))
	if err != nil {
		log.Fatal(err)
	}
	plan, err := harden.Propose(context.Background(), g, harden.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, link := range plan.Links {
		fmt.Println("link", g.Node(link.A).ID, "and", g.Node(link.B).ID)
	}
	fmt.Println("exposure", plan.Before.Exposure, "to", plan.After.Exposure)
	// Output:
	// link a and d
	// exposure 2 to 0
}
