package stage

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// LogLength is how many deliveries a replay remembers. A large election makes millions.
const LogLength = 5000

// witness remembers what the simulator does not, of the deliveries so far.
type witness struct {
	sim *sim.Sim

	log  []sim.Delivery // a ring
	next int            // where the next one goes, once the ring is full

	refused    []sim.Delivery // the latest, oldest first
	refusals   int
	handedOver map[election.NodeID]telling // by receiver
}

// telling is the first word that a node had of a hand-over.
type telling struct {
	from, chosen election.NodeID
	at           election.Tick
}

func (w *witness) see(d sim.Delivery) {
	if len(w.log) < LogLength {
		w.log = append(w.log, d)
	} else {
		w.log[w.next], w.next = d, (w.next+1)%LogLength
	}
	switch {
	case d.Refused:
		const mostBursts = 200
		w.refused = append(w.refused[max(0, len(w.refused)-mostBursts):], d)
		w.refusals++
	case d.Kind() == sim.KindHandOver:
		w.seeHandOver(d)
	}
}

func (w *witness) seeHandOver(d sim.Delivery) {
	if w.handedOver == nil {
		w.handedOver = map[election.NodeID]telling{}
	}
	told, ok := w.handedOver[d.To]
	if !ok || told.chosen != d.Candidate() || told.at < w.sim.Began() {
		w.handedOver[d.To] = telling{from: d.From, chosen: d.Candidate(), at: d.Due}
	}
}

func (w *witness) latest() []sim.Delivery {
	all := slices.Concat(w.log[w.next:], w.log[:w.next])
	slices.Reverse(all)
	return all
}
