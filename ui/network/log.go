package network

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/election/sim"
)

// logLength is how many deliveries the log remembers. A large election makes
// millions; scrubbing back brings the earlier ones into the log again.
const logLength = 5000

// messageLog is a ring of the latest deliveries of a run.
type messageLog struct {
	ring []sim.Delivery
	next int // where the next one goes, once the ring is full
}

func (l *messageLog) add(d sim.Delivery) {
	if len(l.ring) < logLength {
		l.ring = append(l.ring, d)
	} else {
		l.ring[l.next], l.next = d, (l.next+1)%logLength
	}
}

// latest returns a copy of the deliveries, newest first.
func (l *messageLog) latest() []sim.Delivery {
	all := slices.Concat(l.ring[l.next:], l.ring[:l.next])
	slices.Reverse(all)
	return all
}
