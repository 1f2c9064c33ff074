package sim_test

import (
	"encoding/json"
	"maps"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

const serviceTime = 10 * time.Millisecond

// usual has one worker, 100 places and a timeout of 500 ms.
func usual(policy scheduling.Policy) scheduling.Settings {
	weights := scheduling.PaperSetup().Weights()
	return scheduling.Settings{Workers: 1, Config: scheduling.Config{Policy: policy, Weights: weights, Capacity: 100, Timeout: 500 * time.Millisecond}}
}

// start returns a simulator whose first class is high and whose others are low.
func start(t testing.TB, settings scheduling.Settings, distribution sim.Distribution, rates ...float64) *sim.Simulator {
	t.Helper()
	source, err := sim.NewPoisson(rates, sim.Service{Distribution: distribution, Mean: serviceTime}, 1)
	if err != nil {
		t.Fatal(err)
	}
	classes := make([]scheduling.Class, len(rates))
	classes[0].Content = 1
	s, err := sim.New(settings, classes, source)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.5g, want %.5g ± %.2g", what, got, want, tolerance)
	}
}

func share(c scheduling.Counts) float64 { return float64(c.Served) / float64(c.Arrived-c.Left) }

type closedForm struct {
	Name              string
	Policy            scheduling.Policy
	Service           sim.Distribution
	Workers, Capacity int
	Rates             map[string]float64
	MeanWait          map[string]float64 `json:"mean_wait_ms"`
	OverallMeanWait   float64            `json:"overall_mean_wait_ms"`
	RejectedShare     float64            `json:"rejected_share"`
}

func TestClosedForms(t *testing.T) {
	data, err := os.ReadFile("../testdata/scheduling.json")
	if err != nil {
		t.Fatal(err)
	}
	var vectors struct{ Theory []closedForm }
	if err := json.Unmarshal(data, &vectors); err != nil || len(vectors.Theory) != 6 {
		t.Fatalf("%d closed forms, error %v", len(vectors.Theory), err)
	}
	for _, form := range vectors.Theory {
		t.Run(form.Name, form.check)
	}
}

func (f closedForm) check(t *testing.T) {
	const requests, tolerance = 500_000, 0.03
	names := slices.Sorted(maps.Keys(f.Rates)) // high before low
	var rates []float64
	var total float64
	for _, name := range names {
		rates, total = append(rates, f.Rates[name]), total+f.Rates[name]
	}
	settings := usual(f.Policy)
	settings.Workers, settings.Capacity, settings.Timeout = f.Workers, f.Capacity, 0
	s := start(t, settings, f.Service, rates...)
	s.AdvanceTo(time.Duration(requests/total) * time.Second)

	counts, waits := s.Overall()
	near(t, "the rejected share", float64(counts.Rejected)/float64(counts.Arrived), f.RejectedShare, tolerance*f.RejectedShare)
	for name, want := range f.MeanWait {
		near(t, "the mean wait of "+name, s.Waits(slices.Index(names, name)).Mean, want, tolerance*want)
	}
	if want := f.OverallMeanWait; want > 0 {
		near(t, "the overall mean wait", waits.Mean, want, tolerance*want)
	}
}

// In M/M/1 a wait is longer than t with probability ρ·exp(−(μ−λ)t).
func TestPercentilesOfMM1(t *testing.T) {
	s := start(t, scheduling.Settings{Workers: 1, Config: scheduling.Config{Policy: scheduling.FIFO}}, sim.Exponential, 35, 35)
	s.AdvanceTo(2 * time.Hour)
	_, waits := s.Overall()
	near(t, "the median", waits.P50, 1000*math.Log(0.7/0.5)/30, 0.5)
	near(t, "p99", waits.P99, 1000*math.Log(0.7/0.01)/30, 7)
}

func TestAdaptiveUnderOverload(t *testing.T) {
	run := func(high, low float64) *sim.Simulator {
		s := start(t, usual(scheduling.Adaptive), sim.Fixed, high, low)
		s.AdvanceTo(2 * time.Minute)
		return s
	}
	for _, low := range []float64{140, 2000} {
		s := run(60, low)
		if share(s.Counts(0)) < 0.99 || s.Waits(0).P50 >= 50 || s.Waits(1).P50 >= 50 {
			t.Errorf("with %v low: %v of high served, median waits %v and %v ms", low, share(s.Counts(0)), s.Waits(0).P50, s.Waits(1).P50)
		}
	}
	flood := run(2000, 100)
	if all, _ := flood.Overall(); float64(flood.Counts(1).Served) < 0.09*float64(all.Served) {
		t.Errorf("a flood of high left low %d of %d turns", flood.Counts(1).Served, all.Served)
	}
	if all, _ := run(45, 45).Overall(); share(all) <= 0.999 {
		t.Errorf("at 90%% load only %v were served", share(all))
	}
}

// The figures come from a separate implementation of the policies.
func TestPoliciesSideBySide(t *testing.T) {
	for _, c := range []struct {
		policy                 scheduling.Policy
		rates, served, medians [2]float64
	}{
		{scheduling.FIFO, [2]float64{60, 140}, [2]float64{0.5, 0.5}, [2]float64{496, 496}},
		{scheduling.Strict, [2]float64{60, 140}, [2]float64{1, 0.29}, [2]float64{9, 494}},
		{scheduling.Paper, [2]float64{60, 140}, [2]float64{0.84, 0.36}, [2]float64{489, 496}},
		{scheduling.Adaptive, [2]float64{60, 140}, [2]float64{0.998, 0.29}, [2]float64{10, 5}},
		{scheduling.Strict, [2]float64{60, 2000}, [2]float64{0.1, 0.05}, [2]float64{9, 500}},
		{scheduling.Adaptive, [2]float64{60, 2000}, [2]float64{0.999, 0.02}, [2]float64{10, 2}},
		{scheduling.Strict, [2]float64{200, 100}, [2]float64{0.5, 0}, [2]float64{492}},
		{scheduling.Adaptive, [2]float64{200, 100}, [2]float64{0.45, 0.1}, [2]float64{3, 7}},
	} {
		t.Run(string(c.policy), func(t *testing.T) {
			s := start(t, usual(c.policy), sim.Fixed, c.rates[:]...)
			s.AdvanceTo(2 * time.Minute)
			for class, name := range []string{"high", "low"} {
				near(t, "the share of "+name, share(s.Counts(class)), c.served[class], 0.02)
				if c.served[class] > 0 {
					near(t, "the median of "+name, s.Waits(class).P50, c.medians[class], 3)
				}
			}
		})
	}
}
