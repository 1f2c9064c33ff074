package sim

import (
	"slices"
	"testing"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

func TestWhatIsComingArrivesAndLookingChangesNothing(t *testing.T) {
	streams := []Stream{{Name: "a", Rate: 50}, {Name: "b", Rate: 100}}
	load, err := PoissonLoad(streams, Service{Exponential, 10 * time.Millisecond}, scheduling.Weights{}, time.Second)
	if err != nil {
		t.Fatal(err)
	}
	run := func(look bool) (arrived []Arrival, foretold [][]Arrival) {
		s, err := load.Start(scheduling.Settings{Workers: 1, Config: scheduling.Config{Policy: scheduling.FIFO}}, 1)
		if err != nil {
			t.Fatal(err)
		}
		s.Observe = func(e Event) {
			if r := e.Request; e.Kind == Arrived {
				arrived = append(arrived, Arrival{At: e.At, Class: r.Class, Tenant: r.Tenant, Service: r.Value.Service})
			}
		}
		for more := true; more; more = s.Step() {
			if look && len(foretold) == len(arrived) {
				foretold = append(foretold, s.Coming(5))
			}
		}
		return arrived, foretold
	}
	want, _ := run(false)
	got, foretold := run(true)
	if !slices.Equal(got, want) || len(want) < 100 {
		t.Fatalf("%d arrived with looking, and %d without", len(got), len(want))
	}
	for i, coming := range foretold {
		if !slices.Equal(coming, want[i:min(i+5, len(want))]) {
			t.Fatalf("after %d arrivals, %v were said to be coming", i, coming)
		}
	}
}
