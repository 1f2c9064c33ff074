package live_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
)

// A synctest bubble fails its test if a goroutine is left blocked in it, so each
// of these tests also shows that none leaks.

var (
	high = scheduling.Class{Name: "high", Content: 1}
	low  = scheduling.Class{Name: "low"}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// total adds up the counts of all classes.
func total(s *live.Scheduler) (sum scheduling.Counts) {
	for _, class := range s.Snapshot(0).Classes {
		sum = sum.Plus(class.Counts)
	}
	return sum
}

// A counter is a scheduler with one worker, two places and a timeout of a second.
type counter struct {
	*live.Scheduler
	t *testing.T
}

func atCounter(t *testing.T, test func(*testing.T, counter)) {
	synctest.Test(t, func(t *testing.T) {
		config := live.DefaultConfig()
		config.Policy, config.Workers, config.Capacity, config.Timeout = scheduling.Strict, 1, 2, time.Second
		s, err := live.New(config, low)
		must(t, err)
		test(t, counter{s, t})
	})
}

// A call is a request whose work lasts until it is finished, or the test ends.
type call struct {
	cancel, finish context.CancelFunc
	ran            chan struct{}
	result         chan error
}

func (c counter) call(class scheduling.Class) *call {
	wanted, cancel := context.WithCancel(c.t.Context())
	working, finish := context.WithCancel(c.t.Context())
	call := &call{cancel: cancel, finish: finish, ran: make(chan struct{}, 1), result: make(chan error, 1)}
	go func() {
		call.result <- c.Do(wanted, class, func(context.Context) error {
			call.ran <- struct{}{}
			<-working.Done()
			return nil
		})
	}()
	synctest.Wait()
	return call
}

func (c counter) change(edit func(*live.Config)) {
	config := c.Config()
	edit(&config)
	must(c.t, c.Configure(config))
}

func (c counter) wantRan(want bool, calls ...*call) {
	c.t.Helper()
	synctest.Wait()
	for i, call := range calls {
		if got := len(call.ran) == 1; got != want {
			c.t.Errorf("call %d ran: %v, want %v", i, got, want)
		}
	}
}

// wantDropped requires that a call has returned by now, and never ran.
func (c counter) wantDropped(call *call, want error) {
	c.t.Helper()
	c.wantRan(false, call)
	if len(call.result) == 0 {
		c.t.Errorf("still waiting, want %v", want)
	} else if got := <-call.result; !errors.Is(got, want) {
		c.t.Errorf("got %v, want %v", got, want)
	}
}

func (c counter) wantCounts(want scheduling.Counts) {
	c.t.Helper()
	synctest.Wait()
	if got := total(c.Scheduler); got != want {
		c.t.Errorf("counts are %+v, want %+v", got, want)
	}
}

func TestADroppedRequestLeavesAtOnce(t *testing.T) {
	atCounter(t, func(_ *testing.T, c counter) {
		c.call(low)
		cancelled := c.call(low)
		time.Sleep(300 * time.Millisecond)
		late := c.call(low)
		c.wantDropped(c.call(high), live.ErrRejected)
		cancelled.cancel()
		c.wantDropped(cancelled, context.Canceled)
		time.Sleep(time.Second)
		c.wantCounts(scheduling.Counts{Arrived: 4, Served: 1, Rejected: 1, Cancelled: 1, Left: 1})
		time.Sleep(time.Nanosecond)
		c.wantDropped(late, live.ErrTimedOut)
	})
}

func TestARequestCancelledBeforeItsTurnNeverRuns(t *testing.T) {
	atCounter(t, func(t *testing.T, c counter) {
		gone, cancel := context.WithCancel(t.Context())
		cancel()
		refused := func() {
			if err := c.Do(gone, high, func(context.Context) error { return nil }); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
		}
		refused() // though a worker is idle
		c.change(func(c *live.Config) { c.Policy = scheduling.Adaptive })
		var first, second *call
		must(t, c.Do(t.Context(), low, func(context.Context) error {
			first, second = c.call(low), c.call(low)
			refused() // and displaces nobody
			first.cancel()
			return nil // most likely before the first has woken
		}))
		c.wantDropped(first, context.Canceled)
		c.wantRan(true, second)
		c.wantCounts(scheduling.Counts{Arrived: 5, Served: 2, Cancelled: 3})
	})
}

func TestChangesReachThoseWhoWait(t *testing.T) {
	atCounter(t, func(t *testing.T, c counter) {
		c.change(func(c *live.Config) { c.Capacity = 0 })
		running, a, b, vip := c.call(low), c.call(low), c.call(low), c.call(high)
		c.change(func(c *live.Config) { c.Policy, c.Workers = scheduling.FIFO, 2 })
		c.wantRan(true, a)
		c.change(func(c *live.Config) { c.Policy, c.Workers = scheduling.Strict, 1 })
		running.finish()
		c.wantRan(false, b, vip)
		a.finish()
		c.wantRan(true, vip)
		c.change(func(c *live.Config) { c.Timeout = time.Millisecond })
		time.Sleep(2 * time.Millisecond)
		c.wantDropped(b, live.ErrTimedOut)

		demoted, promoted := c.call(high), c.call(low)
		c.call(scheduling.Class{Name: low.Name, Content: 2})
		vip.finish()
		c.wantRan(true, promoted)
		c.wantRan(false, demoted)

		before := c.Config()
		if c.Configure(live.Config{Config: before.Config}) == nil || c.Configure(live.Config{Workers: 9}) == nil || !reflect.DeepEqual(c.Config(), before) {
			t.Error("wrong settings were taken")
		}
		if c.Do(t.Context(), scheduling.Class{Name: "new", Content: math.NaN()}, nil) == nil {
			t.Error("a level that is no number was taken")
		}
	})
}

func TestSnapshot(t *testing.T) {
	atCounter(t, func(t *testing.T, c counter) {
		for range 40 {
			must(t, c.Do(t.Context(), low, func(context.Context) error { return nil }))
		}
		c.call(low)
		time.Sleep(time.Second)
		c.call(high)
		c.call(high)
		c.call(low)
		time.Sleep(time.Millisecond)

		got := c.Snapshot(1)
		waiting := []live.Request{{Number: 42, Class: high, Arrived: time.Second, Waited: time.Millisecond}}
		if state := got.Classes[1]; got.Busy != 1 || state.Counts.Left != 2 || !slices.Equal(state.Waiting, waiting) {
			t.Errorf("%d busy, and %+v", got.Busy, state)
		}
		recent := []live.Outcome{
			{Request: live.Request{Number: 44, Class: low, Arrived: time.Second}, Fate: scheduling.Rejected},
			{
				Request: live.Request{Number: 41, Class: low}, Fate: scheduling.Served,
				Reason: scheduling.Reason{Criterion: scheduling.ByLevel},
			},
		}
		if len(got.Recent) != 32 || !slices.Equal(got.Recent[:2], recent) || got.Recent[31].Number != 11 {
			t.Errorf("recent: %+v", got.Recent)
		}
		c.ResetCounts()
		c.wantCounts(scheduling.Counts{Arrived: 2, Left: 2})
	})
}

func TestAnIdleWorkerCostsNoAllocation(t *testing.T) {
	s, err := live.New(live.DefaultConfig(), low)
	must(t, err)
	ctx := t.Context()
	if n := testing.AllocsPerRun(1000, func() { _ = s.Do(ctx, low, context.Context.Err) }); n > 0 {
		t.Errorf("%v allocations a call", n)
	}
}

func BenchmarkDo(b *testing.B) {
	s, err := live.New(live.DefaultConfig(), low)
	must(b, err)
	for ctx := b.Context(); b.Loop(); {
		_ = s.Do(ctx, low, context.Context.Err)
	}
}
