package compare_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/compare"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// A flood fills every place, so only the policy that makes room for high can serve it.
func Example() {
	streams := []sim.Stream{{Name: "high", Level: 1, Rate: 60}, {Name: "flood", Rate: 2000}}
	service := sim.Service{Distribution: sim.Fixed, Mean: 10 * time.Millisecond}
	load, err := sim.PoissonLoad(streams, service, scheduling.DefaultWeights(), 20*time.Second)
	if err != nil {
		log.Fatal(err)
	}
	config := scheduling.Config{Weights: load.Weights, Capacity: 100, Timeout: 500 * time.Millisecond}
	settings := scheduling.Settings{Config: config, Workers: 1}
	results, err := compare.Policies(context.Background(), trial.Trial{Load: load, Settings: settings, Runs: 3})
	if err != nil {
		log.Fatal(err)
	}
	ranking := compare.Rank(func(p scheduling.Policy) compare.Figures { return results[p].Classes["high"] })
	fmt.Println("best for high:", ranking.Best)
	// Output: best for high: [adaptive]
}
