package election

import (
	"cmp"
	"slices"
)

// endorse answers a neighbour's report of RoundClaim, which has been recomputed.
// A link carries one such report in an epoch, so a node is endorsed once.
func (n *Node) endorse(to Port, r *Report) {
	if n.links[to].is(flagged) {
		return
	}
	e := &Endorsement{Epoch: n.epoch, By: n.id, Trust: n.rate(r.Author)}
	e.Signature = n.sign(e.AppendContent(n.content, r.Author, r.Figures))
	n.send(to, e)
}

// takeEndorsement keeps the best Tolerate+1 endorsements, and announces the node
// whenever that raises its rank, which it reports.
func (n *Node) takeEndorsement(from Port, e *Endorsement) bool {
	l, needed := &n.links[from], n.protocol.Tolerate+1
	if n.protocol.Rules != Hardened || n.round < RoundClaim || e.By != l.id || l.is(endorsed) {
		return false
	}
	l.marks |= endorsed
	if n.own != nil && e.Trust <= n.leastTrust || !n.endorses(e, n.id, n.figures) {
		return false
	}
	if len(n.endorsements) == needed {
		n.endorsements[slices.Index(n.endorsements, weakest(n.endorsements))] = e
	} else if n.endorsements = append(n.endorsements, e); len(n.endorsements) < needed {
		return false
	}
	n.leastTrust = weakest(n.endorsements).Trust
	c := n.claim(n.leastTrust)
	if !c.Beats(n.own) {
		return false
	}
	c.Endorsements = slices.Clone(n.endorsements)
	slices.SortFunc(c.Endorsements, func(a, b *Endorsement) int { return cmp.Compare(a.By, b.By) })
	c.Signature = n.sign(c.AppendContent(n.content))
	n.announce(c)
	return true
}

func weakest(endorsements []*Endorsement) *Endorsement {
	return slices.MinFunc(endorsements, func(a, b *Endorsement) int { return cmp.Compare(a.Trust, b.Trust) })
}
