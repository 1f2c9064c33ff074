package attack_test

import (
	"context"
	"fmt"
	"log"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

// One node of a grid recommends a node that does not exist.
func Example() {
	g, err := generate.Spec{Kind: generate.Grid, Nodes: 25}.Graph()
	if err != nil {
		log.Fatal(err)
	}
	for _, rules := range []election.Rules{election.Paper, election.Hardened} {
		config := sim.DefaultConfig()
		config.Rules, config.Attacks = rules, []sim.Attack{{Node: 0, Kind: attack.Phantom}}
		run, err := sim.New(g, config)
		if err != nil {
			log.Fatal(err)
		}
		if err := run.Run(context.Background(), nil); err != nil {
			log.Fatal(err)
		}
		outcome := run.Outcome()
		fmt.Printf("%v: %v, with %d flags\n", rules, outcome.Components[0].Verdict, len(outcome.Flags))
	}
	// Output:
	// paper: stolen, with 0 flags
	// hardened: held, with 2 flags
}
