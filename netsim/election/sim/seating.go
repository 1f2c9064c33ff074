package sim

import (
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

// seat is a node's place in the simulator's memory.
type seat int32

// seating places neighbours near each other in memory, whatever their order in
// the file. A large run otherwise spends most of its time on cache misses.
type seating struct {
	ids   []election.NodeID // by seat
	seats []seat            // by node
}

// newSeating fills the seats in breadth-first order.
func newSeating(g *topology.Graph) seating {
	s := seating{ids: make([]election.NodeID, 0, g.Len()), seats: make([]seat, g.Len())}
	for part := range g.Parts() {
		s.ids = append(s.ids, part.Nodes...)
	}
	for at, id := range s.ids {
		s.seats[id] = seat(at)
	}
	return s
}
