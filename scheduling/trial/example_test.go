package trial_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// Theory gives a worker that is half busy a mean wait of 5 ms, if each request takes 10 ms.
func ExampleRun() {
	streams := []sim.Stream{{Name: "all", Rate: 50}}
	service := sim.Service{Distribution: sim.Fixed, Mean: 10 * time.Millisecond}
	load, err := sim.PoissonLoad(streams, service, scheduling.DefaultWeights(), 5*time.Minute)
	if err != nil {
		log.Fatal(err)
	}
	settings := scheduling.Settings{Config: scheduling.Config{Policy: scheduling.FIFO}, Workers: 1}
	observe := func(s *sim.Simulator) func() scheduling.Waits {
		return func() scheduling.Waits { return s.Waits(0) }
	}
	runs, err := trial.Run(context.Background(), trial.Trial{Load: load, Settings: settings, Runs: 10}, observe)
	if err != nil {
		log.Fatal(err)
	}
	wait := trial.Mean(runs, math.Inf(1), func(w scheduling.Waits) float64 { return w.Mean })
	fmt.Printf("%.0f ms\n", wait.Mean)
	// Output: 5 ms
}
