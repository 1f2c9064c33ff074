package sim_test

import (
	"fmt"
	"log"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// Twice as many requests arrive as one worker can serve.
func ExamplePoissonLoad() {
	streams := []sim.Stream{{Name: "high", Level: 1, Rate: 60}, {Name: "low", Rate: 140}}
	service := sim.Service{Distribution: sim.Fixed, Mean: 10 * time.Millisecond}
	load, err := sim.PoissonLoad(streams, service, scheduling.DefaultWeights(), 2*time.Minute)
	if err != nil {
		log.Fatal(err)
	}
	for _, policy := range []scheduling.Policy{scheduling.FIFO, scheduling.Adaptive} {
		config := scheduling.Config{Policy: policy, Weights: load.Weights, Capacity: 100, Timeout: time.Second / 2}
		simulator, err := load.Start(scheduling.Settings{Config: config, Workers: 1}, 1)
		if err != nil {
			log.Fatal(err)
		}
		simulator.AdvanceTo(load.End())
		fmt.Printf("%s serves %.1f of high\n", policy, simulator.Counts(0).ServedShare())
	}
	// Output:
	// fifo serves 0.5 of high
	// adaptive serves 1.0 of high
}
