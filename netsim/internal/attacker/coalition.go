package attacker

import (
	"maps"
	"slices"
	"sync"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// Coalition is the captured nodes of one election. They collude by pooling
// their keys, so none can sign for a node that is still honest.
//
// The zero value is empty. Members may run on different goroutines, if the Sign
// method of their keys allows that.
type Coalition struct {
	mu   sync.Mutex
	keys map[election.NodeID]protocol.Keys
}

// Capture turns a node into an attacker, which the driver calls in the node's
// place from then on. If the node is in mid-epoch, the first call is to Wake.
// The seed decides the choices of a Mixed attacker.
func (c *Coalition) Capture(node *protocol.Node, kind attack.Kind, seed uint64) *Attacker {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.keys == nil {
		c.keys = map[election.NodeID]protocol.Keys{}
	}
	a := &Attacker{
		Identity: node.Capture(), node: node, kind: kind, seed: seed, coalition: c, relayed: node.State().Relayed,
	}
	c.keys[a.ID] = a.Keys
	return a
}

// keysOf returns a member's keys, or nil for any other node.
func (c *Coalition) keysOf(id election.NodeID) protocol.Keys {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.keys[id]
}

func (c *Coalition) has(id election.NodeID) bool { return c.keysOf(id) != nil }

// accomplices lists the members other than id, in ascending order.
func (c *Coalition) accomplices(id election.NodeID) []election.NodeID {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.keys)), func(member election.NodeID) bool {
		return member == id
	})
}
