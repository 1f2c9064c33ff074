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
	handedOver []telling // by receiver; nil until one has come
}

// telling is the first word that a node had of a hand-over.
type telling struct {
	from, chosen election.NodeID
	at           election.Tick // 0 if it has had none
}

func (w *witness) see(d *sim.Delivery) {
	if len(w.log) < LogLength {
		w.log = append(w.log, *d)
	} else {
		w.log[w.next], w.next = *d, (w.next+1)%LogLength
	}
	switch {
	case d.Refused:
		const mostBursts = 200
		w.refused = append(w.refused[max(0, len(w.refused)-mostBursts):], *d)
		w.refusals++
	case d.Kind() == sim.KindHandOver:
		w.seeHandOver(d)
	}
}

func (w *witness) seeHandOver(d *sim.Delivery) {
	if w.handedOver == nil {
		w.handedOver = make([]telling, w.sim.Network().Len())
	}
	if told := &w.handedOver[d.To]; told.at == 0 || told.chosen != d.Candidate() || told.at < w.sim.Began() {
		*told = telling{from: d.From, chosen: d.Candidate(), at: d.Due}
	}
}

// told returns a node's first word of the latest hand-over, if it has had any.
func (w *witness) told(node election.NodeID) (telling, bool) {
	if w.handedOver == nil {
		return telling{}, false
	}
	return w.handedOver[node], w.handedOver[node].at > 0
}

func (w *witness) latest() []sim.Delivery {
	all := slices.Concat(w.log[w.next:], w.log[:w.next])
	slices.Reverse(all)
	return all
}
