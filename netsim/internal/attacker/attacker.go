// Package attacker makes the nodes of an election misbehave, to show what each
// set of rules withstands. Start at [Coalition.Capture].
//
// An [Attacker] wraps the node that it captured. The node goes on working out
// the truth; the attacker rewrites its reports and takes over its part in the
// vote. It tries its lie under any rules, and also stands with the best claim
// that those rules let through. If that makes it the officer, it keeps the lead.
package attacker

import (
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// Attacker is a captured node, and an [protocol.Participant]. Its driver also
// calls Release whenever the honest nodes have settled and it is Holding.
type Attacker struct {
	protocol.Identity
	node      *protocol.Node
	kind      attack.Kind
	seed      uint64
	coalition *Coalition
	relayed   int
	outbox    []protocol.Send

	plan
}

// plan is what an attacker does in one epoch, and how far it has got.
type plan struct {
	epoch protocol.Epoch
	tactics
	neighbours []election.NodeID
	views      []*view // the neighbour at port p sees views[p%len(views)]

	voting bool
	heard  *protocol.Claim   // the best that has come in
	passed *protocol.Claim   // the best that it has dealt with as a relay
	own    *protocol.Claim   // the last that it put forward
	held   []*protocol.Claim // its own, kept for when the others have settled
	stalls bool              // it will outbid the settled vote
	bid    *protocol.Claim   // its last attempt at that

	office
}

// Kind is the attack that the node was captured for.
func (a *Attacker) Kind() attack.Kind { return a.kind }

// Start implements [protocol.Participant].
func (a *Attacker) Start(now election.Tick, epoch protocol.Epoch, neighbours []election.NodeID) []protocol.Send {
	sends := a.node.Start(now, epoch, neighbours)
	a.makePlan(now)
	return a.act(sends)
}

// Stop implements [protocol.Participant].
func (a *Attacker) Stop() {
	a.node.Stop()
	a.plan = plan{}
}

// Receive implements [protocol.Participant].
func (a *Attacker) Receive(now election.Tick, from protocol.Port, m protocol.Message) []protocol.Send {
	if a.views == nil {
		return nil
	}
	switch m := m.(type) {
	case *protocol.Endorsement:
		a.outbox = a.outbox[:0]
		a.takeEndorsement(from, m)
		return a.outbox
	case *protocol.Backing:
		// The node sorts out valid claims. Under the other rules, all are worth relaying.
		if c := m.Claim; !a.hardened() && c.Epoch == a.epoch && c.Beats(a.heard) {
			a.heard = c
		}
	case *protocol.Bundle:
		a.takeBundle(m)
	}
	return a.act(a.node.Receive(now, from, m))
}

// Wake implements [protocol.Participant].
func (a *Attacker) Wake(now election.Tick) []protocol.Send {
	if a.node.State().Round < protocol.RoundHello {
		return nil
	}
	if a.views == nil {
		a.makePlan(now)
	}
	return a.act(a.node.Wake(now))
}

// Timer implements [protocol.Participant].
func (a *Attacker) Timer() election.Tick { return a.node.Timer() }

// Backs is the last claim that the attacker put forward, or nil.
func (a *Attacker) Backs() *protocol.Claim { return a.own }

// Relayed counts the claims that it has passed on as a bridge.
func (a *Attacker) Relayed() int { return a.relayed }

func (a *Attacker) hardened() bool { return a.Rules == election.Hardened }

func (a *Attacker) makePlan(now election.Tick) {
	a.plan = plan{
		epoch:      a.node.State().Epoch,
		tactics:    drawTactics(a.kind, a.Rules, a.seed, a.ID, now),
		neighbours: a.node.Neighbours(),
		heard:      a.node.Best(),
	}
	a.stalls = a.does[attack.Stall]
	if a.node.State().HandOvers > 0 && !a.does[attack.HandOverTwice] {
		a.decided = a.node.Best() // it was captured too late
	}
	a.views = []*view{{figures: a.node.State().Figures}}
	if a.does[attack.Equivocate] && a.node.State().Round < protocol.RoundClustering {
		a.views = append(a.views, &view{hidden: evenPorts(a.neighbours)})
	}
}

// act turns what the node would have sent into what the attacker sends.
func (a *Attacker) act(honest []protocol.Send) []protocol.Send {
	a.outbox = a.outbox[:0]
	for _, s := range honest {
		switch m := s.Message.(type) {
		case *protocol.Report:
			a.report(m)
		case protocol.Hello, *protocol.Endorsement:
			a.send(s.To, m)
		}
	}
	if a.node.State().Round < protocol.RoundClaim {
		return a.outbox
	}
	// The vote is the attacker's own business, and comes before what belongs to its claims.
	if !a.voting {
		a.openVote()
	}
	a.relay()
	for _, s := range honest {
		if m := a.tamper(s.Message); m != nil {
			a.send(s.To, m)
		}
	}
	return a.outbox
}

func (a *Attacker) send(to protocol.Port, m protocol.Message) {
	switch {
	case a.does[attack.Crash]:
	case a.dropChance > 0 && to == protocol.Everyone:
		for port := range a.neighbours {
			a.send(protocol.Port(port), m)
		}
	case a.dropChance == 0 || a.random.Float64() >= a.dropChance:
		a.outbox = append(a.outbox, protocol.Send{To: to, Message: m})
	}
}

// signAs signs in an accomplice's name if it can, and else with its own key,
// which is all that it has.
func (a *Attacker) signAs(id election.NodeID, content []byte) protocol.Signature {
	if !a.hardened() {
		return ""
	}
	if keys := a.coalition.keysOf(id); keys != nil {
		return keys.Sign(content)
	}
	return a.Keys.Sign(content)
}
