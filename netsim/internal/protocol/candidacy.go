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
	endorsers    int     // the neighbours whose endorsement has come
	signed       *Record // the last record made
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
// that raises its rank. It reports whether it did, or has now heard from everyone.
func (c *candidacy) take(n *Node, from Port, e *Endorsement) bool {
	l := &n.links[from]
	if !n.host.hardened() || n.round < RoundClaim || e.By != l.id || l.is(endorsed) {
		return false
	}
	l.marks |= endorsed
	c.endorsers++
	return c.improve(n, e) || c.endorsers == len(n.links)
}

func (c *candidacy) improve(n *Node, e *Endorsement) bool {
	needed := n.host.Tolerate + 1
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
		n.vote.hold(n, claim, noPort, 0)
	}
	n.vote.broadcast(n, claim)
}

// complete is the tick from which the node waits for no more endorsements. It may be past.
func (c *candidacy) complete(n *Node) Tick {
	if c.endorsers == len(n.links) {
		return n.began
	}
	return n.began + n.host.deadline(RoundClaim+1) + 1
}

// record returns the node's entry for the officer's map.
func (c *candidacy) record(n *Node) *Record {
	if c.signed == nil || c.signed.Claim != c.own {
		r, memo := withMemo(n.host, Record{Epoch: n.epoch, Author: n.id, Card: n.rounds.card, Claim: c.own})
		r.memo, r.Signature = memo, n.sign(r.AppendContent(n.host.content))
		c.signed = r
	}
	return c.signed
}

func ownClaim(n *Node, trust float64) *Claim {
	f := n.rounds.figures
	claim, memo := withMemo(n.host, Claim{
		Epoch: n.epoch, Candidate: n.id, Figures: f, Trust: trust, Rank: n.host.Rank(n.id, trust, f),
	})
	claim.memo = memo
	return claim
}

func weakest(endorsements []*Endorsement) *Endorsement {
	return slices.MinFunc(endorsements, func(a, b *Endorsement) int { return cmp.Compare(a.Trust, b.Trust) })
}
