package trial

import (
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// AllClasses stands for a class where a figure is wanted of all together.
const AllClasses = -1

// CallWaits are how long the calls that succeeded had waited, by class: from the first attempt
// to the start of the service that answered.
type CallWaits []*scheduling.WaitHistogram

// WatchCalls keeps the waits of a simulator that has yet to run.
func WatchCalls(s *sim.Simulator) CallWaits {
	waits := make(CallWaits, len(s.Classes()))
	for class := range waits {
		waits[class] = scheduling.NewWaitHistogram()
	}
	s.Succeeded = func(r sim.Request) { waits[r.Class].Add(r.Value.Delay + s.Now() - r.Arrived) }
	return waits
}

// Of returns the waits of a class, or of [AllClasses].
func (w CallWaits) Of(class int) *scheduling.WaitHistogram {
	sum := scheduling.NewWaitHistogram()
	for i, own := range w {
		if class == AllClasses || class == i {
			sum.Merge(own)
		}
	}
	return sum
}
