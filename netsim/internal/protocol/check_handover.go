package protocol

// isRecord reports whether r is well formed and signed by its author. A record with a false claim
// counts as none: else a relay could spoil the claim, and so keep its author from leading.
func (k checker) isRecord(r *Record) bool {
	return r.Epoch == k.epoch && r.memo.once(k.Host, r, func() bool {
		return isCard(r.Card, r.Author) && k.verify(r.Author, r.AppendContent(k.content), r.Signature) &&
			(r.Claim == nil || r.Claim.Candidate == r.Author && k.isValid(r.Claim))
	})
}

// isCall reports whether c is signed by the candidate of best, the claim that it matches.
func (k checker) isCall(c *Call, best *Claim) bool {
	return c.Officer.Candidate == best.Candidate && c.memo.once(k.Host, c, func() bool {
		return k.verify(best.Candidate, c.AppendContent(k.content), c.Signature)
	})
}

// isHandOver reports whether h is signed by the candidate of best, the claim that it
// matches, and names a node with a valid claim.
func (k checker) isHandOver(h *HandOver, best *Claim) bool {
	return h.Officer.Candidate == best.Candidate && k.isValid(h.Chosen) &&
		k.verify(best.Candidate, h.AppendContent(k.content), h.Signature)
}
