// Package stage draws a queue as a machine. Requests come to a door, take places, go to
// a worker, and end in one of three bins.
//
// A [State] is what an engine says of itself. A [Machine] follows one engine's states and
// events, and a [Picture] draws machines, one above the other, as a scene. A [Recording]
// keeps a machine through a whole run, and makes a film of it.
package stage

import (
	"iter"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// A Request is one that waits or is served, whatever the engine.
type Request = scheduling.Request[struct{}]

// A State is a queue and its workers at one moment. An engine that gives
// only counts leaves out the single requests, and is drawn as shares.
type State struct {
	Now      time.Duration
	Settings scheduling.Settings
	Clients  sim.Clients
	Classes  []Class
	Busy     int // workers

	// Waiting yields a class's requests, oldest first. It may leave out the youngest of a very long line.
	Waiting func(class int) iter.Seq[Request]
	Running []Job         // on the workers, if those are few enough to be drawn
	Coming  []sim.Arrival // the next few, if the engine knows them
	// Tenant names a tenant. It is nil where each class is one.
	Tenant func(scheduling.Tenant) string
}

// A Class is a class, and what has become of its requests so far.
type Class struct {
	scheduling.Class
	scheduling.Counts
	Calls sim.Calls
}

// A Job is a request on a worker.
type Job struct {
	Request
	Progress float64 // from 0 to 1
}

// Total adds up the counts of all classes.
func (s State) Total() (sum scheduling.Counts) {
	for _, c := range s.Classes {
		sum = sum.Plus(c.Counts)
	}
	return sum
}

// Unsorted reports whether no rules sort the requests, so that their one class has no name of the user's.
func (s State) Unsorted() bool { return len(s.Classes) == 1 && s.Classes[0].Name == rules.Unmatched }

// gone reports whether nobody waits for a request's answer any more.
func (s State) gone(r Request) bool {
	return s.Clients.Patience > 0 && s.Now-r.Arrived > s.Clients.Patience
}

// Plain returns a request without its engine's own value.
func Plain[T any](r scheduling.Request[T]) Request {
	return Request{Number: r.Number, Class: r.Class, Tenant: r.Tenant, Arrived: r.Arrived}
}

// OfSimulator returns the state of a simulation. It holds until the simulator moves.
func OfSimulator(simulator *sim.Simulator) State {
	s := State{
		Now: simulator.Now(), Settings: simulator.Settings(), Clients: simulator.Clients(), Busy: simulator.Busy(),
	}
	for class, named := range simulator.Classes() {
		s.Classes = append(s.Classes, Class{named, simulator.Counts(class), simulator.Calls(class)})
	}
	s.Waiting = func(class int) iter.Seq[Request] {
		return func(yield func(Request) bool) {
			for r := range simulator.Waiting(class) {
				if !yield(Plain(r)) {
					return
				}
			}
		}
	}
	if s.Busy <= mostWorkers {
		for job := range simulator.Running() {
			progress := 1 - float64(job.Until-s.Now)/float64(max(job.Value.Service, 1))
			s.Running = append(s.Running, Job{Plain(job.Request), progress})
		}
	}
	return s
}

// OfExperiment returns the state of the paper's experiment, so long after its last turn.
func OfExperiment(e *scheduling.Experiment, since time.Duration) State {
	setup, last := e.Setup(), e.LastTurn()
	s := State{Now: last.Time, Waiting: e.Waiting, Settings: scheduling.Settings{Workers: 1, Config: setup.Config()}}
	for class, named := range scheduling.PaperClasses() {
		s.Classes = append(s.Classes, Class{Class: named, Counts: e.Counts(class)})
	}
	if last.Served.Number != 0 {
		s.Busy, s.Running = 1, []Job{{last.Served, float64(since) / float64(setup.Service)}}
	}
	return s
}

// Listen makes an experiment tell what happens to its requests, as a simulator does.
func Listen(e *scheduling.Experiment, hear func(sim.Event)) {
	kinds := map[scheduling.Fate]sim.EventKind{
		"": sim.Arrived, scheduling.Served: sim.Started, scheduling.TimedOut: sim.TimedOut,
	}
	e.Observe = func(r Request, fate scheduling.Fate) {
		hear(sim.Event{
			At: e.LastTurn().Time, Kind: kinds[fate],
			Reason:  scheduling.Reason{Criterion: scheduling.ByPriority},
			Request: sim.Request{Number: r.Number, Class: r.Class, Arrived: r.Arrived},
		})
	}
}

// MostComing is how many arrivals are worth giving in [State.Coming].
const MostComing = 32
