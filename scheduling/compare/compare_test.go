package compare_test

import (
	"slices"
	"testing"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/compare"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// A flood fills every place, so only the policy that makes room for high can serve it.
func TestAdaptiveDoesBestInAFloodOfTheSameArrivals(t *testing.T) {
	streams := []sim.Stream{{Name: "high", Level: 1, Rate: 60}, {Name: "low", Rate: 2000}}
	service := sim.Service{Distribution: sim.Fixed, Mean: 10 * time.Millisecond}
	load, err := sim.PoissonLoad(streams, service, scheduling.DefaultWeights(), 20*time.Second)
	if err != nil {
		t.Fatal(err)
	}
	config := scheduling.Config{Weights: load.Weights, Capacity: 100, Timeout: 500 * time.Millisecond}
	settings := scheduling.Settings{Config: config, Workers: 1}
	results, err := compare.Policies(t.Context(), trial.Trial{Load: load, Settings: settings, Runs: 3})
	if err != nil {
		t.Fatal(err)
	}
	for policy, result := range results {
		if want := results[scheduling.FIFO].Overall.Arrived; result.Overall.Arrived != want {
			t.Errorf("%s met %d requests, and fifo %d", policy, result.Overall.Arrived, want)
		}
	}
	ranking := compare.Rank(func(p scheduling.Policy) compare.Figures { return results[p].Classes["high"] })
	if ranking.Trade != compare.NoTrade || !slices.Equal(ranking.Best, []scheduling.Policy{scheduling.Adaptive}) {
		t.Errorf("got %+v", ranking)
	}
}
