package protocol

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
)

// checker decides, with one node's keys, what the rules let it believe in an epoch.
type checker struct {
	*Host
	keys  Keys
	epoch Epoch
}

// judge decides whether to accept a neighbour's report, and if not, why.
func (k checker) judge(l *link, r *Report, receiver NodeID) (why election.Ground, ok bool) {
	last := RoundCentrality
	if k.hardened() {
		last = RoundClaim
	}
	if r.Author != l.id || r.Round != l.round+1 || r.Round < RoundCard || r.Round > last {
		return election.WrongReport, false
	}
	if k.Rules == election.Unchecked {
		return 0, true
	}
	m := k.memoOf(&r.Statement)
	if !m.recomputed || m.follows != l.report {
		m.recomputed, m.follows = true, l.report
		m.sound, m.whole = k.recompute(r, l.report), r.countsAsMany(l.report)
	}
	if !m.sound {
		return election.WrongReport, false
	}
	return election.OmittedAccuser, !k.hardened() || m.whole || r.mentions(receiver)
}

// recompute reports whether r follows from its evidence and its author's
// previous report. The paper's rules take the evidence on trust.
func (k checker) recompute(r, previous *Report) bool {
	if k.hardened() && (!k.isGenuine(&r.Statement) || !k.hasEvidence(r, previous)) {
		return false
	}
	return r.Round == RoundCard || r.Figures == k.Derive(r.Round, previous.Figures, r.Heard)
}

// hasEvidence reports whether r cites only genuine statements of the round
// before, each from a different neighbour. A link counts if both cards list it,
// and a later report can lose a link but never gain one.
func (k checker) hasEvidence(r, previous *Report) bool {
	if r.Round == RoundCard {
		return len(r.Heard) == 0
	}
	cited := previous.Heard
	for i, s := range r.Heard {
		if s.Epoch != r.Epoch || s.Round != previous.Round ||
			i > 0 && s.Author <= r.Heard[i-1].Author || !k.isGenuine(s) {
			return false
		}
		if s.Round == RoundCard {
			if !lists(previous.Card, s.Author) || !lists(s.Card, r.Author) {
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
func (k checker) isGenuine(s *Statement) bool {
	m := k.memoOf(s)
	if !m.verified {
		m.verified = true
		m.genuine = isCard(s.Card, s.Author) && k.verify(s.Author, s.AppendContent(k.content), s.Signature)
	}
	return m.genuine
}

// isCard reports whether a list of neighbours is ascending, and without its author.
func isCard(card []NodeID, author NodeID) bool {
	for i, id := range card {
		if id == author || i > 0 && id <= card[i-1] {
			return false
		}
	}
	return true
}

// lists reports whether an ascending list has a node.
func lists(ids []NodeID, id NodeID) bool {
	_, found := slices.BinarySearch(ids, id)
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
		return lists(r.Card, id)
	}
	_, found := slices.BinarySearchFunc(r.Heard, id, func(s *Statement, id NodeID) int {
		return cmp.Compare(s.Author, id)
	})
	return found
}

// believes reports whether the rules let the node take a claim from l.
func (k checker) believes(l *link, c *Claim) bool {
	switch k.Rules {
	case election.Unchecked:
		return true
	case election.Paper:
		// Only a neighbour's claim for itself has anything to be held against.
		return c.Candidate != l.id || l.round == RoundCentrality && c.repeats(l.report.Figures)
	default:
		return k.isValid(c)
	}
}

// repeats reports whether the claim has its candidate's figures of RoundCentrality.
func (c *Claim) repeats(reported election.Figures) bool {
	reported.Eligible = c.Figures.Eligible
	return c.Figures == reported
}

// isValid checks a claim under the hardened rules.
func (k checker) isValid(c *Claim) bool {
	return c.Epoch == k.epoch && c.memo.once(k.Host, c, func() bool { return k.isEndorsed(c) })
}

// isEndorsed reports whether a claim is signed, and follows from its endorsements.
// With one endorser more than there are attackers, an honest neighbour has
// recomputed the figures, and the lowest rating is no higher than an honest one.
func (k checker) isEndorsed(c *Claim) bool {
	if !k.Enrolled(c.Candidate) || len(c.Endorsements) != k.Tolerate+1 {
		return false
	}
	for i, e := range c.Endorsements {
		if i > 0 && e.By <= c.Endorsements[i-1].By || !k.endorses(e, c.Candidate, c.Figures) {
			return false
		}
	}
	return c.Trust == weakest(c.Endorsements).Trust &&
		c.Rank == k.Rank(c.Candidate, c.Trust, c.Figures) &&
		k.verify(c.Candidate, c.AppendContent(k.content), c.Signature)
}

// endorses reports whether e is another node's word for these figures of a candidate.
func (k checker) endorses(e *Endorsement, candidate NodeID, f election.Figures) bool {
	return e.Epoch == k.epoch && e.By != candidate && e.Trust >= 0 && e.Trust <= 1 &&
		k.verify(e.By, e.AppendContent(k.content, candidate, f), e.Signature)
}

// verify takes content that was appended to the host's, and keeps its storage for the next time.
func (k checker) verify(signer NodeID, content []byte, signature Signature) bool {
	k.content = content[:0]
	return k.Enrolled(signer) && k.keys.Verify(signer, content, signature)
}
