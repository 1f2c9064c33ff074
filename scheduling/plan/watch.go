package plan

import (
	"math"
	"slices"

	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// watch returns what reads the targets' figures once s has run: NaN where there is none. They are
// of calls, which are the same as requests unless clients retry or give up.
func watch(s *sim.Simulator, targets []Target) func() []float64 {
	var waits trial.CallWaits
	if slices.ContainsFunc(targets, func(t Target) bool { return !t.IsShare() }) {
		waits = trial.WatchCalls(s)
	}
	return func() (figures []float64) {
		for _, t := range targets {
			switch class := t.classIn(s.Classes()); t.metric {
			case shareServed:
				figures = append(figures, succeededShare(s, class))
			case meanWait:
				figures = append(figures, waits.Of(class).Mean())
			case percentileWait:
				figures = append(figures, waits.Of(class).Quantile(t.quantile))
			}
		}
		return figures
	}
}

func succeededShare(s *sim.Simulator, class int) float64 {
	calls := s.OverallCalls()
	if class != trial.AllClasses {
		calls = s.Calls(class)
	}
	if calls.Calls == 0 {
		return math.NaN()
	}
	return calls.SucceededShare()
}
