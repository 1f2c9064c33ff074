package sim

import (
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// Phase is a stretch of an epoch. Phases overlap from node to node.
type Phase uint8

// The phases, in order. Only the hardened rules have Claiming and the last two.
const (
	Meeting Phase = iota
	WorkingOutRoles
	Claiming
	Voting
	Gathering
	HandingOver
)

func (p Phase) String() string {
	return [...]string{"Meet", "Work out roles", "Claim", "Vote", "Gather the map", "Hand over"}[p]
}

// Phase is the earliest phase that some honest node is still in. A late claim takes it back to Voting.
// It may take a pass over the nodes.
func (s *Sim) Phase() Phase {
	// Past the horizon every honest node has its endorsements, so no phase is earlier than the vote.
	if s.now-s.began > s.host.Horizon() && s.claimInFlight() {
		return Voting
	}
	phase, handedOver := Gathering, false
	if s.config.Rules != election.Hardened {
		phase = Voting
	}
	for at := range position(len(s.nodes)) {
		if s.dead[s.ids[at]] || s.attacker(at) != nil {
			continue
		}
		state := s.nodes[at].State()
		handedOver = handedOver || state.HandOvers > 0
		switch {
		case state.Round <= protocol.RoundCard:
			return Meeting
		case state.Round < protocol.RoundClaim:
			phase = min(phase, WorkingOutRoles)
		case s.config.Rules == election.Hardened && s.now < state.Endorsed:
			phase = min(phase, Claiming)
		case !state.Told:
			phase = min(phase, Voting)
		}
	}
	switch {
	case phase < Gathering:
		return phase
	case s.claimInFlight():
		return Voting
	case handedOver:
		return HandingOver
	}
	return Gathering
}

func (s *Sim) claimInFlight() bool {
	for d := range s.InFlight() {
		if d.Kind() == KindClaim {
			return true
		}
	}
	return false
}
