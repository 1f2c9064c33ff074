package election

import "slices"

// rounds is a node's progress through the exchanges that precede the vote.
type rounds struct {
	// heard holds the accepted statements of each round from RoundCard, by port.
	heard [RoundClaim - RoundCard][]*Statement
	// missing counts the neighbours whose message of the node's own round is awaited.
	missing int
	figures Figures
}

// awaited reports whether the node is still waiting for l in the present round.
// Only the hardened rules oblige every node to send RoundClaim.
func (n *Node) awaited(l *link) bool {
	return !l.is(dropped) && l.round < n.round && (n.round < RoundClaim || n.protocol.Rules == Hardened)
}

func (n *Node) roundDeadline() Tick {
	if n.missing == 0 {
		return Never
	}
	return n.began + n.protocol.deadline(n.round)
}

func (n *Node) takeHello(from Port) {
	if l := &n.links[from]; !l.is(dropped) && l.round < RoundHello {
		n.accept(l, RoundHello)
	}
}

func (n *Node) takeReport(from Port, r *Report) {
	l := &n.links[from]
	if l.is(dropped) {
		return
	}
	if why, ok := n.judge(l, r); !ok {
		n.drop(l, why)
		return
	}
	n.accept(l, r.Round)
	l.report, l.marks = r, l.marks&^bridge
	if r.Round >= RoundRole && r.Figures.Role == Bridge {
		l.marks |= bridge
		if n.bridges.add(from); n.offers == nil {
			n.offers = make([]*Claim, len(n.links))
		}
	}
	if r.Round == RoundClaim {
		l.report = nil // nothing follows it, and it holds on to all its evidence
		n.endorse(from, r)
		return
	}
	heard := &n.heard[r.Round-RoundCard]
	if *heard == nil {
		*heard = make([]*Statement, len(n.links))
	}
	(*heard)[from] = &r.Statement
}

func (n *Node) accept(l *link, round Round) {
	if round == n.round && n.awaited(l) {
		n.missing--
	}
	l.round = round
}

// drop stops counting a neighbour's reports for the rest of the epoch.
func (n *Node) drop(l *link, why Ground) {
	if n.awaited(l) {
		n.missing--
	}
	l.marks |= dropped
	if n.protocol.Rules != Unchecked {
		n.flag(l, why)
	}
}

func (n *Node) dropLate() {
	for port := range n.links {
		if l := &n.links[port]; n.awaited(l) {
			n.drop(l, LateReport)
		}
	}
}

// advance sends each round that the node has everything for.
func (n *Node) advance() {
	for n.missing == 0 && n.round < RoundClaim {
		n.round++
		for port := range n.links {
			if n.awaited(&n.links[port]) {
				n.missing++
			}
		}
		report := n.nextReport()
		if n.round < RoundClaim || n.protocol.Rules == Hardened {
			n.send(Everyone, report)
		}
		if n.round == RoundClaim {
			n.openVote()
		}
	}
}

func (n *Node) nextReport() *Report {
	r := n.newReport(Statement{Epoch: n.epoch, Author: n.id, Round: n.round})
	if n.round == RoundCard {
		r.Card = make([]NodeID, 0, len(n.links))
		for _, l := range n.links {
			if l.round >= RoundHello {
				r.Card = append(r.Card, l.id)
			}
		}
	} else {
		heard := &n.heard[n.round-1-RoundCard]
		r.Heard = slices.DeleteFunc(*heard, func(s *Statement) bool { return s == nil })
		*heard = nil
		n.figures = n.protocol.Derive(n.round, n.figures, r.Heard)
		r.Figures = n.figures
	}
	if n.protocol.Rules == Hardened {
		r.Signature = n.sign(r.AppendContent(n.content))
	}
	return r
}

// Derive returns a node's figures for a round after RoundCard, from its own
// figures and its neighbours' statements of the round before. The author of a
// report and those who check it both call it.
func (p *Protocol) Derive(round Round, previous Figures, heard []*Statement) Figures {
	if round == RoundClustering {
		s := p.surveys.Get().(*survey)
		defer p.surveys.Put(s)
		s.reset()
		for _, card := range heard {
			s.add(card.Author, card.Card)
		}
		return s.figures()
	}
	var around tally
	for _, s := range heard {
		around.add(&s.Figures)
	}
	return previous.next(round, around)
}
