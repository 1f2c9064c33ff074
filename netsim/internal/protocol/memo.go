package protocol

// memo holds the results of checks that come out the same for every receiver of
// a message. Without it a hub's report would be recomputed once per neighbour.
//
// A memo belongs to one [Host], and only that host's nodes use it. So nodes on
// different goroutines can share a message, and each host checks it for itself.
type memo struct {
	verified, genuine bool
	recomputed, sound bool
	whole             bool    // the report counts every neighbour that the previous one did
	follows           *Report // the author's previous report, as given to the check of soundness
}

// ownMemo is a memo that a host sets aside when one of its nodes writes a
// message. It lies beside the message, which spares a large run the look-up.
type ownMemo[T Statement | Claim | Record | Call] struct {
	host *Host
	of   *T // so that an altered copy does not inherit the results
	memo
}

// usedBy returns the memo if it is h's and is about message, and otherwise nil.
func (m *ownMemo[T]) usedBy(h *Host, message *T) *memo {
	if m == nil || m.host != h || m.of != message {
		return nil
	}
	return &m.memo
}

// once returns what check says of message, which it asks only once if the memo is h's.
func (m *ownMemo[T]) once(h *Host, message *T, check func() bool) bool {
	known := m.usedBy(h, message)
	if known == nil {
		return check()
	}
	if !known.verified {
		known.verified, known.genuine = true, check()
	}
	return known.genuine
}

// withMemo returns a message, and a memo of h's for it that lies beside it.
func withMemo[T Claim | Record | Call](h *Host, content T) (*T, *ownMemo[T]) {
	both := &struct {
		memo    ownMemo[T]
		message T
	}{message: content}
	both.memo.host, both.memo.of = h, &both.message
	return &both.message, &both.memo
}

func (h *Host) newReport(s Statement) *Report {
	both := &struct {
		memo   ownMemo[Statement]
		report Report
	}{report: Report{Statement: s}}
	both.memo.host, both.memo.of, both.report.memo = h, &both.report.Statement, &both.memo
	return &both.report
}

// memoOf returns what the host's nodes have found out about a statement in this epoch.
func (h *Host) memoOf(s *Statement) *memo {
	if m := s.memo.usedBy(h, s); m != nil {
		return m
	}
	m := h.foreign[s]
	if m == nil {
		m = new(memo)
		h.foreign[s] = m
	}
	return m
}
