package attacker

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// forecast plays the rounds and the vote on the component of one attacker.
type forecast struct {
	*Forecaster
	attacker election.NodeID
	members  []election.NodeID // nearest to the attacker first
	hops     []int32           // from the attacker, by node
	piece    []int32           // which part a node is in without the attacker, from 1
	pieces   int32
}

func newForecast(f *Forecaster, attacker election.NodeID) *forecast {
	g := f.graph
	s := &forecast{Forecaster: f, attacker: attacker, hops: make([]int32, g.Len()), piece: make([]int32, g.Len())}
	queue := make([]election.NodeID, 0, g.Len())
	s.members = queue[:g.CountHops(attacker, s.hops, queue)]
	for _, root := range g.Neighbours(attacker) {
		if s.piece[root] != 0 {
			continue
		}
		s.pieces++
		s.piece[root] = s.pieces
		for stack := []election.NodeID{root}; len(stack) > 0; {
			i := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, j := range g.Neighbours(i) {
				if j != attacker && s.piece[j] == 0 {
					s.piece[j], stack = s.pieces, append(stack, j)
				}
			}
		}
	}
	return s
}

// rounds is what has been said in the latest round.
type rounds struct {
	views  []acceptedView
	viewOf map[election.NodeID]int // by neighbour of the attacker
	honest []*protocol.Statement   // by node
	told   []*protocol.Statement   // the attacker's, by view
}

// accepts reports whether a neighbour of the attacker accepts its report of a round.
func (r *rounds) accepts(neighbour election.NodeID, round protocol.Round) bool {
	k, hears := r.viewOf[neighbour]
	return hears && round <= r.views[k].until
}

// cards plays the first two rounds.
func (s *forecast) cards(views []acceptedView) *rounds {
	r := &rounds{views: views, viewOf: map[election.NodeID]int{}, honest: slices.Clone(s.honest[protocol.RoundCard])}
	for k, v := range views {
		r.told = append(r.told, &protocol.Statement{Author: s.attacker, Card: v.card})
		for _, id := range v.receivers {
			r.viewOf[id] = k
		}
	}
	isAttacker := func(id election.NodeID) bool { return id == s.attacker }
	for _, id := range s.graph.Neighbours(s.attacker) {
		if !r.accepts(id, protocol.RoundHello) {
			r.honest[id] = &protocol.Statement{
				Author: id, Card: slices.DeleteFunc(slices.Clone(r.honest[id].Card), isAttacker),
			}
		}
	}
	return r
}

// play plays a later round, for the nodes that the attack has reached by then.
func (s *forecast) play(r *rounds, round protocol.Round) {
	var heard []*protocol.Statement
	derive := func(before *protocol.Statement, from []election.NodeID) protocol.Statement {
		heard = heard[:0]
		for _, j := range from {
			if j != s.attacker {
				heard = append(heard, r.honest[j])
			} else if r.accepts(before.Author, round-1) {
				heard = append(heard, r.told[r.viewOf[before.Author]])
			}
		}
		return protocol.Statement{Author: before.Author, Figures: s.protocol.Derive(round, before.Figures, heard)}
	}
	reached := s.members[1:]
	if end := slices.IndexFunc(reached, func(i election.NodeID) bool { return s.hops[i] > reachIn(round) }); end >= 0 {
		reached = reached[:end]
	}
	next, changed := slices.Clone(s.honest[round]), make([]protocol.Statement, len(reached))
	for k, i := range reached {
		changed[k] = derive(r.honest[i], s.graph.Neighbours(i))
		next[i] = &changed[k]
	}
	for k, v := range r.views {
		r.told[k] = new(derive(r.told[k], v.cites))
	}
	r.honest = next
}

// claims returns each member's best valid claim, by node, or nil if it has none.
func (s *forecast) claims(views []acceptedView) []*protocol.Claim {
	r := s.cards(views)
	for round := protocol.RoundClustering; round <= protocol.RoundClaim; round++ {
		s.play(r, round)
	}
	best, storage := make([]*protocol.Claim, s.graph.Len()), make([]protocol.Claim, 0, len(s.members)+len(views))
	stand := func(id election.NodeID, figures election.Figures, endorsers int) {
		trust := s.graph.Node(id).Trust
		c := protocol.Claim{Candidate: id, Trust: trust, Rank: s.protocol.Rank(id, trust, figures)}
		if endorsers > s.protocol.Tolerate && c.Beats(best[id]) {
			storage = append(storage, c)
			best[id] = &storage[len(storage)-1]
		}
	}
	for _, id := range s.members[1:] {
		endorsers := s.graph.Degree(id)
		// The captured node endorses no neighbour whose report leaves it out.
		if s.hops[id] == 1 && !r.accepts(id, protocol.RoundCentrality) {
			endorsers--
		}
		stand(id, r.honest[id].Figures, endorsers)
	}
	for k, v := range views {
		if v.until == protocol.RoundClaim {
			stand(s.attacker, r.told[k].Figures, len(v.receivers))
		}
	}
	return best
}
