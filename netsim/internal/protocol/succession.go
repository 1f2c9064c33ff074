package protocol

import "github.com/trustbench/trustbench/netsim/election"

// succession is what a node has heard from the officer of its best claim. With one hand-over, the
// node that it names leads. With none the officer leads, and so it does with two: every honest
// node passes on both, so they all come to the same end whatever the order.
type succession struct {
	handOvers [2]*HandOver
	count     uint8
	passed    uint8 // how many of them have been sent on
}

// take reports whether a hand-over was news.
func (s *succession) take(n *Node, from Port, h *HandOver) bool {
	if s.count == 2 || !n.backsOfficer(h.Officer) ||
		s.count == 1 && s.handOvers[0].Chosen.Candidate == h.Chosen.Candidate {
		return false
	}
	if !n.checker().isHandOver(h, n.vote.best) {
		n.refuse(from, election.Forgery)
		return false
	}
	s.keep(n, h)
	return true
}

func (s *succession) keep(n *Node, h *HandOver) {
	s.handOvers[s.count], n.backs = h, h.Chosen
	s.count++
	if s.count == 2 {
		n.backs = n.vote.best
		n.accuse(n.vote.best.Candidate, election.TwoHandOvers)
	}
}

// advance passes hand-overs on behind their claim, without which a neighbour would drop them.
func (s *succession) advance(n *Node) {
	for s.passed < s.count && n.vote.isOut() {
		n.host.send(Everyone, s.handOvers[s.passed])
		s.passed++
	}
}
