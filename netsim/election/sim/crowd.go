package sim

import (
	"iter"

	"github.com/trustbench/trustbench/netsim/election"
)

// Votes fills backs, which has a place for each node, with what [Sim.Backs] returns. The dead back nobody.
// It goes through memory in order, and so is cheap enough for every frame of a large election.
func (s *Sim) Votes(backs []election.NodeID) {
	for at, id := range s.ids {
		backs[id] = election.Nobody
		if c := s.participant(position(at)).Backs(); c != nil && !s.dead[id] {
			backs[id] = c.Candidate
		}
	}
}

// Flags yields the accusations that the honest nodes have made in any epoch, in no order.
func (s *Sim) Flags() iter.Seq[election.Flag] {
	return func(yield func(election.Flag) bool) {
		for at := range position(len(s.nodes)) {
			for _, flag := range s.nodes[at].Flags() {
				if s.attacker(at) == nil && !yield(flag) {
					return
				}
			}
		}
	}
}

// Began is the tick at which the present epoch began.
func (s *Sim) Began() election.Tick { return s.began }

// Flying counts the messages on their way.
func (s *Sim) Flying() int { return s.medium.inFlight }

// InFlightTo is [Sim.InFlight] for only some receivers.
func (s *Sim) InFlightTo(wanted func(election.NodeID) bool) iter.Seq[Delivery] {
	return func(yield func(Delivery) bool) {
		for due := s.now + 1; due <= s.now+s.host.MaxDelay; due++ {
			for p := range s.medium.wheel.at(due) {
				if !wanted(s.ids[p.to]) {
					continue
				}
				var d Delivery
				s.describe(&d, p, s.sender(p), due)
				if !yield(d) {
					return
				}
			}
		}
	}
}
