package attacker

import (
	"cmp"
	"math"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// unbeatable is a score above any that weights can give, with room to outbid it.
const unbeatable = math.MaxInt32

// openVote stands for election, once the rounds are over.
func (a *Attacker) openVote() {
	a.voting = true
	f := a.views[0]
	switch {
	case !a.hardened():
		// These rules have no report of the last round, so nobody checks eligibility.
		f.figures.Eligible = a.node.State().Figures.Eligible || f.figures.Role != election.Bridge ||
			a.does[attack.InventNeighbours]
		f.claim = a.claim(f.figures, a.Rate(a.ID), nil)
		a.stand(f.claim)
		a.lie(f.claim)
	case a.node.State().Own != nil: // it was captured after it had announced itself
		f.claim, a.own = a.node.State().Own, a.node.State().Own
		f.endorsements = slices.Clone(f.claim.Endorsements)
		a.lie(f.claim)
		a.improve(f)
	default:
		a.lie(a.claim(f.figures, a.Rate(a.ID), nil))
		a.improve(f)
	}
}

func (a *Attacker) takeEndorsement(from protocol.Port, e *protocol.Endorsement) {
	if !a.voting || e.Epoch != a.epoch {
		return
	}
	f := a.views[int(from)%len(a.views)]
	if a.Keys.Verify(e.By, e.AppendContent(nil, a.ID, f.figures), e.Signature) {
		f.endorsements = append(f.endorsements, e)
		a.improve(f)
	}
}

// improve stands again if a view's endorsements support a better claim.
func (a *Attacker) improve(f *view) {
	needed := a.Tolerate + 1
	f.endorsements = bestRated(f.endorsements, needed)
	endorsements := bestRated(append(a.favours(f.figures), f.endorsements...), needed)
	if len(endorsements) < needed {
		return
	}
	if c := a.claim(f.figures, endorsements[needed-1].Trust, endorsements); c.Beats(f.claim) {
		f.claim = c
		a.stand(c)
		a.lie(c)
	}
}

// favours are an inflating attacker's endorsements by its accomplices, at full trust.
func (a *Attacker) favours(f election.Figures) []*protocol.Endorsement {
	if !a.does[attack.Inflate] {
		return nil
	}
	var favours []*protocol.Endorsement
	for _, id := range a.coalition.accomplices(a.ID) {
		e := &protocol.Endorsement{Epoch: a.epoch, By: id, Trust: 1}
		e.Signature = a.signAs(id, e.AppendContent(nil, a.ID, f))
		favours = append(favours, e)
	}
	return favours
}

// bestRated keeps at most so many endorsements, from distinct nodes, best first.
func bestRated(endorsements []*protocol.Endorsement, most int) []*protocol.Endorsement {
	slices.SortStableFunc(endorsements, func(a, b *protocol.Endorsement) int { return cmp.Compare(b.Trust, a.Trust) })
	seen := map[election.NodeID]bool{}
	endorsements = slices.DeleteFunc(endorsements, func(e *protocol.Endorsement) bool {
		again := seen[e.By]
		seen[e.By] = true
		return again
	})
	return endorsements[:min(most, len(endorsements))]
}

// claim puts the attacker forward with the rank that follows from its figures.
func (a *Attacker) claim(f election.Figures, trust float64, endorsements []*protocol.Endorsement) *protocol.Claim {
	byEndorser := func(a, b *protocol.Endorsement) int { return cmp.Compare(a.By, b.By) }
	return a.signed(protocol.Claim{
		Candidate: a.ID, Figures: f, Trust: trust, Rank: a.Rank(a.ID, trust, f),
		Endorsements: slices.SortedFunc(slices.Values(endorsements), byEndorser),
	})
}

// forge returns a claim like base, but for any candidate and score.
func (a *Attacker) forge(base *protocol.Claim, candidate election.NodeID, trust float64, score int64) *protocol.Claim {
	return a.signed(protocol.Claim{
		Candidate: candidate, Figures: base.Figures, Trust: trust, Endorsements: base.Endorsements,
		Rank: election.Rank{Eligible: true, Score: score, Lot: a.Roster[a.ID].Lot},
	})
}

func (a *Attacker) signed(c protocol.Claim) *protocol.Claim {
	c.Epoch = a.epoch
	c.Signature = a.signAs(a.ID, c.AppendContent(nil))
	return &c
}

// stand announces a claim that the rules allow, now or when it does most harm.
func (a *Attacker) stand(c *protocol.Claim) {
	if a.does[attack.Late] || a.does[attack.Stall] {
		a.held = append(a.held, c)
		return
	}
	a.announce(c)
}

func (a *Attacker) announce(c *protocol.Claim) {
	a.own = c
	a.send(protocol.Everyone, unplaced(c))
}

// unplaced is a claim as its own candidate sends it.
func unplaced(c *protocol.Claim) *protocol.Backing {
	return &protocol.Backing{Claim: c, Parent: election.Nobody}
}

// lie sends the forgeries that can be made of the attacker's own claim.
func (a *Attacker) lie(c *protocol.Claim) {
	if a.does[attack.Inflate] {
		a.announce(a.forge(c, a.ID, 1, a.Weights.Terms(1, 1, c.Figures).Score()))
	}
	if a.does[attack.Phantom] {
		a.announce(a.forge(c, a.Phantom(a.ID, 0), 1, unbeatable))
	}
	if a.does[attack.Equivocate] {
		// No claim beats another of the same rank, so each camp keeps its own.
		for port := range a.neighbours {
			a.own = a.forge(c, a.Phantom(a.ID, port), 1, unbeatable)
			a.send(protocol.Port(port), unplaced(a.own))
		}
	}
}

// relay passes on the best claim heard, without waiting for a slot.
func (a *Attacker) relay() {
	if a.hardened() {
		a.heard = a.node.Best()
	}
	c := a.heard
	if c == nil || !c.Beats(a.passed) || a.does[attack.Drop] || a.does[attack.Crash] {
		return
	}
	a.passed = c
	if a.views[0].figures.Role == election.Bridge {
		a.relayed++
	}
	switch {
	// Two attackers who outbid each other would never stop.
	case a.does[attack.Alter] && a.Enrolled(c.Candidate) && !a.coalition.has(c.Candidate):
		a.announce(a.outbid(c))
	case !a.hardened() || c.Candidate == a.ID:
		a.send(protocol.Everyone, unplaced(c))
	case a.does[attack.Lure]:
		a.lure(c)
	default:
		a.send(protocol.Everyone, new(a.node.State().Backing))
	}
}

// outbid rewrites a claim to name the attacker, with a slightly better score.
// The figures become its own, which are what a neighbour can compare.
func (a *Attacker) outbid(c *protocol.Claim) *protocol.Claim {
	base := protocol.Claim{Figures: a.views[0].figures, Endorsements: c.Endorsements}
	return a.forge(&base, a.ID, c.Trust, c.Rank.Score+1)
}

// Holding reports whether the attacker has more to say even if the honest nodes
// have settled. A run is not over until it has none.
func (a *Attacker) Holding() bool {
	return a.views != nil && !a.does[attack.Crash] &&
		(!a.voting || len(a.held) > 0 || a.stalls && a.heard != nil || a.owesHandOver())
}

// Release tells the attacker that the honest nodes have settled, and returns
// the next claim or hand-over that it has been holding.
func (a *Attacker) Release() []protocol.Send {
	a.outbox = a.outbox[:0]
	switch {
	case len(a.held) > 0:
		a.announce(a.held[0])
		a.held = a.held[1:]
	case a.voting && a.stalls && a.heard != nil:
		// It goes on for as long as its last bid comes back to it, that is, is believed.
		if a.stalls = a.bid == nil || !a.bid.Beats(a.heard); a.stalls {
			a.bid = a.outbid(a.heard)
			a.announce(a.bid)
		}
	case a.owesHandOver():
		a.handOver()
	}
	return a.outbox
}
