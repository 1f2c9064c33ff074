package sim_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

const ms = time.Millisecond

func drawClients(t *rapid.T) sim.Clients {
	return sim.Clients{
		Retries: rapid.IntRange(0, 3).Draw(t, "retries"), Patience: time.Duration(rapid.IntRange(0, 60).Draw(t, "patience")) * ms,
		Backoff: sim.Backoff{
			Base: time.Duration(rapid.IntRange(0, 20).Draw(t, "backoff")) * ms, Exponential: rapid.Bool().Draw(t, "exp"),
		},
	}
}

func run(t testing.TB, streams []sim.Stream, span time.Duration, edit func(*sim.Load), settings scheduling.Settings) *sim.Simulator {
	t.Helper()
	load, err := sim.PoissonLoad(streams, sim.Service{Distribution: sim.Exponential, Mean: serviceTime}, settings.Weights, span)
	if err != nil {
		t.Fatal(err)
	}
	edit(&load)
	s, err := load.Start(settings, 3)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// A call is known by its service time, which all its attempts share and no other call has.
func TestEachClientDoesWhatItsAttemptsFatesTellItTo(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		clients := drawClients(r)
		s := run(t, []sim.Stream{{Name: "a", Rate: 300}}, 300*ms, func(l *sim.Load) { l.Clients = clients }, drawSettings(r))
		calls := make(map[time.Duration][]sim.Event) // how each attempt left the queue
		s.Observe = func(e sim.Event) {
			if e.Kind != sim.Arrived && e.Kind != sim.GaveUp && e.Kind != sim.WillRetry {
				calls[e.Request.Value.Service] = append(calls[e.Request.Value.Service], e)
			}
		}
		s.AdvanceTo(sim.Forever)
		want := sim.Calls{Calls: len(calls)}
		for _, fates := range calls {
			slices.SortFunc(fates, func(a, b sim.Event) int { return int(a.Request.Value.Try - b.Request.Value.Try) })
			want = want.Plus(checkCall(r, clients, fates))
		}
		if got := s.OverallCalls(); got != want || !s.Done() {
			r.Fatalf("counted %+v, want %+v", got, want)
		}
	})
}

func checkCall(t *rapid.T, c sim.Clients, fates []sim.Event) (got sim.Calls) {
	for try, e := range fates {
		deadline, failed := sim.Forever, e.At
		if c.Patience > 0 {
			deadline = e.Request.Arrived + c.Patience
		}
		if e.Kind == sim.Started && e.Until <= deadline {
			got.Succeeded++
		} else if e.Kind == sim.Started {
			got.Wasted, failed = got.Wasted+1, deadline
		}
		if last := try == len(fates)-1; last != (got.Succeeded > 0 || try == c.Retries) {
			t.Fatalf("under %+v a call made the attempts %+v", c, fates)
		} else if last {
			got.Failed = 1 - got.Succeeded
			break
		}
		least, most := c.Backoff.Base, c.Backoff.Base
		if c.Backoff.Exponential {
			least, most = 0, most<<try
		}
		if waited := fates[try+1].Request.Arrived - min(failed, deadline); waited < least || waited > most {
			t.Fatalf("under %+v a client waited %v after %+v", c, waited, e)
		}
	}
	return got
}

// In M/M/1 the time to an answer is exponential, with rate μ - λ.
func TestPatienceAgreesWithMM1(t *testing.T) {
	settings := usual(scheduling.FIFO)
	settings.Capacity, settings.Timeout = 0, 0
	s := run(t, []sim.Stream{{Name: "a", Rate: 50}}, time.Hour, func(l *sim.Load) { l.Clients.Patience = 30 * ms }, settings)
	s.AdvanceTo(sim.Forever)
	near(t, "the share in time", s.Calls(0).SucceededShare(), 1-math.Exp(-50*0.03), 0.01)
}

func TestASurgeMultipliesTheRateWhileItLasts(t *testing.T) {
	for _, factor := range []float64{0, 0.5, 4} {
		s := run(t, []sim.Stream{{Name: "a", Rate: 2000}}, 30*time.Second, func(l *sim.Load) {
			*l, _ = l.WithSurge(sim.Surge{From: 10 * time.Second, To: 20 * time.Second, Factor: factor})
		}, usual(scheduling.FIFO))
		before := 0
		for _, rate := range []float64{1, 1, factor, factor, 1, 1} {
			s.AdvanceTo(s.Now() + 5*time.Second)
			near(t, fmt.Sprint("arrivals up to ", s.Now()), float64(s.Counts(0).Arrived-before), 10_000*rate, 400*math.Sqrt(rate))
			before = s.Counts(0).Arrived
			if err := s.SetRates([]float64{2000}); err != nil { // which must not lose its place in the surge
				t.Fatal(err)
			}
		}
	}
}

func TestBackoffsAndSurgesAreReadAsTheyAreWritten(t *testing.T) {
	for text, good := range map[string]bool{
		"none": true, "fixed:1s": true, "exp:100ms": true, "": false, "exp": false, "fixed:-1s": false, "none:1s": false, "exp:5": false,
	} {
		var b sim.Backoff
		if err := b.UnmarshalText([]byte(text)); (err == nil) != good || good && b.String() != text {
			t.Errorf("%q was read as %v, %v", text, b, err)
		}
	}
	for text, good := range map[string]bool{
		"10s,15s,3": true, "0s,1s,0.5": true, "10s,15s": false, "5s,5s,2": false, "1s,2s,NaN": false, "10,15,3": false,
	} {
		var s sim.Surge
		err := s.UnmarshalText([]byte(text))
		if again, _ := s.MarshalText(); (err == nil) != good || good && string(again) != text {
			t.Errorf("%q was read as %v, %v", text, s, err)
		}
	}
}
