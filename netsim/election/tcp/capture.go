package tcp

import (
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// due lists the attacks whose tick has come, and whose node is still honest.
func (e *Election) due() (attacks []sim.Attack) {
	for _, a := range e.config.Attacks {
		if a.At <= e.now && !e.captured(a.Node) {
			attacks = append(attacks, a)
		}
	}
	return attacks
}

// enlist turns a node into an attacker. Nothing else may be using the node.
func (e *Election) enlist(a sim.Attack) {
	e.attackers[a.Node] = e.coalition.Capture(&e.nodes[a.Node], a.Kind, e.config.Seed)
}

// capture takes over the nodes that are due, in the middle of their epoch.
func (s *sitting) capture() {
	for _, a := range s.due() {
		if st := s.stations[a.Node]; st == nil {
			s.enlist(a)
		} else {
			st.interrupt(func(now election.Tick) []election.Send {
				s.enlist(a)
				st.node = s.attackers[a.Node]
				return st.node.Wake(now)
			})
			s.giveUp = s.now + s.protocol.Patience()
		}
	}
	s.clock.runTo(s.horizon())
}

// release lets the attackers act on a vote that seems to be over, if there is
// still time, and reports whether any was holding a claim back.
func (s *sitting) release() (holding bool) {
	for id, a := range s.attackers {
		if a == nil || s.dead[id] {
			continue
		}
		s.stations[id].interrupt(func(election.Tick) []election.Send {
			if !a.Holding() {
				return nil
			}
			if holding = true; s.now >= s.giveUp {
				return nil
			}
			return a.Release()
		})
	}
	return holding
}
