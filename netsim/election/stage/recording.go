package stage

import (
	"sort"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Recording is what can be known of an election only by holding all of it: its timeline, phases and
// colours. It is small, never changes, and is safe for concurrent use.
type Recording struct {
	graph    *topology.Graph
	config   sim.Config
	timeline Timeline

	stretches []stretch
	acts      map[election.NodeID][]act // by officer
	colours   colours
	broken    bool // it ends stolen or split
}

// stretch lasts from a tick until the next stretch.
type stretch struct {
	from  election.Tick
	phase sim.Phase
	// heads has each component's officer while it gathers and hands over, and its leader once all is over.
	heads []election.NodeID
	over  bool
}

// act is a call or a hand-over that an officer sent.
type act struct {
	Event
	chosen election.NodeID // election.Nobody for a call
}

func (o *Recording) stretchAt(tick election.Tick) stretch {
	return o.stretches[sort.Search(len(o.stretches), func(i int) bool { return o.stretches[i].from > tick })-1]
}

// actsOf returns whether an officer has called between two ticks, and the hand-overs that it has sent.
func (o *Recording) actsOf(officer election.NodeID, from, to election.Tick) (called bool, handOvers []act) {
	for _, a := range o.acts[officer] {
		switch {
		case a.At < from || a.At > to:
		case a.Kind == Called:
			called = true
		default:
			handOvers = append(handOvers, a)
		}
	}
	return called, handOvers
}
