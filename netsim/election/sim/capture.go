package sim

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/internal/attacker"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// captures are the attackers of a run. Honest nodes are called directly, not
// through an interface, so that a large run pays next to nothing for them.
type captures struct {
	coalition attacker.Coalition
	attackers []*attacker.Attacker // by position; nil until the first capture
	captured  []position
	pending   []Attack // soonest first
}

// Capture turns a node into an attacker now. The epoch goes on, so an attack on
// the rounds has no effect if they are over, until a kill or a cut repeats them.
func (s *Sim) Capture(id election.NodeID, kind attack.Kind) error {
	c, a := s.Config(), Attack{Node: id, Kind: kind, At: s.now}
	c.Attacks = append(c.Attacks, a)
	if err := c.Check(s.graph); err != nil {
		return err
	}
	s.config = c
	s.schedule(a)
	if s.now == s.began {
		s.startEpoch() // as a run from the Config would, take the node before its hello
		return nil
	}
	s.capture()
	s.record()
	return nil
}

func (s *Sim) attacker(at position) *attacker.Attacker {
	if s.attackers == nil {
		return nil
	}
	return s.attackers[at]
}

func (s *Sim) participant(at position) protocol.Participant {
	if a := s.attacker(at); a != nil {
		return a
	}
	return &s.nodes[at]
}

func (s *Sim) schedule(attacks ...Attack) {
	s.pending = append(s.pending, attacks...)
	slices.SortStableFunc(s.pending, func(a, b Attack) int { return cmp.Compare(a.At, b.At) })
}

// dueAttacks takes the attacks of the present tick off the schedule.
func (s *Sim) dueAttacks() []Attack {
	count := 0
	for count < len(s.pending) && s.pending[count].At <= s.now {
		count++
	}
	due := s.pending[:count]
	s.pending = s.pending[count:]
	return due
}

func (s *Sim) makeAttacker(a Attack) *attacker.Attacker {
	if s.attackers == nil {
		s.attackers = make([]*attacker.Attacker, len(s.nodes))
	}
	at := s.positions[a.Node]
	s.attackers[at] = s.coalition.Capture(&s.nodes[at], a.Kind, s.config.Seed)
	s.captured = append(s.captured, at)
	return s.attackers[at]
}

// capture takes over the nodes that are due, in the middle of their epoch.
func (s *Sim) capture() {
	for _, a := range s.dueAttacks() {
		node, captor := s.node(a.Node), s.makeAttacker(a)
		if s.dead[a.Node] {
			continue
		}
		s.tally.exclude(a.Node, node.Backs())
		if node.Timer() != election.Never {
			s.timers--
		}
		s.giveUp = s.now + s.host.Patience()
		s.applyAttacker(s.positions[a.Node], election.Never, captor.Wake(s.now))
	}
}

// applyAttacker carries out what an attacker did in one call, given its timer
// from before the call. Neither its choice nor its timer counts.
func (s *Sim) applyAttacker(at position, timer election.Tick, sends []protocol.Send) {
	for _, send := range sends {
		s.medium.send(s.now, at, send)
	}
	if next := s.attackers[at].Timer(); next != timer {
		s.alarms.set(s.now, next, at)
	}
}

func (s *Sim) holding() bool {
	return slices.ContainsFunc(s.captured, func(at position) bool { return s.attackers[at].Holding() })
}

// release lets the attackers act on a vote that seems to be over.
func (s *Sim) release() {
	if !s.quiet() || s.now >= s.giveUp {
		return
	}
	for _, at := range s.captured {
		if a := s.attackers[at]; a.Holding() {
			s.applyAttacker(at, a.Timer(), a.Release())
			s.giveUp = s.host.GiveUpAfterRelease(s.now, s.giveUp)
		}
	}
}
