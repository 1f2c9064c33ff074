package queue

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// frameBudget is how long a frame may simulate for.
const frameBudget = 10 * time.Millisecond

// burstSize fills the usual queue.
const burstSize = 100

// simFeed is a synthetic load or a trace, in the simulator.
type simFeed struct {
	simulator *sim.Simulator
	load      queuecmd.Load
	seed      uint64
	expected  stage.Key
	result    *queuecmd.SimResult // if a command ran the simulator to its end
}

// newSimFeed returns a load at time 0. expected are the classes that are known to get requests.
func newSimFeed(load queuecmd.Load, run queuecmd.RunFlags, expected stage.Key) (*simFeed, error) {
	simulator, err := load.Charted(run.Settings(load), run.Seed)
	return &simFeed{simulator: simulator, load: load, seed: run.Seed, expected: expected}, err
}

func endedSimFeed(load queuecmd.Load, result *queuecmd.SimResult) *simFeed {
	expected := stage.Key(nil).With(stage.OfSimulator(result.Simulator))
	return &simFeed{simulator: result.Simulator, load: load, seed: result.Seed, expected: expected, result: result}
}

// under returns the same arrivals at time 0, before the same server with another policy.
func (f *simFeed) under(policy scheduling.Policy) (*simFeed, error) {
	load, settings := f.load, f.simulator.Settings()
	load.Clients, settings.Policy = f.simulator.Clients(), policy
	simulator, err := load.Start(settings, f.seed)
	return &simFeed{simulator: simulator, load: load, seed: f.seed}, err
}

func (f *simFeed) state() state {
	leader, reason, _ := f.simulator.Next()
	s := state{State: stage.OfSimulator(f.simulator), leader: stage.Plain(leader), reason: reason}
	s.Tenant = f.load.Tenant
	if f.result == nil {
		s.Coming = f.simulator.Coming(stage.MostComing)
	}
	return s
}

func (f *simFeed) listen(hear func(sim.Event)) {
	if f.result == nil { // a result must not keep the page
		f.simulator.Observe = hear
	}
}

func (f *simFeed) advance(by time.Duration) error {
	if f.done() {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), frameBudget)
	defer cancel()
	err := f.simulator.Run(ctx, min(f.simulator.Now()+by, f.load.End()), func(time.Duration) {})
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}

func (f *simFeed) step() {
	if !f.simulator.Step() {
		f.simulator.AdvanceTo(f.load.Span)
	}
}

// burst deals requests of the mean service time out to some classes in turn.
func (f *simFeed) burst(classes []int) {
	service := time.Duration(f.load.Summary.Service.Mean * float64(time.Millisecond))
	for n := range burstSize {
		f.simulator.Burst(classes[n%len(classes)], 1, service)
	}
}

// A tuning is a change that a simulation can take as it runs.
type tuning struct {
	settings scheduling.Settings
	rates    []float64 // nil for a trace
	clients  sim.Clients
	summary  queuecmd.LoadSummary
}

func (f *simFeed) tune(change tuning) error {
	f.load.Summary = change.summary
	err := cmp.Or(f.simulator.Configure(change.settings), f.simulator.SetClients(change.clients))
	if err != nil || change.rates == nil {
		return err
	}
	return f.simulator.SetRates(change.rates)
}

func (f *simFeed) done() bool {
	if f.load.Whole {
		return f.simulator.Done()
	}
	return f.simulator.Now() >= f.load.Span
}

func (f *simFeed) length() time.Duration { return f.load.Span }

func (f *simFeed) key() stage.Key { return f.expected }

func (f *simFeed) view(key stage.Key) view.View {
	result := f.result
	if result == nil {
		result = queuecmd.NewSimResult(f.simulator, f.load, f.seed)
	}
	v := result.View()
	if f.result == nil || !f.load.Whole { // a trace's result has the key's colours, and a timeline without the backlog
		byClass := queuecmd.TimelineCharts(f.simulator.Timeline(), f.load.Classes, key)
		copy(v.Charts[len(v.Charts)-len(byClass):], byClass)
	}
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
