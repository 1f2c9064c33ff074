package stage

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// Givens are what is known of a run before it begins.
type Givens struct {
	Span    time.Duration // of the arrivals
	Rates   []float64     // arrivals a second, by class
	Service time.Duration // the mean
	Surge   sim.Surge
}

func (g Givens) rate() (sum float64) {
	for _, rate := range g.Rates {
		sum += rate
	}
	return sum
}

func (g Givens) surges() bool { return g.Surge != sim.Surge{} }

// capacity returns how many requests the workers can serve in a second.
func (g Givens) capacity(s State) float64 {
	return float64(s.Settings.Workers) / max(g.Service, 1).Seconds()
}

// A Recording is a machine at a few hundred moments of a run, which can then be shown in any
// order. Its size depends on neither the length of the run nor the number of classes.
type Recording struct {
	givens   Givens
	key      Key
	shots    []shot // in the order of time
	marks    []film.Mark
	traffic  []traffic // nil unless the load or the clients change it over time
	refilled bool      // the queue is kept full, so the classes have no rates of their own
}

// A shot is a machine at one moment. Its state has a class for each group, and no way to the engine.
type shot struct {
	cue
	machine Machine
	groups  []group
	medians [MostColours]time.Duration // of the waits of those served, by look
}

// An engine is what a recording runs.
type engine interface {
	// runTo is given [sim.Forever] for the end of the run.
	runTo(ctx context.Context, now time.Duration) error
	state() State
	waits(class int) scheduling.Waits
}

// Record runs a load from its beginning. The recording names no tenant, since a tenant may be a key.
func Record(ctx context.Context, load sim.Load, s scheduling.Settings, seed uint64, g Givens) (*Recording, error) {
	simulator, err := load.Start(s, seed)
	if err != nil {
		return nil, err
	}
	g.Span = max(g.Span, time.Millisecond)
	charted := load.Clients.React() || g.surges()
	if charted {
		simulator.Record(g.Span / trafficBars)
	}
	r, run := &Recording{givens: g, key: KeyOf(load, g.Rates)}, &simulation{Simulator: simulator, load: load}
	if err := r.record(ctx, run, func(hear func(sim.Event)) { simulator.Observe = hear }); err != nil {
		return nil, err
	}
	if charted {
		r.traffic = trafficOf(run.timeline)
	}
	return r, nil
}

// SetUp returns a film of no length, which shows the machine before a load begins.
func SetUp(load sim.Load, s scheduling.Settings, seed uint64, g Givens) (film.Film, error) {
	simulator, err := load.Start(s, seed)
	if err != nil {
		return film.Film{}, err
	}
	r, run := &Recording{givens: g, key: KeyOf(load, g.Rates)}, &simulation{Simulator: simulator}
	r.keep(g.cues()[0], NewMachine(run.state()), run)
	return r.Film(nil), nil
}

// RecordExperiment runs the paper's experiment.
func RecordExperiment(ctx context.Context, setup scheduling.Setup) (*Recording, error) {
	e, err := scheduling.NewExperiment(setup)
	if err != nil {
		return nil, err
	}
	rate := 1 / setup.Service.Seconds() // roughly, which is enough to pace it
	r := &Recording{
		givens: Givens{Span: setup.Duration, Rates: []float64{rate, rate}, Service: setup.Service},
		key:    Key{scheduling.High, scheduling.Low}, refilled: true,
	}
	return r, r.record(ctx, &experiment{Experiment: e}, func(hear func(sim.Event)) { Listen(e, hear) })
}

func (r *Recording) record(ctx context.Context, e engine, listen func(func(sim.Event))) error {
	m, cues := NewMachine(e.state()), r.givens.cues()
	listen(m.Observe)
	r.keep(cues[0], m, e)
	for i, c := range cues[1:] {
		to := c.now
		if i == len(cues)-2 {
			to = sim.Forever
		}
		if err := e.runTo(ctx, to); err != nil {
			return err
		}
		r.mark(c, m.heard)
		if c.turning { // the machine is in another state by then, which the old sentence would belie
			m.sentence = ""
		}
		m.Update(e.state(), c.at-cues[i].at)
		r.keep(c, m, e)
	}
	return nil
}

func (r *Recording) keep(c cue, m *Machine, e engine) {
	s := shot{cue: c, machine: *m, groups: r.key.groups(m.state)}
	s.machine.moves, s.machine.heard = slices.Clone(m.moves), nil
	s.machine.state.Waiting, s.machine.state.Classes = nil, nil
	for _, g := range s.groups {
		s.machine.state.Classes = append(s.machine.state.Classes, g.Class)
	}
	for place, class := range r.key {
		s.medians[place] = time.Duration(e.waits(class).P50 * float64(time.Millisecond))
	}
	r.shots = append(r.shots, s)
}

// mark notes what has happened for the first time.
func (r *Recording) mark(c cue, heard []sim.Event) {
	note := func(name string, kind film.Kind, happened bool) {
		if happened && !slices.ContainsFunc(r.marks, func(m film.Mark) bool { return m.Name == name }) {
			r.marks = append(r.marks, film.Mark{Name: name, At: c.at, Kind: kind})
		}
	}
	was := func(kind sim.EventKind) bool {
		return slices.ContainsFunc(heard, func(e sim.Event) bool { return e.Kind == kind })
	}
	note("surge", film.Attack, r.givens.surges() && c.now >= r.givens.Surge.From)
	note("full", film.Fault, was(sim.Rejected) || was(sim.Displaced))
	note("timeout", film.Fault, was(sim.TimedOut))
	note("retry", film.Milestone, was(sim.WillRetry))
	note("calm", film.Milestone, r.givens.surges() && c.now >= r.givens.Surge.To)
}

func (r *Recording) length() time.Duration { return r.shots[len(r.shots)-1].at }

// shotAt returns the last shot up to a time, with its requests as much further on their ways.
func (r *Recording) shotAt(at time.Duration) *shot {
	at = min(max(at, 0), r.length())
	s := r.shots[sort.Search(len(r.shots), func(i int) bool { return r.shots[i].at > at })-1]
	s.machine.clock = at
	return &s
}

// when returns the time of the first shot by which so many seconds have been simulated.
func (r *Recording) when(seconds float64) time.Duration {
	return r.shots[sort.Search(len(r.shots)-1, func(i int) bool { return r.shots[i].now.Seconds() >= seconds })].at
}

func (r *Recording) clock(s *shot) string {
	digits := 1
	if s.now > 0 && s.now < 10*time.Second {
		digits = 3
	}
	return fmt.Sprintf("%.*f of %s s", digits, s.now.Seconds(), ThreeDigits(r.givens.Span.Seconds()))
}

type simulation struct {
	*sim.Simulator
	load     sim.Load
	timeline []sim.Sample // up to the last arrival
}

func (s *simulation) runTo(ctx context.Context, now time.Duration) error {
	quiet := func(time.Duration) {}
	if err := s.Run(ctx, min(now, s.load.Span), quiet); err != nil || now != sim.Forever {
		return err
	}
	s.timeline = s.Timeline()
	return s.Run(ctx, s.load.End(), quiet)
}

func (s *simulation) state() State {
	state := OfSimulator(s.Simulator)
	state.Coming = s.Coming(MostComing)
	return state
}

func (s *simulation) waits(class int) scheduling.Waits { return s.Waits(class) }

type experiment struct {
	*scheduling.Experiment
	since time.Duration // its last turn
}

func (e *experiment) runTo(ctx context.Context, now time.Duration) error {
	turn := e.Setup().Service
	for now-e.LastTurn().Time >= turn && e.Step() {
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	e.since = min(now-e.LastTurn().Time, turn)
	return nil
}

func (e *experiment) state() State { return OfExperiment(e.Experiment, e.since) }

func (e *experiment) waits(class int) scheduling.Waits { return e.Sample().Waits[class] }
