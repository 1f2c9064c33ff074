package sim

import (
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

// position is a node's place in the simulator's memory.
type position int32

// memoryOrder places neighbours near each other in memory, whatever their order in
// the file. A large run otherwise spends most of its time on cache misses.
type memoryOrder struct {
	ids       []election.NodeID // by position
	positions []position        // by node
}

// newMemoryOrder fills the positions in breadth-first order.
func newMemoryOrder(g *topology.Graph) memoryOrder {
	s := memoryOrder{ids: make([]election.NodeID, 0, g.Len()), positions: make([]position, g.Len())}
	for part := range g.Parts() {
		s.ids = append(s.ids, part.Nodes...)
	}
	for at, id := range s.ids {
		s.positions[id] = position(at)
	}
	return s
}
