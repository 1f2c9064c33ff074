package scheduling

import (
	"iter"
	"math"
	"slices"
	"time"
)

// An Experiment is the paper's test of its priority function. The queue is kept
// full of requests that are high or low by the toss of a coin. At each turn the
// server drops those that have timed out and serves the best of the rest.
type Experiment struct {
	// Observe, if set, hears of each request as it meets its fate, and with no fate as it arrives.
	Observe func(Request[struct{}], Fate)

	setup    Setup
	queue    *Queue[struct{}]
	coin     splitMix64
	last     Turn
	timeline []Sample
}

// A Turn is what happened in one step of an experiment.
type Turn struct {
	Number   int64             // counts turns from 1; 0 before the first
	Of       int64             // how many turns there are in all
	Time     time.Duration     // simulated
	Served   Request[struct{}] // has number 0 if all had timed out
	TimedOut int
}

// A Sample is the state of an experiment at one moment, indexed by [High] and [Low].
type Sample struct {
	Time   time.Duration
	Counts [2]Counts
	Waits  [2]Waits
}

// timelineSamples is enough for a chart, however long the experiment.
const timelineSamples = 120

// NewExperiment returns an experiment at time 0, with its queue filled.
func NewExperiment(setup Setup) (*Experiment, error) {
	if err := setup.validate(); err != nil {
		return nil, err
	}
	classes := PaperClasses()
	queue, err := NewQueue[struct{}](setup.Config(), classes[:])
	if err != nil {
		return nil, err
	}
	e := &Experiment{
		setup: setup,
		queue: queue,
		coin:  splitMix64(setup.Seed),
		last:  Turn{Of: int64((setup.Duration - 1) / setup.Service)}, // none at the very end
	}
	queue.Dropped = func(r Request[struct{}], fate Fate) {
		e.last.TimedOut++
		e.tell(r, fate)
	}
	e.refill()
	e.timeline = append(e.timeline, e.Sample())
	return e, nil
}

// Step takes one turn. It does nothing, and returns false, after the last.
func (e *Experiment) Step() bool {
	if e.Done() {
		return false
	}
	e.last = Turn{Number: e.last.Number + 1, Of: e.last.Of, Time: e.last.Time + e.setup.Service}
	if served, ok := e.queue.Pop(e.last.Time); ok {
		e.last.Served = served
		e.tell(served, Served)
	}
	e.refill()
	if every := (e.last.Of-1)/timelineSamples + 1; e.last.Number%every == 0 || e.Done() {
		e.timeline = append(e.timeline, e.Sample())
	}
	return true
}

func (e *Experiment) refill() {
	for e.queue.Len() < e.setup.Capacity {
		class := Low
		if e.coin.next() > math.MaxInt64 {
			class = High
		}
		ticket := e.queue.Push(e.last.Time, class, struct{}{})
		e.tell(Request[struct{}]{Number: ticket.number, Class: class, Arrived: e.last.Time}, "")
	}
}

func (e *Experiment) tell(r Request[struct{}], fate Fate) {
	if e.Observe != nil {
		e.Observe(r, fate)
	}
}

// Setup returns the experiment's parameters.
func (e *Experiment) Setup() Setup { return e.setup }

// Done reports whether the last turn has been taken.
func (e *Experiment) Done() bool { return e.last.Number == e.last.Of }

// LastTurn returns what the latest step did.
func (e *Experiment) LastTurn() Turn { return e.last }

// Leader returns the waiting request of highest priority.
func (e *Experiment) Leader() Request[struct{}] {
	leader, _, _ := e.queue.Next(e.last.Time) // the queue is always full
	return leader
}

// Waiting yields the waiting requests of a class, oldest first.
func (e *Experiment) Waiting(class int) iter.Seq[Request[struct{}]] { return e.queue.Waiting(class) }

// Counts returns what has become of a class's requests.
func (e *Experiment) Counts(class int) Counts { return e.queue.Counts(class) }

// Sample returns the counts and waits so far.
func (e *Experiment) Sample() Sample {
	s := Sample{Time: e.last.Time}
	for class := range s.Counts {
		s.Counts[class], s.Waits[class] = e.queue.Counts(class), e.queue.Waits(class)
	}
	return s
}

// Timeline returns evenly spaced samples from time 0 up to now.
func (e *Experiment) Timeline() []Sample { return slices.Clone(e.timeline) }

// splitMix64 is the generator of Steele, Lea and Flood. It is short enough to
// write in any language, so anyone can repeat a seed's counts exactly.
type splitMix64 uint64

func (s *splitMix64) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
