package sim_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

func drawSettings(t *rapid.T) scheduling.Settings {
	s := usual(rapid.SampledFrom(scheduling.Policies()).Draw(t, "policy"))
	s.Workers = rapid.IntRange(1, 5).Draw(t, "workers")
	s.Capacity = rapid.IntRange(0, 20).Draw(t, "capacity")
	s.Timeout = time.Duration(rapid.IntRange(0, 100).Draw(t, "timeout")) * time.Millisecond
	return s
}

func TestEveryRequestIsCountedOnceWhateverChanges(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		s := start(t, drawSettings(r), sim.Exponential, 100, 200)
		var served [2]int
		s.Observe = func(e sim.Event) {
			if e.Kind == sim.Started {
				served[e.Request.Class]++
			}
		}
		for range 10 {
			s.AdvanceTo(s.Now() + time.Duration(rapid.IntRange(0, 200).Draw(r, "ms"))*time.Millisecond)
			s.Burst(rapid.IntRange(0, 1).Draw(r, "class"), rapid.IntRange(0, 30).Draw(r, "burst"), serviceTime)
			if err := errors.Join(s.Configure(drawSettings(r)), s.SetClients(drawClients(r)),
				s.SetRates([]float64{rapid.Float64Range(0, 500).Draw(r, "rate"), 0})); err != nil {
				r.Fatal(err)
			}
			for class := range served {
				c := s.Counts(class)
				if c.Served != served[class] || c.Arrived != c.Served+c.TimedOut+c.Rejected+len(slices.Collect(s.Waiting(class))) {
					r.Fatalf("%+v, with %d seen served", c, served[class])
				}
			}
			if s.Len() > 0 && s.Busy() < s.Settings().Workers {
				r.Fatalf("%d wait while a worker is free", s.Len())
			}
		}
	})
}

func TestSteppingAndRecordingChangeNothing(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		settings := drawSettings(r)
		whole, stepped := start(t, settings, sim.Exponential, 100, 200), start(t, settings, sim.Exponential, 100, 200)
		clients := drawClients(r)
		if err := errors.Join(whole.SetClients(clients), stepped.SetClients(clients)); err != nil {
			r.Fatal(err)
		}
		stepped.Record(7 * time.Millisecond)
		stepped.Observe = func(sim.Event) {}
		for range 20 {
			stepped.Step()
			stepped.AdvanceTo(stepped.Now() + time.Duration(rapid.IntRange(0, 50).Draw(r, "ms"))*time.Millisecond)
		}
		whole.AdvanceTo(stepped.Now())
		for class := range 2 {
			if whole.Counts(class) != stepped.Counts(class) || whole.Waits(class) != stepped.Waits(class) ||
				whole.Calls(class) != stepped.Calls(class) {
				r.Fatalf("at once %+v, in steps %+v", whole.Counts(class), stepped.Counts(class))
			}
		}
	})
}

func TestRatesChangeAtOnce(t *testing.T) {
	s := start(t, usual(scheduling.FIFO), sim.Fixed, 0, 0)
	for _, rates := range [][]float64{{1000, 0}, {0, 0}, {0, 3000}} {
		if err := s.SetRates(rates); err != nil {
			t.Fatal(err)
		}
		s.AdvanceTo(s.Now() + 10*time.Second)
	}
	near(t, "high", float64(s.Counts(0).Arrived), 10_000, 400)
	near(t, "low", float64(s.Counts(1).Arrived), 30_000, 700)
}

// The nth request of a burst waits for the n−1 before it.
func TestTimelineFollowsABurst(t *testing.T) {
	s := start(t, scheduling.Settings{Workers: 1, Config: scheduling.Config{Policy: scheduling.FIFO}}, sim.Fixed, 0)
	s.Record(20 * time.Second)
	s.Burst(0, 4000, serviceTime)
	s.AdvanceTo(40 * time.Second)
	timeline := s.Timeline()
	if len(timeline) != 3 || timeline[1].Counts[0].Left != 2000 {
		t.Fatalf("%+v", timeline)
	}
	near(t, "the second interval's median", timeline[2].Waits[0].P50, 30_000, 100)
	near(t, "its p99", timeline[2].Waits[0].P99, 39_800, 100)

	s.AdvanceTo(100_000 * time.Hour)
	timeline = s.Timeline()
	if want := s.Now() - (sim.TimelineLength-1)*20*time.Second; len(timeline) != sim.TimelineLength || timeline[0].Time != want {
		t.Errorf("%d samples from %v, want them from %v", len(timeline), timeline[0].Time, want)
	}
}

func TestASimulationHasAMostWorkers(t *testing.T) {
	settings := usual(scheduling.FIFO)
	s := start(t, settings, sim.Fixed, 1)
	settings.Workers = scheduling.MaxWorkers + 1
	if _, err := sim.New(settings, s.Classes(), nil); err == nil || s.Configure(settings) == nil {
		t.Error("too many workers were taken")
	}
}

func TestRunStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := start(t, usual(scheduling.Adaptive), sim.Fixed, 1e9)
	if err := s.Run(ctx, sim.Forever, func(time.Duration) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestALongerRunAllocatesNothing(t *testing.T) {
	s := start(t, usual(scheduling.FIFO), sim.Fixed, 60, 140)
	s.AdvanceTo(time.Minute)
	if n := testing.AllocsPerRun(3, func() { s.AdvanceTo(s.Now() + time.Minute) }); n > 0 {
		t.Errorf("%v allocations a minute", n)
	}
}

func ExampleSimulator() {
	classes := scheduling.PaperClasses()
	for _, policy := range []scheduling.Policy{scheduling.FIFO, scheduling.Adaptive} {
		// Twice as many requests as one worker can serve.
		source, _ := sim.NewPoisson([]float64{60, 140}, sim.Service{Distribution: sim.Fixed, Mean: 10 * time.Millisecond}, 1)
		config := scheduling.Config{Policy: policy, Weights: scheduling.DefaultWeights(), Capacity: 100, Timeout: 500 * time.Millisecond}
		s, _ := sim.New(scheduling.Settings{Config: config, Workers: 1}, classes[:], source)
		s.AdvanceTo(2 * time.Minute)
		high := s.Counts(scheduling.High)
		fmt.Printf("%s serves %.1f of high\n", policy, float64(high.Served)/float64(high.Arrived))
	}
	// Output:
	// fifo serves 0.5 of high
	// adaptive serves 1.0 of high
}

// An operation is one request, at twice the load that can be served.
func BenchmarkSimulator(b *testing.B) {
	for _, size := range []struct{ classes, waiting int }{{2, 100}, {100, 1_000_000}} {
		for _, policy := range []scheduling.Policy{scheduling.Paper, scheduling.Adaptive} {
			b.Run(fmt.Sprintf("%s/%d classes/%d waiting", policy, size.classes, size.waiting), func(b *testing.B) {
				settings := usual(policy)
				settings.Capacity, settings.Timeout = size.waiting, 0
				s := start(b, settings, sim.Exponential, slices.Repeat([]float64{200 / float64(size.classes)}, size.classes)...)
				s.AdvanceTo(time.Duration(size.waiting) * serviceTime)
				for b.Loop() {
					s.AdvanceTo(s.Now() + serviceTime/2)
				}
			})
		}
	}
}
