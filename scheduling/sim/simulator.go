package sim

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// maxWaiting stops a queue that has no limits before it fills the memory.
const maxWaiting = 20_000_000

// ErrBacklog ends a run in which the queue grows without bound.
var ErrBacklog = errors.New("more than 20,000,000 requests are waiting; set a capacity or a timeout, or add workers")

// A Request is one attempt of a call.
type Request = scheduling.Request[Attempt]

// A Simulator is a queue, its workers and a clock that jumps from one event to
// the next. How it is stepped makes no difference to what happens, and its
// memory does not grow with the length of a run. It is not safe for concurrent use.
type Simulator struct {
	// Succeeded, if set, hears of each request as a worker takes it, if its answer will be in time.
	Succeeded func(Request)
	// Observe, if set, hears of all that happens to each request, when it happens.
	Observe func(Event)

	classes  []scheduling.Class
	server   *scheduling.Server[Attempt]
	source   Source
	next     Arrival   // at Forever if there is none
	ahead    []Arrival // those after next that [Simulator.Coming] has drawn
	arrivals uint64
	workers  workers
	clients  clients
	now      time.Duration
	recorder recorder
}

// New returns a simulator at time 0, with nobody waiting.
func New(settings scheduling.Settings, classes []scheduling.Class, source Source) (*Simulator, error) {
	if err := validate(settings); err != nil {
		return nil, err
	}
	server, err := scheduling.NewServer[Attempt](settings, classes)
	if err != nil {
		return nil, err
	}
	s := &Simulator{
		classes: slices.Clone(classes), server: server, source: source, recorder: recorder{due: Forever},
		clients: clients{random: rand.New(rand.NewPCG(0, 0)), calls: make([]Calls, len(classes))},
	}
	server.Dropped = s.dropped
	s.fetch()
	return s, nil
}

func validate(s scheduling.Settings) error {
	return cmp.Or(s.Validate(),
		scheduling.Require(s.Workers <= scheduling.MaxWorkers, "workers", "must be at most 1,000,000"))
}

// Configure changes the settings at once. A worker that is no longer wanted
// finishes its request first. Wrong settings change nothing.
func (s *Simulator) Configure(settings scheduling.Settings) error {
	if err := validate(settings); err != nil {
		return err
	}
	if err := s.server.Configure(settings); err != nil {
		return err
	}
	s.server.Expire(s.now)
	s.dispatch()
	return nil
}

// SetRates changes the arrivals a second of every class, from now on. The
// source must be a [*Poisson], which may be cut off by [Until].
func (s *Simulator) SetRates(rates []float64) error {
	poisson, ok := poissonOf(s.source)
	if !ok || len(rates) != len(s.classes) {
		return errors.New("rates need a Poisson source, and one for each class")
	}
	if err := poisson.restart(s.now, rates); err != nil {
		return err
	}
	s.ahead = nil
	s.fetch()
	return nil
}

// Burst makes n requests of a class arrive now, each with the given service time.
func (s *Simulator) Burst(class, n int, service time.Duration) {
	for range n {
		s.send(class, 0, Attempt{Service: service})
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
		s.server.Expire(end)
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
		if s.server.Len()+s.Retrying() > maxWaiting {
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

// Step runs the next event, such as an arrival or the end of a service. It returns
// false if there is none.
func (s *Simulator) Step() bool { return s.stepUpTo(Forever) }

// stepUpTo runs the next event unless it comes after end. On a tie a worker finishes
// first, so that the place it frees is there for the newcomer, and a new call comes last.
func (s *Simulator) stepUpTo(end time.Duration) bool {
	finish, expiry := s.workers.finishes.earliest(), s.nextExpiry()
	giveUp, retry := s.clients.nextToGiveUp(), s.clients.retries.earliest()
	at := min(finish, expiry, giveUp, retry, s.next.At)
	if at > end || at == Forever {
		return false
	}
	s.moveTo(max(at, s.now)) // patience may have been cut short
	switch at {
	case finish:
		s.server.Finish(s.workers.finish())
	case expiry:
		s.server.Expire(s.now)
	case giveUp:
		s.giveUp()
	case retry:
		again := s.clients.retries.takeEarliest()
		s.send(again.class, again.tenant, again.attempt)
	default:
		s.send(s.next.Class, s.next.Tenant, Attempt{Service: s.next.Service})
		s.fetch()
	}
	s.dispatch()
	return true
}

// nextExpiry is Forever unless somebody must hear of a timeout on time. The queue
// finds it by itself before it takes or gives another request.
func (s *Simulator) nextExpiry() time.Duration {
	if s.clients.Clients == (Clients{}) && s.Observe == nil {
		return Forever
	}
	if wait, due := s.server.UntilExpiry(s.now); due {
		return after(s.now, max(wait, 0))
	}
	return Forever
}

func (s *Simulator) send(class int, tenant scheduling.Tenant, attempt Attempt) {
	s.arrivals++
	if attempt.Try == 0 {
		s.clients.calls[class].Calls++
	}
	if s.clients.Patience > 0 || s.Observe != nil {
		r := Request{Number: s.arrivals, Class: class, Tenant: tenant, Arrived: s.now, Value: attempt}
		s.clients.watch(&r)
		s.tell(Arrived, &r, 0)
		attempt = r.Value
	}
	s.server.PushFrom(s.now, class, tenant, attempt)
}

func (s *Simulator) dropped(r Request, fate scheduling.Fate) {
	switch {
	case fate == scheduling.TimedOut:
		s.tell(TimedOut, &r, 0)
	case r.Number == s.arrivals:
		s.tell(Rejected, &r, 0)
	default:
		s.tell(Displaced, &r, 0)
	}
	s.fail(&r)
}

func (s *Simulator) moveTo(at time.Duration) {
	if s.recorder.due <= at {
		s.recordUpTo(at)
	}
	s.now = at
}

func (s *Simulator) fetch() {
	var ok bool
	if len(s.ahead) > 0 {
		s.next, s.ahead = s.ahead[0], s.ahead[1:]
	} else if s.next, ok = s.source.Next(); !ok {
		s.next.At = Forever
	}
	s.next.At = max(s.next.At, s.now)
}

// dispatch hands waiting requests to the free workers.
func (s *Simulator) dispatch() {
	for s.server.Len() > 0 {
		job := s.workers.vacant()
		if !s.server.Start(s.now, &job.Start) {
			return
		}
		s.workers.begin(job, s.now)
		s.answer(job)
		if s.recorder.waits != nil {
			s.recorder.waits[job.Class].add(s.now - job.Arrived)
		}
		if s.Observe != nil {
			s.Observe(Event{
				At: s.now, Kind: Started, Request: job.Request, Reason: job.Reason, Place: job.Place, Until: job.Until,
			})
		}
	}
}

// Now returns the simulated time.
func (s *Simulator) Now() time.Duration { return s.now }

// Done reports whether the source has run dry, every worker is free, and no client will try again.
func (s *Simulator) Done() bool { return s.next.At == Forever && s.Busy() == 0 && s.Retrying() == 0 }

// Settings returns the settings in force.
func (s *Simulator) Settings() scheduling.Settings { return s.server.Settings() }

// Classes returns the classes, whose indexes the other methods take.
func (s *Simulator) Classes() []scheduling.Class { return slices.Clone(s.classes) }

// Busy returns the number of workers that are serving a request.
func (s *Simulator) Busy() int { return s.server.Busy() }

// Overloaded is [scheduling.Queue.Overloaded].
func (s *Simulator) Overloaded() bool { return s.server.Overloaded() }

// Len returns the number of waiting requests.
func (s *Simulator) Len() int { return s.server.Len() }

// Next returns the request that a worker would take now, and why, or false if none is waiting.
func (s *Simulator) Next() (Request, scheduling.Reason, bool) { return s.server.Next(s.now) }

// Waiting yields the waiting requests of a class, oldest first.
func (s *Simulator) Waiting(class int) iter.Seq[Request] { return s.server.Waiting(class) }

// Counts returns what has become of a class's requests. A request counts as
// served once a worker has taken it.
func (s *Simulator) Counts(class int) scheduling.Counts { return s.server.Counts(class) }

// Waits returns how long a class's served requests had waited.
func (s *Simulator) Waits(class int) scheduling.Waits { return s.server.Waits(class) }

// Overall returns the counts and waits of all classes together.
func (s *Simulator) Overall() (scheduling.Counts, scheduling.Waits) { return s.server.Overall() }
