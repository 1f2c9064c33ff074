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

	// Backing is the best claim with the node's place in its tree, and Since the tick at which
	// it came. Its Claim is nil until one has.
	Backing Backing
	Since   Tick
	// Endorsed is the tick from which the node waits for no more endorsements.
	Endorsed Tick
	// Told says that it has sent the best claim on, and Bundled that it has sent its bundle for it.
	Told, Bundled bool
	HandOvers     int
}

// State is good until the next call to the node.
func (n *Node) State() State {
	s := State{
		Epoch: n.epoch, Round: n.round, Figures: n.rounds.figures, Own: n.candidacy.own,
		Queue: n.vote.queue, SlotEnd: n.vote.slotEnd, Relayed: n.vote.relayed, Since: n.vote.since,
		Endorsed: n.candidacy.complete(n), Told: n.vote.isOut(), Bundled: n.gathering.done,
		HandOvers: int(n.succession.count), Backing: Backing{Parent: election.Nobody},
	}
	if n.vote.best != nil {
		s.Backing = *n.vote.backing(n, n.vote.best)
	}
	return s
}

// Identity is what falls into the hands of whoever captures a node.
type Identity struct {
	*Host
	ID   NodeID
	Keys Keys // they sign in the node's own name, and in no other
}

// Capture gives the node away. From then on it passes each claim on at once.
func (n *Node) Capture() Identity {
	n.captured = true
	return Identity{Host: n.host, ID: n.id, Keys: n.keys}
}

// Neighbours lists the node's neighbours, by port.
func (n *Node) Neighbours() []NodeID {
	ids := make([]NodeID, len(n.links))
	for port := range ids {
		ids[port] = n.links[port].id
	}
	return ids
}
