package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// frameBudget is how long a frame may simulate for.
const frameBudget = 15 * time.Millisecond

// burstSize fills the usual queue.
const burstSize = 100

// simFeed is a synthetic load or a trace, in the simulator.
type simFeed struct {
	simulator *sim.Simulator
	load      queuecmd.Load
	seed      uint64
	result    *queuecmd.SimResult // if a command ran the simulator to its end
	service   time.Duration       // of a burst's requests; if 0, that of the last one served

	served sim.Request       // the last
	before scheduling.Counts // the totals before the last move
}

// newSimFeed returns a load at time 0. service is that of a burst's requests, or 0 for a trace's own.
func newSimFeed(load queuecmd.Load, run queuecmd.RunFlags, service time.Duration) (*simFeed, error) {
	simulator, err := load.Charted(run.Settings(load), run.Seed)
	return &simFeed{simulator: simulator, load: load, seed: run.Seed, service: service}, err
}

func endedSimFeed(load queuecmd.Load, result *queuecmd.SimResult) *simFeed {
	return &simFeed{simulator: result.Simulator, load: load, result: result}
}

// blankFeed stands in for a source that cannot run yet. Nothing arrives, and it has ended.
func blankFeed() *simFeed {
	nothing := sim.Load{Classes: rules.None().Classes(), Source: func(uint64) (sim.Source, error) {
		return new(sim.Poisson), nil
	}}
	run := queuecmd.RunFlags{Policy: scheduling.FIFO, WorkersFlag: queuecmd.WorkersFlag{Workers: 1}}
	f, _ := newSimFeed(queuecmd.Load{Load: nothing}, run, 0) // these are right
	return f
}

func plain(r sim.Request) request {
	return request{Number: r.Number, Class: r.Class, Arrived: r.Arrived}
}

func (f *simFeed) state() state {
	s := state{now: f.simulator.Now(), config: f.simulator.Settings().Config, waiting: f.waiting}
	leader, reason, _ := f.simulator.Next()
	s.leader, s.reason = plain(leader), reason
	for class, named := range f.load.Classes {
		s.classes = append(s.classes, classState{named, f.simulator.Counts(class)})
	}
	return s
}

func (f *simFeed) waiting(class int) iter.Seq[request] {
	return func(yield func(request) bool) {
		for r := range f.simulator.Waiting(class) {
			if !yield(plain(r)) {
				return
			}
		}
	}
}

func (f *simFeed) advance(by time.Duration, followed *selection) (err error) {
	ctx, cancel := context.WithTimeout(context.Background(), frameBudget)
	defer cancel()
	end := f.simulator.Now() + by
	if !f.load.Whole {
		end = min(end, f.load.Span)
	}
	f.move(followed, func() { err = f.simulator.Run(ctx, end, func(time.Duration) {}) })
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}

func (f *simFeed) step(followed *selection) {
	f.move(followed, func() {
		if !f.simulator.Step() {
			f.simulator.AdvanceTo(f.load.Span)
		}
	})
}

// burst deals its requests out to the classes in turn.
func (f *simFeed) burst(followed *selection) {
	if f.service == 0 && f.served.Number == 0 {
		f.step(followed) // to learn how long this trace's requests take
	}
	classes, service := prominent(f.state()), cmp.Or(f.service, f.served.Value.Service)
	f.move(followed, func() {
		for n := range burstSize {
			f.simulator.Burst(classes[n%len(classes)], 1, service)
		}
	})
}

// A tuning is a change that a simulation can take as it runs.
type tuning struct {
	settings scheduling.Settings
	rates    []float64 // nil for a trace
	summary  queuecmd.LoadSummary
}

func (f *simFeed) tune(change tuning, followed *selection) (err error) {
	f.load.Summary = change.summary
	f.move(followed, func() {
		if err = f.simulator.Configure(change.settings); err == nil && change.rates != nil {
			err = f.simulator.SetRates(change.rates)
		}
	})
	return err
}

// move makes a change to the simulator, and tells the followed request its fate.
func (f *simFeed) move(followed *selection, change func()) {
	f.before = f.state().total()
	left := func(r sim.Request, fate scheduling.Fate) {
		if !followed.followed() || r.Number != followed.Number {
			return
		}
		at := f.simulator.Now()
		if fate == scheduling.TimedOut { // the simulator notices only at its next event
			at = r.Arrived + f.simulator.Settings().Timeout
		}
		followed.leave(fate, at)
	}
	f.simulator.Dropped = left
	f.simulator.Served = func(r sim.Request) {
		f.served = r
		left(r, scheduling.Served)
	}
	change()
}

func (f *simFeed) done() bool {
	if f.load.Whole {
		return f.simulator.Done()
	}
	return f.simulator.Now() >= f.load.Span
}

func (f *simFeed) length() time.Duration { return f.load.Span }

func (f *simFeed) view() view.View {
	result := f.result
	if result == nil {
		result = queuecmd.NewSimResult(f.simulator, f.load, f.seed)
	}
	v := result.View()
	// The time axis doubles as the run goes on, so that it seldom moves.
	reach := f.load.Span
	for reach > f.load.Span/8 && reach/2 > f.simulator.Now() {
		reach /= 2
	}
	for i := range v.Charts {
		v.Charts[i].X.Max = max(v.Charts[i].X.Max, reach.Seconds())
	}
	return v
}

func (f *simFeed) latest() string {
	now := f.state().total()
	if now.Arrived == 0 {
		return "Press Run to watch the queue. The sliders act on it as it runs."
	}
	return fmt.Sprintf("Just now %s arrived, %s served and %s dropped. Waiting: %s. Workers busy: %s of %s.",
		view.Figure(now.Arrived-f.before.Arrived), view.Figure(now.Served-f.before.Served),
		view.Figure(now.Dropped()-f.before.Dropped()),
		view.Figure(now.Left), view.Figure(f.simulator.Busy()), view.Figure(f.simulator.Settings().Workers))
}
