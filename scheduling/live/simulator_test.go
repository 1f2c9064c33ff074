package live_test

import (
	"context"
	"fmt"
	"math/rand/v2"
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
	return sim.Until(&shared{source, func(n uint64) uint64 { return n % 5 }, 0}, 8*time.Second)
}

// shared gives each arrival to a tenant, by its number.
type shared struct {
	sim.Source
	tenant func(number uint64) uint64
	number uint64
}

func (s *shared) Next() (sim.Arrival, bool) {
	arrival, ok := s.Source.Next()
	s.number++
	arrival.Tenant = scheduling.Tenant(s.tenant(s.number))
	return arrival, ok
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
			_ = s.DoFor(t.Context(), classes[arrival.Class], fmt.Sprint(arrival.Tenant), func(context.Context) error {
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
			reserves := []scheduling.Reserve{{Name: "middle", Workers: 1, Classes: []string{"middle"}}}
			settings := scheduling.Settings{Config: config, Workers: 3, Reserves: reserves}
			simulator, err := sim.New(settings, classes, swell(t))
			must(t, err)
			var want []turn
			simulator.Succeeded = func(r sim.Request) { want = append(want, turn{r.Number, simulator.Now()}) }
			simulator.AdvanceTo(sim.Forever)

			scheduler, err := live.New(settings, classes...)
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

func TestAQuietTenantIsServedBesideAFlood(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// One worker serves 100 a second, so 25 a second are half of one tenant's share.
		source, err := sim.NewPoisson([]float64{1000}, sim.Service{Distribution: sim.Fixed, Mean: 10 * time.Millisecond}, 7)
		must(t, err)
		random, quiet := rand.New(rand.NewPCG(1, 1)), make(map[uint64]bool)
		both := &shared{source, func(number uint64) uint64 {
			if random.IntN(40) > 0 {
				return 0
			}
			quiet[number] = true
			return 1
		}, 0}
		config := live.DefaultConfig()
		config.Workers, config.Capacity, config.Timeout = 1, 100, 500*time.Millisecond
		scheduler, err := live.New(config, low)
		must(t, err)
		served := 0
		for _, turn := range serveLive(t, scheduler, []scheduling.Class{low}, sim.Until(both, 20*time.Second)) {
			if quiet[turn.number] {
				served++
			}
		}
		if len(quiet) < 400 || served*100 < len(quiet)*99 {
			t.Errorf("%d of the quiet tenant's %d requests were served", served, len(quiet))
		}
	})
}
