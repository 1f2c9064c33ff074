package sim

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// maxWaiting stops a queue that has no limits before it fills the memory.
const maxWaiting = 20_000_000

// ErrBacklog ends a run in which the queue grows without bound.
var ErrBacklog = errors.New("more than 20,000,000 requests are waiting; set a capacity or a timeout, or add workers")

// A Request is a waiting request. Its Value is its service time.
type Request = scheduling.Request[time.Duration]

// A Simulator is a queue, its workers and a clock that jumps from one event to
// the next. How it is stepped makes no difference to what happens, and its
// memory does not grow with the length of a run. It is not safe for concurrent use.
type Simulator struct {
	// Served, if set, hears of each request as a worker takes it.
	Served func(Request)
	// Dropped, if set, hears of each request that leaves unserved.
	Dropped func(Request, scheduling.Fate)

	settings scheduling.Settings
	classes  []scheduling.Class
	queue    *scheduling.Queue[time.Duration]
	source   Source
	next     Arrival // at Forever if there is none
	busy     finishes
	now      time.Duration
	recorder recorder
}

// New returns a simulator at time 0, with nobody waiting.
func New(settings scheduling.Settings, classes []scheduling.Class, source Source) (*Simulator, error) {
	if err := validate(settings); err != nil {
		return nil, err
	}
	queue, err := scheduling.NewQueue[time.Duration](settings.Config, classes)
	if err != nil {
		return nil, err
	}
	s := &Simulator{settings: settings, classes: slices.Clone(classes), queue: queue, source: source, recorder: recorder{due: Forever}}
	queue.Dropped = func(r Request, fate scheduling.Fate) {
		if s.Dropped != nil {
			s.Dropped(r, fate)
		}
	}
	s.fetch()
	return s, nil
}

func validate(s scheduling.Settings) error {
	return cmp.Or(s.Validate(), scheduling.Require(s.Workers <= scheduling.MaxWorkers, "workers", "must be at most 1,000,000"))
}

// Configure changes the settings at once. A worker that is no longer wanted
// finishes its request first. Wrong settings change nothing.
func (s *Simulator) Configure(settings scheduling.Settings) error {
	if err := validate(settings); err != nil {
		return err
	}
	if err := s.queue.Configure(settings.Config); err != nil {
		return err
	}
	s.settings = settings
	s.queue.Expire(s.now)
	s.dispatch()
	return nil
}

// SetRates changes the arrivals a second of every class, from now on. The
// source must be a [*Poisson], which may be cut off by [Until].
func (s *Simulator) SetRates(rates []float64) error {
	source := s.source
	if cut, ok := source.(ending); ok {
		source = cut.source
	}
	poisson, ok := source.(*Poisson)
	if !ok || len(rates) != len(s.classes) {
		return errors.New("rates need a Poisson source, and one for each class")
	}
	if err := poisson.restart(s.now, rates); err != nil {
		return err
	}
	s.fetch()
	return nil
}

// Burst makes n requests of a class arrive now, each with the given service time.
func (s *Simulator) Burst(class, n int, service time.Duration) {
	for range n {
		s.queue.Push(s.now, class, service)
		s.dispatch()
	}
}

// AdvanceTo runs everything that happens up to and at the given time. Given
// [Forever], it runs until the simulator is [Simulator.Done].
func (s *Simulator) AdvanceTo(end time.Duration) {
	for s.stepUpTo(end) {
	}
	if end != Forever && end > s.now {
		s.moveTo(end)
		s.queue.Expire(end)
	}
}

// Run is [Simulator.AdvanceTo] for a long stretch: it can be cancelled, and
// every few milliseconds it tells progress the simulated time.
func (s *Simulator) Run(ctx context.Context, end time.Duration, progress func(now time.Duration)) error {
	const eventsPerLook = 1 << 15
	for events := 0; s.stepUpTo(end); events++ {
		if events%eventsPerLook != 0 {
			continue
		}
		if s.queue.Len() > maxWaiting {
			return ErrBacklog
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		progress(s.now)
	}
	s.AdvanceTo(end)
	return nil
}

// Step runs the next event, an arrival or the end of a service. It returns
// false if there is none.
func (s *Simulator) Step() bool { return s.stepUpTo(Forever) }

// stepUpTo runs the next event unless it comes after end. On a tie a worker
// finishes first, so that the place it frees is there for the newcomer.
func (s *Simulator) stepUpTo(end time.Duration) bool {
	finish := s.busy.earliest()
	at := min(finish, s.next.At)
	if at > end || at == Forever {
		return false
	}
	s.moveTo(at)
	if at == finish {
		s.busy.removeEarliest()
	} else {
		s.queue.Push(at, s.next.Class, s.next.Service)
		s.fetch()
	}
	s.dispatch()
	return true
}

func (s *Simulator) moveTo(at time.Duration) {
	if s.recorder.due <= at {
		s.recordUpTo(at)
	}
	s.now = at
}

func (s *Simulator) fetch() {
	var ok bool
	if s.next, ok = s.source.Next(); !ok {
		s.next.At = Forever
	}
	s.next.At = max(s.next.At, s.now)
}

// dispatch hands waiting requests to the free workers.
func (s *Simulator) dispatch() {
	for len(s.busy) < s.settings.Workers && s.queue.Len() > 0 {
		request, ok := s.queue.Pop(s.now)
		if !ok {
			return
		}
		s.busy.add(s.now + min(request.Value, Forever-1-s.now))
		if s.recorder.waits != nil {
			s.recorder.waits[request.Class].add(s.now - request.Arrived)
		}
		if s.Served != nil {
			s.Served(request)
		}
	}
}

// Now returns the simulated time.
func (s *Simulator) Now() time.Duration { return s.now }

// Done reports whether the source has run dry and every worker is free.
func (s *Simulator) Done() bool { return s.next.At == Forever && len(s.busy) == 0 }

// Settings returns the settings in force.
func (s *Simulator) Settings() scheduling.Settings { return s.settings }

// Classes returns the classes, whose indexes the other methods take.
func (s *Simulator) Classes() []scheduling.Class { return slices.Clone(s.classes) }

// Busy returns the number of workers that are serving a request.
func (s *Simulator) Busy() int { return len(s.busy) }

// Len returns the number of waiting requests.
func (s *Simulator) Len() int { return s.queue.Len() }

// Next returns the request that a worker would take now, and why, or false if none is waiting.
func (s *Simulator) Next() (Request, scheduling.Reason, bool) { return s.queue.Next(s.now) }

// Waiting yields the waiting requests of a class, oldest first.
func (s *Simulator) Waiting(class int) iter.Seq[Request] { return s.queue.Waiting(class) }

// Counts returns what has become of a class's requests. A request counts as
// served once a worker has taken it.
func (s *Simulator) Counts(class int) scheduling.Counts { return s.queue.Counts(class) }

// Waits returns how long a class's served requests had waited.
func (s *Simulator) Waits(class int) scheduling.Waits { return s.queue.Waits(class) }

// Overall returns the counts and waits of all classes together.
func (s *Simulator) Overall() (scheduling.Counts, scheduling.Waits) { return s.queue.Overall() }
