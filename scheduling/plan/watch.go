package plan

import (
	"math"

	"github.com/DataDog/sketches-go/ddsketch"

	"github.com/trustbench/trustbench/internal/percentile"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// watch returns what reads t's figure once s has run: NaN if it has none.
func (t Target) watch(s *sim.Simulator) func() float64 {
	if t.metric == percentileWait {
		return t.watchPercentile(s)
	}
	return func() float64 {
		counts, waits := s.Overall()
		if t.class != "" {
			class := t.classIn(s.Classes())
			counts, waits = s.Counts(class), s.Waits(class)
		}
		switch {
		case t.metric == shareServed && counts.Arrived > 0:
			return counts.ServedShare()
		case t.metric == meanWait && counts.Served > 0:
			return waits.Mean
		}
		return math.NaN()
	}
}

// watchPercentile keeps a histogram, as a goal may name any percentile.
func (t Target) watchPercentile(s *sim.Simulator) func() float64 {
	const accuracy = 0.001
	sketch, _ := ddsketch.NewDefaultDDSketchWithExactSummaryStatistics(accuracy) // fails only on a bad accuracy
	others, class, all := s.Served, t.classIn(s.Classes()), t.class == ""
	s.Served = func(r sim.Request) {
		if others != nil {
			others(r)
		}
		if all || class == r.Class {
			_ = sketch.Add(scheduling.Milliseconds(s.Now() - r.Arrived)) // a wait is finite
		}
	}
	return func() float64 { return percentile.Of(sketch, t.quantile) }
}

func watchAll(s *sim.Simulator, targets []Target) func() []float64 {
	var readers []func() float64
	for _, t := range targets {
		readers = append(readers, t.watch(s))
	}
	return func() (figures []float64) {
		for _, read := range readers {
			figures = append(figures, read())
		}
		return figures
	}
}
