package protocol

import (
	"cmp"
	"slices"
)

// candidacy is a node's own claim to lead, and the endorsements behind it.
type candidacy struct {
	own          *Claim // the last one announced
	endorsements []*Endorsement
	leastTrust   float64 // among them, once they are enough
}

// endorse answers a neighbour's report of RoundClaim, which has been recomputed.
// A link carries one such report in an epoch, so a node is endorsed once.
func endorse(n *Node, to Port, r *Report) {
	if n.links[to].is(flagged) {
		return
	}
	e := &Endorsement{Epoch: n.epoch, By: n.id, Trust: n.host.Rate(r.Author)}
	e.Signature = n.sign(e.AppendContent(n.host.content, r.Author, r.Figures))
	n.host.send(to, e)
}

// take keeps the best Tolerate+1 endorsements, and announces the node whenever
// that raises its rank, which it reports.
func (c *candidacy) take(n *Node, from Port, e *Endorsement) bool {
	l, needed := &n.links[from], n.host.Tolerate+1
	if !n.host.hardened() || n.round < RoundClaim || e.By != l.id || l.is(endorsed) {
		return false
	}
	l.marks |= endorsed
	if c.own != nil && e.Trust <= c.leastTrust || !n.checker().endorses(e, n.id, n.rounds.figures) {
		return false
	}
	if len(c.endorsements) == needed {
		c.endorsements[slices.Index(c.endorsements, weakest(c.endorsements))] = e
	} else if c.endorsements = append(c.endorsements, e); len(c.endorsements) < needed {
		return false
	}
	c.leastTrust = weakest(c.endorsements).Trust
	claim := ownClaim(n, c.leastTrust)
	if !claim.Beats(c.own) {
		return false
	}
	claim.Endorsements = slices.Clone(c.endorsements)
	slices.SortFunc(claim.Endorsements, func(a, b *Endorsement) int { return cmp.Compare(a.By, b.By) })
	claim.Signature = n.sign(claim.AppendContent(n.host.content))
	c.announce(n, claim)
	return true
}

// announce sends the node's own claim at once, whatever its role.
func (c *candidacy) announce(n *Node, claim *Claim) {
	c.own = claim
	if claim.Beats(n.vote.best) {
		n.vote.hold(n, claim)
	}
	n.vote.broadcast(n, claim)
}

func ownClaim(n *Node, trust float64) *Claim {
	f := n.rounds.figures
	return n.host.newClaim(Claim{Epoch: n.epoch, Candidate: n.id, Figures: f, Trust: trust, Rank: n.host.Rank(n.id, trust, f)})
}

func weakest(endorsements []*Endorsement) *Endorsement {
	return slices.MinFunc(endorsements, func(a, b *Endorsement) int { return cmp.Compare(a.Trust, b.Trust) })
}
