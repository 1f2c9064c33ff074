package protocol

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
)

// rounds is a node's progress through the exchanges that precede the vote.
type rounds struct {
	// missing counts the neighbours whose message of the node's own round is awaited.
	missing int
	// heard holds the accepted statements of each round from RoundCard, by port.
	heard   [RoundClaim - RoundCard][]*Statement
	figures election.Figures
	card    []NodeID
}

// awaits reports whether the node is still waiting for l in the present round.
// Only the hardened rules oblige every node to send RoundClaim.
func (n *Node) awaits(l *link) bool {
	return !l.is(dropped) && l.round < n.round && (n.round < RoundClaim || n.host.hardened())
}

func (r *rounds) deadline(n *Node) Tick {
	if r.missing == 0 {
		return never
	}
	return n.began + n.host.deadline(n.round)
}

// takeHello reports whether the round is complete.
func (r *rounds) takeHello(n *Node, from Port) bool {
	if l := &n.links[from]; !l.is(dropped) && l.round < RoundHello {
		r.accept(n, l, RoundHello)
	}
	return r.missing == 0
}

// takeReport reports whether the round is complete.
func (r *rounds) takeReport(n *Node, from Port, report *Report) bool {
	l := &n.links[from]
	if l.is(dropped) {
		return false
	}
	if why, ok := n.checker().judge(l, report, n.id); !ok {
		n.host.refused = true
		r.drop(n, l, why)
		return r.missing == 0
	}
	r.accept(n, l, report.Round)
	l.report, l.marks = report, l.marks&^bridge
	if report.Round >= RoundRole && report.Figures.Role == election.Bridge {
		n.vote.addBridge(n, from)
	}
	if report.Round == RoundClaim {
		l.report = nil // nothing follows it, and it holds on to all its evidence
		endorse(n, from, report)
		return r.missing == 0
	}
	heard := &r.heard[report.Round-RoundCard]
	if *heard == nil {
		*heard = make([]*Statement, len(n.links))
	}
	(*heard)[from] = &report.Statement
	return r.missing == 0
}

func (r *rounds) accept(n *Node, l *link, round Round) {
	if round == n.round && n.awaits(l) {
		r.missing--
	}
	l.round = round
}

// drop stops counting a neighbour's reports for the rest of the epoch.
func (r *rounds) drop(n *Node, l *link, why election.Ground) {
	if n.awaits(l) {
		r.missing--
	}
	l.marks |= dropped
	if n.host.Rules != election.Unchecked {
		n.flag(l, why)
	}
}

// wake goes on without the neighbours that have missed the round's deadline.
func (r *rounds) wake(n *Node) {
	if n.host.now < r.deadline(n) {
		return
	}
	for port := range n.links {
		if l := &n.links[port]; n.awaits(l) {
			r.drop(n, l, election.LateReport)
		}
	}
	r.advance(n)
}

// advance sends each round that the node has everything for.
func (r *rounds) advance(n *Node) {
	for n.round < RoundClaim && r.missing == 0 {
		n.round++
		for port := range n.links {
			if n.awaits(&n.links[port]) {
				r.missing++
			}
		}
		report := r.nextReport(n)
		if n.round < RoundClaim || n.host.hardened() {
			n.host.send(Everyone, report)
		}
		if n.round == RoundClaim {
			n.vote.open(n)
		}
	}
}

func (r *rounds) nextReport(n *Node) *Report {
	report := n.host.newReport(Statement{Epoch: n.epoch, Author: n.id, Round: n.round})
	if n.round == RoundCard {
		report.Card = make([]NodeID, 0, len(n.links))
		for port := range n.links {
			if l := &n.links[port]; l.round >= RoundHello {
				l.marks |= listed
				report.Card = append(report.Card, l.id)
			}
		}
		r.card = report.Card
	} else {
		heard := &r.heard[n.round-1-RoundCard]
		report.Heard = slices.DeleteFunc(*heard, func(s *Statement) bool { return s == nil })
		*heard = nil
		r.figures = n.host.Derive(n.round, r.figures, report.Heard)
		report.Figures = r.figures
	}
	if n.host.hardened() {
		report.Signature = n.sign(report.AppendContent(n.host.content))
	}
	return report
}
