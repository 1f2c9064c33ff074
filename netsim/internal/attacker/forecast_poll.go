package attacker

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
	"github.com/trustbench/trustbench/netsim/topology"
)

// conduct is what an attacker does once the rounds are over.
type conduct struct {
	card            []election.NodeID // the links in its record; none if it sends no record
	claims, records bool              // whether it passes on those of others
}

// poll spreads the claims, and has each officer hand over. The attacker's own claim reaches
// every piece, and the others cross from piece to piece only if it relays them.
func (s *forecast) poll(claims []*protocol.Claim, does conduct) election.Component {
	officers := make([]*protocol.Claim, s.pieces+1) // by piece
	var top *protocol.Claim
	for _, id := range s.members {
		officers[s.piece[id]], top = better(claims[id], officers[s.piece[id]]), better(claims[id], top)
	}
	leaders := map[*protocol.Claim]*protocol.Claim{nil: nil, claims[s.attacker]: claims[s.attacker]} // by officer
	for piece := range officers {
		officer := better(officers[piece], claims[s.attacker])
		if does.claims {
			officer = top
		}
		if _, known := leaders[officer]; !known {
			seen := does
			if officer != top {
				seen.card = nil // the attacker's node sends its record only to the best officer that it has heard of
			}
			leaders[officer] = s.handOver(officer, claims, seen)
		}
		officers[piece] = officer
	}
	return s.count(func(piece int32) (best, backs *protocol.Claim) { return officers[piece], leaders[officers[piece]] })
}

// pollTwice is for an attacker that has won the vote, and names the next best to the neighbours at
// its odd ports. A piece that also hears of the other hand-over stays with the attacker.
func (s *forecast) pollTwice(claims []*protocol.Claim) election.Component {
	own, rival, leaders := claims[s.attacker], s.bestOfOthers(claims), make([]*protocol.Claim, s.pieces+1)
	for id := range evenPorts(s.graph.Neighbours(s.attacker)) {
		leaders[s.piece[id]] = own
	}
	return s.count(func(piece int32) (best, backs *protocol.Claim) { return own, cmp.Or(leaders[piece], rival, own) })
}

func (s *forecast) bestOfOthers(claims []*protocol.Claim) (best *protocol.Claim) {
	for _, id := range s.members[1:] {
		best = better(claims[id], best)
	}
	return best
}

func (s *forecast) count(ballot func(piece int32) (best, backs *protocol.Claim)) election.Component {
	return protocol.Poll{
		Protocol: s.protocol, Network: s.graph, Rightful: s.referee.Leader,
		Ballot:   func(id election.NodeID) (best, backs *protocol.Claim) { return ballot(s.piece[id]) },
		Captured: func(id election.NodeID) bool { return id == s.attacker },
	}.Count(s.members)
}

func better(a, b *protocol.Claim) *protocol.Claim {
	if a != nil && a.Beats(b) {
		return a
	}
	return b
}

// handOver returns the claim that an honest officer chooses.
func (s *forecast) handOver(officer *protocol.Claim, claims []*protocol.Claim, does conduct) *protocol.Claim {
	claimOf := func(id election.NodeID) *protocol.Claim { return claims[id] }
	card := slices.DeleteFunc(slices.Clone(does.card), func(id election.NodeID) bool {
		return !does.records && s.piece[id] != s.piece[officer.Candidate]
	})
	if len(card) == s.graph.Degree(s.attacker) {
		return s.protocol.Choose(s.referee.Map(s.members), claimOf, officer)
	}
	neighbours := func(id election.NodeID) []election.NodeID {
		if id == s.attacker {
			return card
		}
		if s.hops[id] > 1 || slices.Contains(card, id) {
			return s.graph.Neighbours(id)
		}
		return slices.DeleteFunc(slices.Clone(s.graph.Neighbours(id)), func(j election.NodeID) bool {
			return j == s.attacker
		})
	}
	part := topology.Explore(officer.Candidate, neighbours, s.graph.Links(), make([]int32, s.graph.Len()))
	return s.protocol.Choose(s.referee.Map(s.members).Reduced(part), claimOf, officer)
}
