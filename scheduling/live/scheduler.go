// Package live schedules real work: a [scheduling.Queue], driven by the
// system's clock, decides which of the waiting goroutines goes next. It is the
// queue that the simulator runs, so a policy serves as it was simulated.
//
// Start with [New] and [Scheduler.Do], which runs any function, or with
// [Handler], which does so for HTTP requests.
package live

import (
	"context"
	"errors"
	"hash/maphash"
	"sync"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// The reasons for which [Scheduler.Do] drops work that is still wanted.
var (
	ErrRejected = errors.New("the queue is full")
	ErrTimedOut = errors.New("the request waited too long in the queue")
)

// Config holds the settings of a [Scheduler].
type Config = scheduling.Settings

// DefaultConfig returns settings that suit a small web service.
func DefaultConfig() Config {
	return Config{Workers: 64, Config: scheduling.Config{
		Policy: scheduling.Adaptive, Weights: scheduling.DefaultWeights(), Capacity: 1000, Timeout: 5 * time.Second,
	}}
}

// A Scheduler lets a bounded number of requests run at once, and queues the rest.
//
// A worker is a permit, not a goroutine: work runs on its caller's, so there is
// nothing to close. A Scheduler is safe for concurrent use.
type Scheduler struct {
	start time.Time
	names maphash.Seed // turns tenants' names into numbers, which no client can make collide

	// Whenever mu is free, no request waits while a worker that may take it is idle.
	mu      sync.Mutex
	queue   *scheduling.Server[caller]
	indexes map[string]int // of the queue's classes, by name
	spare   []int          // the indexes of forgotten classes, for new ones to take
	now     time.Duration  // since start, read once mu is held so that it never goes back
	turns   []*turn        // those of the busy workers that serve a Handler
	alarm   *time.Timer    // if not nil, rings no later than the next timeout or worker to reclaim
	recent  history
}

// A caller is a goroutine in Do.
type caller struct {
	ctx          context.Context
	method, path string
	turn         *turn       // nil unless it came through a Handler
	answer       chan answer // has room for its one message; nil if a worker was idle
}

// An answer ends a caller's wait.
type answer struct {
	fate   scheduling.Fate
	worker scheduling.Worker // if it is served
}

// New returns an idle scheduler. It needs at least one class, and learns of
// others as their requests arrive.
func New(config Config, classes ...scheduling.Class) (*Scheduler, error) {
	queue, err := scheduling.NewServer[caller](config, classes)
	if err != nil {
		return nil, err
	}
	s := &Scheduler{start: time.Now(), names: maphash.MakeSeed(), queue: queue, indexes: make(map[string]int)}
	for index, class := range classes {
		s.indexes[class.Name] = index
	}
	queue.Dropped = func(r scheduling.Request[caller], fate scheduling.Fate) {
		s.tell(r, answer{fate: fate}, scheduling.Reason{})
	}
	queue.Abandoned = func(r scheduling.Request[caller]) bool { return r.Value.ctx.Err() != nil }
	return s, nil
}

// Do waits for a worker, calls work, and returns its error. If the request is
// dropped first, work is never called, and Do returns [ErrRejected],
// [ErrTimedOut] or the context's error. A panic in work frees the worker and goes on.
//
// A class is known by its name, and has the levels that it was last given. Each
// name is remembered until [Scheduler.Forget], so names must not come from clients.
func (s *Scheduler) Do(ctx context.Context, class scheduling.Class, work func(context.Context) error) error {
	return s.DoFor(ctx, class, "", work)
}

// DoFor is [Scheduler.Do] for one of a class's tenants, among which the adaptive policy
// shares the class under overload. A tenant is forgotten once it has nothing waiting.
func (s *Scheduler) DoFor(
	ctx context.Context, class scheduling.Class, tenant string, work func(context.Context) error,
) error {
	worker, err := s.acquire(caller{ctx: ctx}, class, tenant)
	if err != nil {
		return err
	}
	defer s.release(worker)
	return work(ctx)
}

// Config returns the settings in force.
func (s *Scheduler) Config() Config {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.queue.Settings()
}

// Configure changes the settings, for the requests already waiting too. Fewer
// workers or places turn no request out. Wrong settings change nothing.
func (s *Scheduler) Configure(config Config) error {
	s.lock()
	defer s.unlock()
	s.clearAlarm() // the timeout may be shorter now
	return s.queue.Configure(config)
}

// Forget drops the classes that are no longer wanted, with their counts, but for
// those that have a request waiting.
func (s *Scheduler) Forget(unwanted func(name string) bool) {
	s.lock()
	defer s.unlock()
	for name, index := range s.indexes {
		if unwanted(name) && s.queue.ForgetClass(index) {
			delete(s.indexes, name)
			s.spare = append(s.spare, index)
		}
	}
}

// acquire returns once the caller has a worker, which it must release, or is dropped.
func (s *Scheduler) acquire(c caller, class scheduling.Class, tenant string) (scheduling.Worker, error) {
	whose := scheduling.Tenant(maphash.String(s.names, tenant))
	s.lock()
	index, err := s.indexOf(class)
	if err != nil {
		s.unlock()
		return scheduling.Worker{}, err
	}
	if !s.queue.HasWorkerFor(index) {
		c.answer = make(chan answer, 1)
	} else if c.turn != nil {
		c.ctx = context.Background() // a [Handler] withdraws only a request that has to wait
	}
	ticket := s.queue.PushFrom(s.now, index, whose, c)
	if c.answer != nil {
		s.unlock()
		return s.await(c, ticket)
	}
	defer s.unlock()
	worker, served := s.serveNext() // no other request is waiting for that worker
	if !served {
		return worker, c.ctx.Err()
	}
	return worker, nil
}

func (s *Scheduler) await(c caller, ticket scheduling.Ticket) (scheduling.Worker, error) {
	var got answer
	select {
	case got = <-c.answer:
	case <-c.ctx.Done():
		s.lock()
		s.queue.Cancel(ticket) // does nothing if the request has just met another fate
		s.unlock()
		got = <-c.answer
	}
	switch got.fate {
	case scheduling.Served:
		return got.worker, nil
	case scheduling.Rejected:
		return got.worker, ErrRejected
	case scheduling.TimedOut:
		return got.worker, ErrTimedOut
	default:
		return got.worker, c.ctx.Err()
	}
}

func (s *Scheduler) release(worker scheduling.Worker) {
	s.lock()
	defer s.unlock()
	s.queue.Finish(worker)
}

func (s *Scheduler) indexOf(class scheduling.Class) (index int, err error) {
	index, known := s.indexes[class.Name]
	if !known {
		if index, err = s.addClass(class); err == nil {
			s.indexes[class.Name] = index
		}
	} else if s.queue.Class(index) != class {
		err = s.queue.SetClass(index, class)
	}
	return index, err
}

func (s *Scheduler) addClass(class scheduling.Class) (int, error) {
	if len(s.spare) == 0 {
		return s.queue.AddClass(class)
	}
	index := s.spare[0]
	if err := s.queue.SetClass(index, class); err != nil {
		return 0, err
	}
	s.spare = s.spare[1:]
	return index, nil
}

func (s *Scheduler) clock() time.Duration { return time.Since(s.start) }

func (s *Scheduler) lock() {
	s.mu.Lock()
	s.now = s.clock()
}

// unlock first puts idle workers to work, and sets the alarm for those left waiting.
func (s *Scheduler) unlock() {
	defer s.mu.Unlock()
	for served := true; served; {
		_, served = s.serveNext()
	}
	if wait, needed := s.untilAlarm(); !needed {
		s.clearAlarm()
	} else if s.alarm == nil {
		s.alarm = time.AfterFunc(wait, s.ring)
	}
}

func (s *Scheduler) untilAlarm() (wait time.Duration, needed bool) {
	wait, needed = s.queue.UntilExpiry(s.now)
	if s.queue.Len() > 0 && len(s.turns) > 0 && (!needed || wait > patrolInterval) {
		return patrolInterval, true
	}
	return wait, needed
}

func (s *Scheduler) serveNext() (scheduling.Worker, bool) {
	var started scheduling.Start[caller]
	if !s.queue.Start(s.now, &started) {
		return scheduling.Worker{}, false
	}
	if t := started.Value.turn; t != nil {
		if len(s.turns) == 0 {
			s.clearAlarm() // it was set with no worker to reclaim
		}
		t.worker, t.place, s.turns = started.Worker, len(s.turns), append(s.turns, t)
	}
	s.tell(started.Request, answer{scheduling.Served, started.Worker}, started.Reason)
	return started.Worker, true
}

// tell records a request's fate, and wakes its caller.
func (s *Scheduler) tell(request scheduling.Request[caller], a answer, reason scheduling.Reason) {
	s.recent.add(Outcome{Request: s.describe(request), Fate: a.fate, Reason: reason})
	if request.Value.answer != nil {
		request.Value.answer <- a
	}
}

func (s *Scheduler) ring() {
	s.lock()
	defer s.unlock()
	s.clearAlarm()
	s.queue.Expire(s.now)
	s.reclaimWorkers()
}

func (s *Scheduler) clearAlarm() {
	if s.alarm != nil {
		s.alarm.Stop()
		s.alarm = nil
	}
}
