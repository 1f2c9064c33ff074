package tcp

import (
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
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

// makeAttacker turns a node into an attacker. Nothing else may be using the node.
func (e *Election) makeAttacker(a sim.Attack) {
	e.attackers[a.Node] = e.coalition.Capture(&e.nodes[a.Node], a.Kind, e.config.Seed)
}

// capture takes over the nodes that are due, in the middle of their epoch.
func (s *epochRun) capture() {
	for _, a := range s.due() {
		if r := s.runners[a.Node]; r == nil {
			s.makeAttacker(a)
		} else {
			r.interrupt(func(now election.Tick) []protocol.Send {
				s.makeAttacker(a)
				r.node = s.attackers[a.Node]
				return r.node.Wake(now)
			})
			s.giveUp = s.now + s.protocol.Patience()
		}
	}
	s.clock.runTo(s.horizon())
}

// release lets the attackers act on a vote that seems to be over, if there is
// still time, and reports whether any was holding a claim back.
func (s *epochRun) release() (holding bool) {
	for id, a := range s.attackers {
		if a == nil || s.dead[id] {
			continue
		}
		s.runners[id].interrupt(func(election.Tick) []protocol.Send {
			if !a.Holding() {
				return nil
			}
			if holding = true; s.now >= s.giveUp {
				return nil
			}
			return a.Release()
		})
	}
	if holding && s.now < s.giveUp {
		s.giveUp = s.protocol.GiveUpAfterRelease(s.now, s.giveUp)
		s.clock.runTo(s.horizon())
	}
	return holding
}
