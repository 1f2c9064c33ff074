package protocol

import "github.com/trustbench/trustbench/netsim/election"

// State is how far a node has got in its epoch, for those who watch or capture it.
type State struct {
	Epoch   Epoch
	Round   Round            // the last one sent
	Figures election.Figures // as far as they are worked out
	Own     *Claim           // the last claim that it announced for itself, or nil
	// Queue holds the claims that were news, each better than the one before. A bridge keeps none.
	Queue []*Claim
	// SlotEnd is never if no slot is open. The node then still takes a better claim.
	SlotEnd Tick
	Relayed int // the claims that it has passed on as a bridge, in any epoch
}

// State is good until the next call to the node.
func (n *Node) State() State {
	return State{
		Epoch: n.epoch, Round: n.round, Figures: n.rounds.figures, Own: n.candidacy.own,
		Queue: n.vote.queue, SlotEnd: n.vote.slotEnd, Relayed: n.vote.relayed,
	}
}

// Identity is what falls into the hands of whoever captures a node.
type Identity struct {
	*Host
	ID   NodeID
	Keys Keys // they sign in the node's own name, and in no other
}

// Identity gives the node away.
func (n *Node) Identity() Identity { return Identity{Host: n.host, ID: n.id, Keys: n.keys} }

// Neighbours lists the node's neighbours, by port.
func (n *Node) Neighbours() []NodeID {
	ids := make([]NodeID, len(n.links))
	for port := range ids {
		ids[port] = n.links[port].id
	}
	return ids
}
