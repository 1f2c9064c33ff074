package election

import (
	"cmp"
	"slices"
)

// judge decides whether to accept a neighbour's report, and if not, why.
func (n *Node) judge(l *link, r *Report) (why Ground, ok bool) {
	last := RoundCentrality
	if n.protocol.Rules == Hardened {
		last = RoundClaim
	}
	if r.Author != l.id || r.Round != l.round+1 || r.Round < RoundCard || r.Round > last {
		return WrongReport, false
	}
	if n.protocol.Rules == Unchecked {
		return 0, true
	}
	m := n.memoOf(&r.Statement)
	if !m.recomputed || m.follows != l.report {
		m.recomputed, m.follows = true, l.report
		m.sound, m.whole = n.recompute(r, l.report), r.countsAsMany(l.report)
	}
	if !m.sound {
		return WrongReport, false
	}
	return OmittedAccuser, n.protocol.Rules != Hardened || m.whole || r.mentions(n.id)
}

// recompute reports whether r follows from its evidence and its author's
// previous report. The paper's rules take the evidence on trust.
func (n *Node) recompute(r, previous *Report) bool {
	if n.protocol.Rules == Hardened && (!n.isGenuine(&r.Statement) || !n.hasEvidence(r, previous)) {
		return false
	}
	return r.Round == RoundCard || r.Figures == n.protocol.Derive(r.Round, previous.Figures, r.Heard)
}

// hasEvidence reports whether r cites only genuine statements of the round
// before, each from a different neighbour. A link counts if both cards list it,
// and a later report can lose a link but never gain one.
func (n *Node) hasEvidence(r, previous *Report) bool {
	if r.Round == RoundCard {
		return len(r.Heard) == 0
	}
	cited := previous.Heard
	for i, s := range r.Heard {
		if s.Epoch != r.Epoch || s.Round != previous.Round || i > 0 && s.Author <= r.Heard[i-1].Author || !n.isGenuine(s) {
			return false
		}
		if s.Round == RoundCard {
			if !previous.lists(s.Author) || !s.lists(r.Author) {
				return false
			}
			continue
		}
		for len(cited) > 0 && cited[0].Author < s.Author {
			cited = cited[1:]
		}
		if len(cited) == 0 || cited[0].Author != s.Author {
			return false
		}
	}
	return true
}

// isGenuine reports whether s is well formed and signed by its author.
func (n *Node) isGenuine(s *Statement) bool {
	m := n.memoOf(s)
	if !m.verified {
		m.verified, m.genuine = true, s.wellFormed() && n.verify(s.Author, s.AppendContent(n.content), s.Signature)
	}
	return m.genuine
}

func (s *Statement) wellFormed() bool {
	for i, id := range s.Card {
		if id == s.Author || i > 0 && id <= s.Card[i-1] {
			return false
		}
	}
	return true
}

func (s *Statement) lists(id NodeID) bool {
	_, found := slices.BinarySearch(s.Card, id)
	return found
}

// countsAsMany reports whether r counts as many neighbours as its author's
// previous report. A sound report gains none, so it has then lost none.
func (r *Report) countsAsMany(previous *Report) bool {
	switch r.Round {
	case RoundCard:
		return false
	case RoundClustering:
		return len(r.Heard) == len(previous.Card)
	}
	return len(r.Heard) == len(previous.Heard)
}

// mentions reports whether a sound report counts a neighbour.
func (r *Report) mentions(id NodeID) bool {
	if r.Round == RoundCard {
		return r.lists(id)
	}
	_, found := slices.BinarySearchFunc(r.Heard, id, func(s *Statement, id NodeID) int { return cmp.Compare(s.Author, id) })
	return found
}

// believes reports whether the rules let the node take a claim from l.
func (n *Node) believes(l *link, c *Claim) bool {
	switch n.protocol.Rules {
	case Unchecked:
		return true
	case Paper:
		// Only a neighbour's claim for itself has anything to be held against.
		return c.Candidate != l.id || l.round == RoundCentrality && c.matches(l.report.Figures)
	default:
		m := c.memo.usedBy(n.Host, c)
		if m == nil {
			return n.isValid(c)
		}
		if !m.verified {
			m.verified, m.genuine = true, n.isValid(c)
		}
		return m.genuine
	}
}

// matches reports whether the claim repeats its candidate's figures of RoundCentrality.
func (c *Claim) matches(reported Figures) bool {
	reported.Eligible = c.Figures.Eligible
	return c.Figures == reported
}

// isValid checks a claim under the hardened rules. With one endorser more than
// there are attackers, an honest neighbour has recomputed the figures, and the
// lowest rating is no higher than an honest one.
func (n *Node) isValid(c *Claim) bool {
	p := n.protocol
	if !p.Enrolled(c.Candidate) || len(c.Endorsements) != p.Tolerate+1 {
		return false
	}
	for i, e := range c.Endorsements {
		if i > 0 && e.By <= c.Endorsements[i-1].By || !n.endorses(e, c.Candidate, c.Figures) {
			return false
		}
	}
	return c.Trust == weakest(c.Endorsements).Trust &&
		c.Rank == p.Rank(c.Candidate, c.Trust, c.Figures) &&
		n.verify(c.Candidate, c.AppendContent(n.content), c.Signature)
}

// endorses reports whether e is another node's word for these figures of a candidate.
func (n *Node) endorses(e *Endorsement, candidate NodeID, f Figures) bool {
	return e.Epoch == n.epoch && e.By != candidate && within(e.Trust, 1) &&
		n.verify(e.By, e.AppendContent(n.content, candidate, f), e.Signature)
}

// sign and verify take content that was appended to n.content, and keep its
// storage for the next time.
func (n *Node) sign(content []byte) Signature {
	n.content = content[:0]
	return n.keys.Sign(content)
}

func (n *Node) verify(signer NodeID, content []byte, signature Signature) bool {
	n.content = content[:0]
	return n.protocol.Enrolled(signer) && n.keys.Verify(signer, content, signature)
}
