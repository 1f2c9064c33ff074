package stage

import (
	"cmp"
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling/sim"
)

// A Machine follows one engine. It gives each request a place that it keeps, and turns a
// sample of the events into moves. Its size depends on neither the queue nor the speed.
//
// Moves and sentences are timed by the viewer's clock, so that they can be followed at any speed.
type Machine struct {
	state   State
	clock   time.Duration
	places  []Request // number 0 in a free one; nil while the queue is drawn as shares
	workers []worker  // nil while they are drawn as a share
	moves   []move
	heard   []sim.Event // since the last update
	ofKind  [sim.WillRetry + 1]int

	sentence string
	said     sim.EventKind
	saidAt   time.Duration
}

// NewMachine returns a machine at rest.
func NewMachine(s State) *Machine {
	m := new(Machine)
	m.Update(s, 0)
	return m
}

// mostOfAKind is how many events of one kind are kept for an update, and how many
// moves along one route are welcome. Past that, they keep their distance.
const mostOfAKind = 8

// Observe hears of an event, for the next update.
func (m *Machine) Observe(e sim.Event) {
	if m.ofKind[e.Kind] < mostOfAKind {
		m.ofKind[e.Kind]++
		m.heard = append(m.heard, e)
	}
}

// Update takes the engine's state, after so much of the viewer's time.
func (m *Machine) Update(s State, elapsed time.Duration) {
	m.clock += elapsed
	m.moves = slices.DeleteFunc(m.moves, func(mv move) bool { return mv.progress(m.clock) >= 1 })
	places, workers := m.places, m.workers
	m.state, m.places, m.workers = s, seat(s, places), assign(s, workers)
	m.begin(places, workers)
	m.tell(elapsed == 0)
	m.heard = m.heard[:0]
	clear(m.ofKind[:])
}

// Moving reports whether a request is on its way, so that more time would change the picture.
func (m *Machine) Moving() bool { return len(m.moves) > 0 }

// Sentence gives a recent decision in the terms of the policy. Before the first, it gives the policy's rule.
func (m *Machine) Sentence() string {
	if m.sentence == "" {
		return rule(m.state)
	}
	return m.sentence
}

// tell chooses the decision to put into words. A sentence stays long enough to be read,
// unless the viewer is stepping, and then gives way to one of another kind if there is any.
func (m *Machine) tell(stepping bool) {
	const readingTime = 2500 * time.Millisecond
	waited := m.clock - m.saidAt
	if !stepping && m.sentence != "" && waited < readingTime {
		return
	}
	for _, kind := range []sim.EventKind{
		sim.Displaced, sim.Rejected, sim.Started, sim.TimedOut, sim.GaveUp, sim.WillRetry, sim.Arrived,
	} {
		repeats := m.sentence != "" && (kind == m.said || kind == sim.Arrived)
		if !stepping && repeats && waited < 3*readingTime/2 {
			continue
		}
		if i := slices.IndexFunc(m.heard, func(e sim.Event) bool { return e.Kind == kind }); i >= 0 {
			m.sentence, m.said, m.saidAt = m.describe(m.heard[i]), kind, m.clock
			return
		}
	}
}

// MostPlaces is the longest queue whose requests are drawn one by one.
const MostPlaces = 400

const (
	usualPlaces = 100 // for a queue that has too many places to draw, while few wait
	mostWorkers = 12  // that are drawn one by one
)

// seat leaves each waiting request in its place, and gives a newcomer the free one nearest to the workers.
func seat(s State, before []Request) []Request {
	left, room := s.Total().Left, s.Settings.Capacity
	switch {
	case s.Waiting == nil || left > MostPlaces:
		return nil
	case 0 < room && room <= MostPlaces:
		room = max(room, left) // places that were taken away stay until they are left
	case left > usualPlaces || len(before) == MostPlaces && left > usualPlaces/2:
		room = MostPlaces
	default:
		room = usualPlaces
	}
	held := make(map[uint64]int, len(before))
	for place, r := range before[:min(len(before), room)] {
		held[r.Number] = place
	}
	places, newcomers := make([]Request, room), []Request(nil)
	for class, c := range s.Classes {
		if c.Left == 0 {
			continue
		}
		for r := range s.Waiting(class) {
			if place, ok := held[r.Number]; ok {
				places[place] = r
			} else {
				newcomers = append(newcomers, r)
			}
		}
	}
	slices.SortFunc(newcomers, func(a, b Request) int { return cmp.Compare(a.Number, b.Number) })
	for place := range places {
		if places[place].Number == 0 && len(newcomers) > 0 {
			places[place], newcomers = newcomers[0], newcomers[1:]
		}
	}
	return places
}

// A worker is free if its job has number 0.
type worker struct {
	Job
	reserve int // counts the settings' reserves from 1; 0 for a worker that anybody may have
}

// assign gives each job a worker: a reserved one if it may have that, and otherwise the one that it had.
func assign(s State, before []worker) []worker {
	count := max(s.Settings.Workers, s.Busy)
	if count > mostWorkers || len(s.Running) < s.Busy || s.Waiting == nil {
		return nil
	}
	workers := make([]worker, 0, count)
	for i, reserve := range s.Settings.Reserves {
		workers = append(workers, slices.Repeat([]worker{{reserve: i + 1}}, reserve.Workers)...)
	}
	workers = slices.Insert(workers, 0, make([]worker, max(count-len(workers), 0))...)

	jobs := slices.Clone(s.Running)
	fill := func(suits func(at int, job Job) bool) {
		for at := range workers {
			i := slices.IndexFunc(jobs, func(job Job) bool { return suits(at, job) })
			if i >= 0 && workers[at].Number == 0 {
				workers[at].Job = jobs[i]
				jobs = slices.Delete(jobs, i, i+1)
			}
		}
	}
	had := func(at int, job Job) bool { return at < len(before) && before[at].Number == job.Number }
	keptFor := func(at int, job Job) bool {
		reserve := workers[at].reserve
		return reserve > 0 && slices.Contains(s.Settings.Reserves[reserve-1].Classes, s.Classes[job.Class].Name)
	}
	fill(func(at int, job Job) bool { return keptFor(at, job) && had(at, job) })
	fill(keptFor)
	fill(had)
	fill(func(int, Job) bool { return true })
	return workers
}
