package live_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
)

const mostWorkers = 4

// A storm keeps its own count of what its callers were told.
type storm struct {
	*live.Scheduler
	running, served, panicked, timedOut, rejected, cancelled atomic.Int64
}

// All times are a few whole milliseconds, so that turns, timeouts, cancellations
// and changes often fall on the same instant and race.
func upTo(ms int, random *rand.Rand) time.Duration {
	return time.Duration(random.IntN(ms+1)) * time.Millisecond
}

func (s *storm) request(t *testing.T, random *rand.Rand) {
	ctx, cancel := context.WithTimeout(t.Context(), upTo(12, random))
	defer cancel()
	defer func() {
		if recover() != nil {
			s.panicked.Add(1)
		}
	}()
	class := scheduling.Class{Name: string(rune('a' + random.IntN(5))), Content: float64(random.IntN(2))}
	err := s.Do(ctx, class, func(context.Context) error {
		s.served.Add(1)
		defer s.running.Add(-1)
		if n := s.running.Add(1); n > mostWorkers {
			t.Errorf("%d are running at once", n)
		}
		time.Sleep(upTo(2, random))
		if random.IntN(10) == 0 {
			panic("out of order")
		}
		return nil
	})
	switch {
	case errors.Is(err, live.ErrTimedOut):
		s.timedOut.Add(1)
	case errors.Is(err, live.ErrRejected):
		s.rejected.Add(1)
	case errors.Is(err, context.DeadlineExceeded):
		s.cancelled.Add(1)
	}
}

func (s *storm) meddle(t *testing.T, random *rand.Rand) {
	config := live.Config{Workers: 1 + random.IntN(mostWorkers), Config: scheduling.Config{
		Policy:   scheduling.Policies()[random.IntN(len(scheduling.Policies()))],
		Weights:  scheduling.Weights{Content: random.Float64(), Wait: random.Float64()},
		Capacity: random.IntN(40),
		Timeout:  max(0, upTo(6, random)-time.Nanosecond),
	}}
	if err := s.Configure(config); err != nil {
		t.Error(err)
	}
	if c := total(s.Scheduler); c.Arrived != c.Served+c.TimedOut+c.Rejected+c.Cancelled+c.Left {
		t.Errorf("%+v does not add up", c)
	}
	time.Sleep(upTo(5, random))
}

func TestNoRequestIsLostInAStorm(t *testing.T) {
	const callers, each = 40, 400
	synctest.Test(t, func(t *testing.T) {
		config := live.DefaultConfig()
		config.Workers = mostWorkers
		scheduler, err := live.New(config, low)
		must(t, err)
		s := &storm{Scheduler: scheduler}
		var all sync.WaitGroup
		for seed := range uint64(callers + 1) {
			act, random := s.request, rand.New(rand.NewPCG(seed, 0))
			if seed == callers {
				act = s.meddle
			}
			all.Go(func() {
				for range each {
					act(t, random)
					time.Sleep(upTo(1, random))
				}
			})
		}
		all.Wait()

		told := scheduling.Counts{
			Arrived: callers * each, Served: int(s.served.Load()),
			TimedOut: int(s.timedOut.Load()), Rejected: int(s.rejected.Load()), Cancelled: int(s.cancelled.Load()),
		}
		if got, busy := total(scheduler), s.Snapshot(0).Busy; got != told || busy != 0 {
			t.Errorf("counted %+v with %d busy, but the callers were told %+v", got, busy, told)
		}
		if min(told.TimedOut, told.Rejected, told.Cancelled, int(s.panicked.Load())) < 100 {
			t.Errorf("too calm to prove anything: %+v and %d panics", told, s.panicked.Load())
		}
	})
}
