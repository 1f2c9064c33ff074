package sim

import (
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// TimelineLength is how many of the latest samples a simulator keeps.
const TimelineLength = 240

// A Sample is the state of a simulation at one moment, indexed by class.
type Sample struct {
	Time   time.Duration
	Counts []scheduling.Counts // since the simulation began
	Calls  []Calls             // likewise
	// Waits are of those served since the sample before, so that a change shows
	// at once. Where those were many, they are of an even selection of them.
	Waits []scheduling.Waits
}

type recorder struct {
	every, due time.Duration
	samples    []Sample
	waits      []selection // nil until recording begins
}

// Record begins a new timeline, with a sample now and at every interval from now.
func (s *Simulator) Record(every time.Duration) {
	s.recorder = recorder{every: max(every, 1), due: s.now, waits: make([]selection, len(s.classes))}
	s.recordUpTo(s.now)
}

// Timeline returns the latest samples, oldest first: none without [Simulator.Record].
func (s *Simulator) Timeline() []Sample { return slices.Clone(s.recorder.samples) }

// recordUpTo takes the samples that fall due in a stretch with no events.
func (s *Simulator) recordUpTo(at time.Duration) {
	r := &s.recorder
	for r.due <= at {
		s.now = r.due
		s.server.Expire(r.due)
		sample := Sample{Time: r.due, Calls: slices.Clone(s.clients.calls)}
		for class := range s.classes {
			sample.Counts = append(sample.Counts, s.server.Counts(class))
			sample.Waits = append(sample.Waits, r.waits[class].drain())
		}
		r.samples = append(r.samples, sample)
		if len(r.samples) > TimelineLength {
			r.samples = r.samples[1:]
		}
		// After a long silence, skip the samples that would not be kept.
		intervals := max(1, (at-r.due)/r.every-TimelineLength)
		r.due += min(intervals*r.every, Forever-r.due)
	}
}

// A selection keeps every wait until it is full, then every second, then every
// fourth, and so on.
type selection struct {
	kept       []time.Duration
	seen, skip int // skip is a power of two less one
}

func (s *selection) add(wait time.Duration) {
	const room = 512
	if s.seen++; s.seen&s.skip != 0 {
		return
	}
	if s.kept = append(s.kept, wait); len(s.kept) == room {
		for i := range room / 2 {
			s.kept[i] = s.kept[2*i+1]
		}
		s.kept, s.skip = s.kept[:room/2], 2*s.skip+1
	}
}

// drain sums up the waits and forgets them.
func (s *selection) drain() scheduling.Waits {
	kept := s.kept
	*s = selection{kept: kept[:0]}
	if len(kept) == 0 {
		return scheduling.Waits{}
	}
	slices.Sort(kept)
	var sum float64
	for _, wait := range kept {
		sum += scheduling.Milliseconds(wait)
	}
	percentile := func(p int) float64 { return scheduling.Milliseconds(kept[(len(kept)*p-1)/100]) }
	return scheduling.Waits{Mean: sum / float64(len(kept)), P50: percentile(50), P99: percentile(99)}
}
