package scheduling

import (
	"cmp"
	"slices"
	"time"
)

// A scan is the policies as they are defined: one slice, searched whole for
// every decision. Weights are in hundredths and levels and milliseconds are
// whole, so its priorities are exact.
type scan struct {
	policy                 Policy
	content, session, wait int
	capacity               int
	timeout                time.Duration
	classes                []Class

	waiting       []Request[int]
	dropped       []dropped
	lastTurn      []int
	turns         int
	overloaded    bool
	overloadTurns int
	tenants       map[tenantOf]*tenantTimes // of those that have a request waiting
	clock         int                       // counts the changes to them
}

type tenantOf struct {
	class  int
	tenant Tenant
}

// tenantTimes says when a tenant began to wait, last had a turn, and last changed in size.
type tenantTimes struct{ began, turn, resized int }

func (s *scan) times(r Request[int]) *tenantTimes { return s.tenants[tenantOf{r.Class, r.Tenant}] }

// alike returns the waiting requests of r's tenant in r's class.
func (s *scan) alike(r Request[int]) []Request[int] {
	return slices.DeleteFunc(s.of(r.Class), func(other Request[int]) bool { return other.Tenant != r.Tenant })
}

func (s *scan) noteResize(r Request[int]) {
	s.clock++
	if s.times(r) == nil {
		s.tenants[tenantOf{r.Class, r.Tenant}] = &tenantTimes{began: s.clock}
	}
	if s.times(r).resized = s.clock; len(s.alike(r)) == 0 {
		delete(s.tenants, tenantOf{r.Class, r.Tenant})
	}
}

type dropped struct {
	number uint64
	fate   Fate
}

func (s *scan) config() Config {
	weights := Weights{float64(s.content) / 100, float64(s.session) / 100, float64(s.wait) / 100}
	return Config{Policy: s.policy, Weights: weights, Capacity: s.capacity, Timeout: s.timeout}
}

func (s *scan) level(class int) int {
	return s.content*int(s.classes[class].Content) + s.session*int(s.classes[class].Session)
}

func (s *scan) of(class int) []Request[int] {
	return slices.DeleteFunc(slices.Clone(s.waiting), func(r Request[int]) bool { return r.Class != class })
}

func (s *scan) remove(number uint64) bool {
	at := slices.IndexFunc(s.waiting, func(r Request[int]) bool { return r.Number == number })
	if at >= 0 {
		r := s.waiting[at]
		s.waiting = slices.Delete(s.waiting, at, at+1)
		s.noteResize(r)
	}
	return at >= 0
}

func (s *scan) settle() {
	if len(s.waiting) == 0 || s.policy != Adaptive {
		s.overloaded, s.overloadTurns = false, 0
	}
}

func (s *scan) drop(r Request[int], fate Fate) {
	s.remove(r.Number)
	s.dropped = append(s.dropped, dropped{r.Number, fate})
	s.overloaded = s.policy == Adaptive
}

func (s *scan) expire(now time.Duration) {
	for _, r := range slices.Clone(s.waiting) {
		if s.timeout > 0 && now-r.Arrived > s.timeout {
			s.drop(r, TimedOut)
		}
	}
	s.settle()
}

func (s *scan) push(r Request[int]) {
	s.expire(r.Arrived)
	if s.capacity > 0 && len(s.waiting) >= s.capacity {
		if s.policy != Adaptive {
			s.drop(r, Rejected)
			return
		}
		s.drop(slices.MinFunc(s.waiting, func(a, b Request[int]) int {
			return cmp.Or(len(s.of(b.Class))-len(s.of(a.Class)), s.level(a.Class)-s.level(b.Class), a.Class-b.Class,
				len(s.alike(b))-len(s.alike(a)), s.times(a).resized-s.times(b).resized)
		}), Rejected)
	}
	s.waiting = append(s.waiting, r)
	s.noteResize(r)
}

func (s *scan) priority(r Request[int], now time.Duration) int {
	switch {
	case s.policy == FIFO:
		return 0
	case s.policy == Strict || s.overloaded:
		return s.level(r.Class)
	}
	return s.level(r.Class) + s.wait*int((now-r.Arrived).Milliseconds())
}

// leader relies on MaxFunc returning the first of equals, which is the oldest.
func (s *scan) leader(now time.Duration) Request[int] {
	return slices.MaxFunc(s.waiting, func(a, b Request[int]) int { return s.priority(a, now) - s.priority(b, now) })
}

func (s *scan) next(now time.Duration) (Request[int], Reason) {
	criteria := map[Policy]Criterion{FIFO: ByAge, Strict: ByLevel, Paper: ByPriority, Adaptive: ByPriority}
	best, reason := s.leader(now), Reason{Criterion: criteria[s.policy]}
	if !s.overloaded {
		return best, reason
	}
	reason.Criterion = ByLevel
	if s.overloadTurns%10 == 9 {
		reason.Criterion = ByTurn
		best = slices.MinFunc(s.waiting, func(a, b Request[int]) int {
			return cmp.Or(s.lastTurn[a.Class]-s.lastTurn[b.Class], a.Class-b.Class)
		})
	}
	if line := s.of(best.Class); len(s.alike(best)) < len(line) {
		best, reason.Turn = s.nextTenant(now, line)
	}
	if own := s.alike(best); s.stale(now, best) {
		best, reason.Newest = own[len(own)-1], len(own) > 1
	}
	return best, reason
}

func (s *scan) stale(now time.Duration, r Request[int]) bool {
	return now-r.Arrived > cmp.Or(s.timeout/10, 50*time.Millisecond)
}

// nextTenant returns the oldest request of the tenant whose turn it is.
func (s *scan) nextTenant(now time.Duration, line []Request[int]) (Request[int], TenantTurn) {
	unserved := slices.DeleteFunc(slices.Clone(line), func(r Request[int]) bool { return s.times(r).turn > 0 })
	if len(unserved) == 0 {
		return slices.MinFunc(line, func(a, b Request[int]) int { return s.times(a).turn - s.times(b).turn }), InRotation
	}
	byStart := func(a, b Request[int]) int { return s.times(a).began - s.times(b).began }
	longest, newest := slices.MinFunc(unserved, byStart), slices.MaxFunc(unserved, byStart)
	if s.stale(now, longest) && newest != longest {
		return newest, NewestUnserved
	}
	return longest, LongestUnserved
}

func (s *scan) pop(now time.Duration) Request[int] {
	if s.expire(now); len(s.waiting) == 0 {
		return Request[int]{}
	}
	best, _ := s.next(now)
	if s.overloaded {
		s.overloadTurns++
	}
	s.clock++
	s.times(best).turn = s.clock
	s.remove(best.Number)
	s.settle()
	s.turns++
	s.lastTurn[best.Class] = s.turns
	return best
}
