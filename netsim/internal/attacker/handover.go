package attacker

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
	"github.com/trustbench/trustbench/netsim/topology"
)

// office is what an attacker keeps for the hand-over.
type office struct {
	bundles []*protocol.Bundle // those that have come for one of its own claims
	decided *protocol.Claim    // the last of its own claims for which it has handed over
}

// tamper returns what the attacker makes of one of its node's messages of the hand-over, or nil.
func (a *Attacker) tamper(m protocol.Message) protocol.Message {
	silent := a.does[attack.Drop] || a.does[attack.Alter] // about whatever bears another's claim
	switch m := m.(type) {
	case *protocol.Bundle:
		if a.does[attack.HoldBack] || m.Officer.Candidate == a.ID {
			return nil
		}
		if a.does[attack.Censor] {
			return &protocol.Bundle{Officer: m.Officer, Record: a.record(m.Record)}
		}
		return &protocol.Bundle{Officer: m.Officer, Record: a.record(m.Record), Below: m.Below}
	case *protocol.Batch:
		return a.censor(m)
	case *protocol.Call:
		if !silent && m.Officer.Candidate != a.ID {
			return m
		}
	case *protocol.HandOver:
		if a.does[attack.Alter] && a.own != nil && m.Officer.Candidate != a.ID {
			return &protocol.HandOver{Officer: m.Officer, Chosen: a.own, Signature: m.Signature}
		}
		if !silent && m.Officer.Candidate != a.ID {
			return m
		}
	}
	return nil
}

// record rewrites the node's true record, with the attacker's best claim, and without the links that it hides.
func (a *Attacker) record(truth *protocol.Record) *protocol.Record {
	hidden := a.views[0].hidden
	r := &protocol.Record{Epoch: a.epoch, Author: a.ID}
	r.Card = slices.DeleteFunc(slices.Clone(truth.Card), func(id election.NodeID) bool { return hidden[id] })
	for _, v := range a.views {
		if v.claim != nil && v.claim.Beats(r.Claim) {
			r.Claim = v.claim
		}
	}
	r.Signature = a.Keys.Sign(r.AppendContent(nil))
	return r
}

// censor rewrites the attacker's own record in a batch, and takes out the others if it censors.
func (a *Attacker) censor(b *protocol.Batch) protocol.Message {
	var records []*protocol.Record
	for _, r := range b.Records {
		if r.Author == a.ID {
			records = append(records, a.record(r))
		} else if !a.does[attack.Censor] {
			records = append(records, r)
		}
	}
	if len(records) == 0 {
		return nil
	}
	return &protocol.Batch{Officer: b.Officer, Records: records}
}

// lure passes a claim on with no parent, so that nobody waits for the attacker's bundle. It tells half of
// its neighbours that it is at the root, so that they wait too long, and the rest that there is no time left.
func (a *Attacker) lure(c *protocol.Claim) {
	for port := range a.neighbours {
		b := unplaced(c)
		if port%2 == 1 {
			b.Depth = topology.MaxNodes
		}
		a.send(protocol.Port(port), b)
	}
}

func (a *Attacker) takeBundle(b *protocol.Bundle) {
	if b.Officer.Candidate == a.ID {
		a.bundles = append(a.bundles, b)
	}
}

// owesHandOver reports whether the attacker is the officer, and has yet to say who leads.
func (a *Attacker) owesHandOver() bool {
	best := a.node.Best()
	return a.hardened() && !a.does[attack.SilentOfficer] && best != nil &&
		best.Candidate == a.ID && !best.Matches(a.decided)
}

// handOver names the attacker or an accomplice. If it hands over twice, half of its neighbours hear of another node.
func (a *Attacker) handOver() {
	a.decided = a.node.Best()
	chosen := a.decided
	if a.does[attack.NameAccomplice] {
		chosen = cmp.Or(a.gathered(a.coalition.has), chosen)
	}
	names := []*protocol.Claim{chosen}
	if a.does[attack.HandOverTwice] {
		rival := a.gathered(func(id election.NodeID) bool { return id != chosen.Candidate })
		names = append(names, cmp.Or(rival, chosen))
	}
	for first, name := range names {
		h := &protocol.HandOver{Officer: a.decided, Chosen: name}
		h.Signature = a.Keys.Sign(h.AppendContent(nil))
		for port := first; port < len(a.neighbours); port += len(names) {
			a.send(protocol.Port(port), h)
		}
	}
}

// gathered returns the best claim in the bundles by a node that is wanted, or nil.
func (a *Attacker) gathered(wanted func(election.NodeID) bool) (best *protocol.Claim) {
	for _, b := range a.bundles {
		for r := range b.Records() {
			if wanted(r.Author) {
				best = better(r.Claim, best)
			}
		}
	}
	return best
}
