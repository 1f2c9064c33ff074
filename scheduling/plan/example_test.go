package plan_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/plan"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// The work would keep 3.9 workers busy, so with four the waits are long.
func ExampleWorkers() {
	streams := []sim.Stream{{Name: "all", Rate: 390}}
	service := sim.Service{Distribution: sim.Exponential, Mean: 10 * time.Millisecond}
	load, err := sim.PoissonLoad(streams, service, scheduling.DefaultWeights(), time.Minute)
	if err != nil {
		log.Fatal(err)
	}
	goal, err := plan.ParseGoal("p99=100ms")
	if err != nil {
		log.Fatal(err)
	}
	settings := scheduling.Settings{Config: scheduling.Config{Policy: scheduling.FIFO}}
	result, err := plan.Workers(context.Background(), trial.Trial{Load: load, Settings: settings, Runs: 3}, goal, 16)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(*result.Workers, "workers meet", result.Goal)
	// Output: 5 workers meet p99=100ms,served=0.99
}
