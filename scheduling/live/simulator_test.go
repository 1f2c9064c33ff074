package live_test

import (
	"context"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// A turn is the start of a request's service.
type turn struct {
	number uint64
	at     time.Duration
}

// swell returns arrivals a little above what three workers can take, so that
// the queue fills and empties more than once.
func swell(t *testing.T) sim.Source {
	source, err := sim.NewPoisson([]float64{90, 100, 130}, sim.Service{Distribution: sim.Exponential, Mean: 10 * time.Millisecond}, 7)
	must(t, err)
	return sim.Until(source, 8*time.Second)
}

func serveLive(t *testing.T, s *live.Scheduler, classes []scheduling.Class, source sim.Source) (turns []turn) {
	var (
		mu      sync.Mutex
		callers sync.WaitGroup
		start   = time.Now()
	)
	for number := uint64(1); ; number++ {
		arrival, ok := source.Next()
		if !ok {
			callers.Wait()
			return turns
		}
		time.Sleep(arrival.At - time.Since(start))
		callers.Go(func() {
			_ = s.Do(t.Context(), classes[arrival.Class], func(context.Context) error {
				mu.Lock()
				turns = append(turns, turn{number, time.Since(start)})
				mu.Unlock()
				time.Sleep(arrival.Service)
				return nil
			})
		})
		synctest.Wait()
	}
}

func TestServesExactlyAsSimulated(t *testing.T) {
	classes := []scheduling.Class{high, {Name: "middle", Session: 0.5}, low}
	var earlier [][]turn
	for _, policy := range scheduling.Policies() {
		synctest.Test(t, func(t *testing.T) {
			config := scheduling.Config{Policy: policy, Weights: scheduling.DefaultWeights(), Capacity: 16, Timeout: 60 * time.Millisecond}
			simulator, err := sim.New(scheduling.Settings{Config: config, Workers: 3}, classes, swell(t))
			must(t, err)
			var want []turn
			simulator.Served = func(r sim.Request) { want = append(want, turn{r.Number, simulator.Now()}) }
			simulator.AdvanceTo(sim.Forever)

			scheduler, err := live.New(live.Config{Config: config, Workers: 3}, classes...)
			must(t, err)
			if got := serveLive(t, scheduler, classes, swell(t)); !slices.Equal(got, want) {
				t.Errorf("%s: the %d live turns differ from the %d simulated", policy, len(got), len(want))
			}
			for class, got := range scheduler.Snapshot(0).Classes {
				if got.Counts != simulator.Counts(class) || got.Waits != simulator.Waits(class) {
					t.Errorf("%s: live %+v, simulated %+v", policy, got, simulator.Counts(class))
				}
			}

			repeats := slices.ContainsFunc(earlier, func(turns []turn) bool { return slices.Equal(turns, want) })
			if c := total(scheduler); repeats || c.TimedOut == 0 || c.Rejected == 0 {
				t.Errorf("%s: the load does not bring out the policy: %+v", policy, c)
			}
			earlier = append(earlier, want)
		})
	}
}
