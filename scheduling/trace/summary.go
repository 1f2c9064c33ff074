package trace

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// A Summary is what a trace's requests add up to.
type Summary struct {
	// MeanRate is in requests a second, over the span and its last [Trace.Grain].
	// It is 0 if all arrive at one instant.
	MeanRate float64
	// PeakRate is the most requests in any one second, or a sixtieth of the most in
	// any minute if the stamps have no seconds. That stretch begins at PeakAt.
	PeakRate float64
	PeakAt   time.Time
	// P50 and P99 are service times that the trace records, by nearest rank.
	P50, P99 time.Duration
	Classes  []int    // the requests of each class, as [Options.Rules] index them
	Tenants  int      // how many there are; 0 unless [Trace.HasTenants]
	Busiest  []Tenant // the most requests first, then by name
}

// A Tenant is a key, or else a client's address, and its number of requests.
type Tenant struct {
	Name     string
	Requests int
}

// Summarize goes through the requests, and lists at most so many of the busiest tenants.
func (t *Trace) Summarize(busiest int) Summary {
	s := Summary{Classes: make([]int, len(t.classMeans))}
	if length := t.Span() + t.Grain; length > 0 {
		s.MeanRate = float64(t.count) / length.Seconds()
	}
	s.PeakRate, s.PeakAt = t.peak()
	tenants, services := map[scheduling.Tenant]int{}, make([]float32, 0, t.count-t.Untimed)
	for r := range t.records() {
		s.Classes[r.class]++
		tenants[r.tenant]++
		if r.micros != untimed {
			services = append(services, r.micros)
		}
	}
	if slices.Sort(services); len(services) > 0 {
		rank := func(share float64) int { return int(math.Ceil(share*float64(len(services)))) - 1 }
		s.P50, s.P99 = fromMicros(services[rank(0.5)]), fromMicros(services[rank(0.99)])
	}
	if t.hasTenants {
		s.Tenants, s.Busiest = len(tenants), t.busiest(tenants, busiest)
	}
	return s
}

func (t *Trace) peak() (rate float64, at time.Time) {
	width, most := max(t.Grain, time.Second), 0
	behind, within := newMerge(t.runs), 0
	for ahead := newMerge(t.runs); ahead.Len() > 0; {
		now := ahead.take().at
		for within++; now-behind.peek().at >= width; within-- {
			behind.take()
		}
		if within > most {
			most, at = within, time.Unix(0, int64(behind.peek().at)).UTC()
		}
	}
	return float64(most) / width.Seconds(), at
}

func (t *Trace) busiest(requests map[scheduling.Tenant]int, most int) []Tenant {
	ranked := slices.SortedFunc(maps.Keys(requests), func(a, b scheduling.Tenant) int {
		return cmp.Or(cmp.Compare(requests[b], requests[a]), cmp.Compare(a, b))
	})
	var list []Tenant
	for _, tenant := range ranked[:min(len(ranked), max(most, 0))] {
		list = append(list, Tenant{t.TenantName(tenant), requests[tenant]})
	}
	slices.SortFunc(list, func(a, b Tenant) int {
		return cmp.Or(cmp.Compare(b.Requests, a.Requests), cmp.Compare(a.Name, b.Name))
	})
	return list
}
