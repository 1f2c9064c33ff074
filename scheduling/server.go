package scheduling

import (
	"slices"
	"time"
)

// A Reserve keeps some workers for the requests of some classes, under every policy.
// Those take a reserved worker if one is idle, and else compete for the rest.
type Reserve struct {
	Name    string // tells it from the others, also after the settings have changed
	Workers int
	Classes []string // by name
}

// A Server is a [Queue] with the workers that take from it. It counts the workers
// and runs nothing, so the simulator and the live scheduler drive the same one.
type Server[T any] struct {
	*Queue[T]
	settings Settings
	busy     int
	reserves []*reserve
	kept     int // idle workers that are reserved
}

type reserve struct {
	Reserve
	lines []int // the indexes of its classes
	busy  int
}

func (r *reserve) idle() int { return max(0, r.Workers-r.busy) }

// A Worker is what a request holds while it is served.
type Worker struct{ reserve *reserve }

// Reserve names the reserve that the worker is of, and is empty for one that serves anybody.
func (w Worker) Reserve() string {
	if w.reserve == nil {
		return ""
	}
	return w.reserve.Name
}

// A Start is a request that has got a worker.
type Start[T any] struct {
	Request[T]
	Reason Reason
	Worker Worker
}

// NewServer returns a server with nobody waiting, and every worker idle.
func NewServer[T any](settings Settings, classes []Class) (*Server[T], error) {
	queue, err := NewQueue[T](settings.Config, classes)
	if err != nil {
		return nil, err
	}
	s := &Server[T]{Queue: queue}
	if err := s.Configure(settings); err != nil {
		return nil, err
	}
	return s, nil
}

// Configure changes the settings. A worker that is no longer wanted finishes its
// request first. Wrong settings change nothing.
func (s *Server[T]) Configure(settings Settings) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	before := s.reserves
	s.settings, s.reserves = settings, nil
	for _, wanted := range settings.Reserves {
		r := new(reserve)
		if at := slices.IndexFunc(before, func(old *reserve) bool { return old.Name == wanted.Name }); at >= 0 {
			r = before[at] // which its busy workers point to
		}
		r.Reserve, s.reserves = wanted, append(s.reserves, r)
	}
	s.findLines()
	s.countKept()
	return s.Queue.Configure(settings.Config)
}

// AddClass is [Queue.AddClass].
func (s *Server[T]) AddClass(class Class) (int, error) {
	defer s.findLines()
	return s.Queue.AddClass(class)
}

// SetClass is [Queue.SetClass].
func (s *Server[T]) SetClass(index int, class Class) error {
	defer s.findLines()
	return s.Queue.SetClass(index, class)
}

func (s *Server[T]) findLines() {
	if len(s.reserves) == 0 {
		return
	}
	indexes := make(map[string]int, len(s.lines))
	for index := range s.lines {
		indexes[s.lines[index].class.Name] = index
	}
	for _, r := range s.reserves {
		r.lines = r.lines[:0]
		for _, name := range r.Classes {
			if index, known := indexes[name]; known {
				r.lines = append(r.lines, index)
			}
		}
	}
}

func (s *Server[T]) countKept() {
	s.kept = 0
	for _, r := range s.reserves {
		s.kept += r.idle()
	}
}

// Settings returns the settings in force.
func (s *Server[T]) Settings() Settings { return s.settings }

// Busy returns the number of workers that are serving a request.
func (s *Server[T]) Busy() int { return s.busy }

// HasWorkerFor reports whether an idle worker would take a request of a class.
func (s *Server[T]) HasWorkerFor(class int) bool {
	return s.hasCommonWorker() || s.reserveFor(class) != nil
}

func (s *Server[T]) hasCommonWorker() bool { return s.busy+s.kept < s.settings.Workers }

// reserveFor returns the first reserve of a class that has an idle worker, or nil.
func (s *Server[T]) reserveFor(class int) *reserve {
	if s.kept == 0 || s.busy >= s.settings.Workers {
		return nil
	}
	for _, r := range s.reserves {
		if r.idle() > 0 && slices.Contains(r.lines, class) {
			return r
		}
	}
	return nil
}

// Push is [Server.PushFrom] for a class that has one tenant.
func (s *Server[T]) Push(now time.Duration, class int, value T) Ticket {
	return s.PushFrom(now, class, 0, value)
}

// PushFrom is [Queue.PushFrom], but a request whose reserved worker is idle needs no
// place. Call [Server.Start] next.
func (s *Server[T]) PushFrom(now time.Duration, class int, tenant Tenant, value T) Ticket {
	capacity := s.config.Capacity
	if s.reserveFor(class) != nil {
		capacity = 0
	}
	return s.push(now, class, tenant, value, capacity)
}

// Start gives a waiting request to an idle worker, and says which in started. It
// reports false if no idle worker may take any. The caller must [Server.Finish] it.
func (s *Server[T]) Start(now time.Duration, started *Start[T]) bool {
	if s.waiting == 0 || s.busy >= s.settings.Workers {
		return false
	}
	s.Expire(now)
	for s.waiting > 0 {
		common := s.hasCommonWorker()
		var l *line
		if common {
			l = s.nextLine()
		} else if l = s.nextReservedLine(); l == nil {
			break
		}
		at, reason := s.choose(now, l)
		if common {
			s.spendTurn()
		} else if reason.Criterion == ByTurn {
			reason.Criterion = ByLevel
		}
		if s.serve(now, at, &started.Request) {
			started.Worker = s.occupy(started.Class)
			reason.Reserved = started.Worker.reserve != nil
			started.Reason = reason
			return true
		}
	}
	return false
}

// nextReservedLine returns the waiting line that ranks first among those with an idle worker of their own, or nil.
func (s *Server[T]) nextReservedLine() *line {
	best := -1
	for _, r := range s.reserves {
		if r.idle() == 0 {
			continue
		}
		for _, class := range r.lines {
			if s.lines[class].length > 0 && (best < 0 || s.ranking.beats(&s.ranking.heads[class], &s.ranking.heads[best])) {
				best = class
			}
		}
	}
	if best < 0 {
		return nil
	}
	return &s.lines[best]
}

func (s *Server[T]) occupy(class int) Worker {
	r := s.reserveFor(class)
	if s.busy++; r != nil {
		r.busy++
		s.kept--
	}
	return Worker{r}
}

// Finish frees a worker. Call [Server.Start] next.
func (s *Server[T]) Finish(w Worker) {
	if s.busy--; w.reserve != nil {
		w.reserve.busy--
		s.countKept()
	}
}
