package protocol

import "github.com/trustbench/trustbench/netsim/election"

// recall is a node's part in getting round a relay that kept records from the officer. The call
// is flooded, and so is the record of each node that it leaves out.
type recall struct {
	call    *Call  // nil once it has been passed on
	leftOut bool   // and the node's own record is still to be sent
	seen    bitSet // the authors, by the numbers that the host gives them
	pending []*Record
	resume  Tick // no batch goes before it
}

// takeCall reports whether the call is the first for the best claim.
func (g *gathering) takeCall(n *Node, from Port, c *Call) bool {
	if g.recall != nil || !n.backsOfficer(c.Officer) {
		return false
	}
	if !n.checker().isCall(c, n.vote.best) {
		n.refuse(from, election.Forgery)
		return false
	}
	g.recall = &recall{call: c, leftOut: !lists(c.Holds, n.id)}
	return true
}

// takeBatch keeps each author's first record. An honest neighbour has sent the call before it.
func (g *gathering) takeBatch(n *Node, from Port, b *Batch) (news bool) {
	if g.recall == nil || n.succession.count > 0 || !n.backsOfficer(b.Officer) {
		return false
	}
	for _, r := range b.Records {
		if n.host.Enrolled(r.Author) && g.recall.seen.has(n.host.numberOf(r.Author)) {
			continue
		}
		if !n.checker().isRecord(r) {
			n.refuse(from, election.Forgery)
			break
		}
		news = true
		if g.office != nil {
			g.office.add(r)
		} else {
			g.recall.add(n, r)
		}
	}
	return news
}

func (r *recall) add(n *Node, record *Record) {
	r.seen.add(n.host.numberOf(record.Author))
	r.pending = append(r.pending, record)
	n.host.Flooded++
}

func (r *recall) advance(n *Node) {
	if !n.vote.isOut() {
		return
	}
	if r.call != nil {
		n.host.send(Everyone, r.call)
		r.call = nil
	}
	if r.leftOut && n.host.now >= n.candidacy.complete(n) {
		r.leftOut = false
		r.add(n, n.candidacy.record(n))
	}
	if len(r.pending) > 0 && n.host.now >= r.resume {
		n.host.send(Everyone, &Batch{Officer: n.vote.best, Records: r.pending})
		r.pending, r.resume = nil, n.host.now+n.host.MaxDelay
	}
}

func (r *recall) due(n *Node) Tick {
	due := never
	if r.call != nil {
		return due // the node is still in its rounds
	}
	if r.leftOut {
		due = n.candidacy.complete(n)
	}
	if len(r.pending) > 0 {
		due = min(due, r.resume)
	}
	return due
}

// numberOf numbers the authors of flooded records from 0, as the host meets them. Each node's set
// of them then takes a bit for each, however large the network.
func (h *Host) numberOf(author NodeID) int32 {
	if h.numbers == nil {
		h.numbers = make([]int32, len(h.Roster))
	}
	if h.numbers[author] == 0 {
		h.numbered++
		h.numbers[author] = h.numbered
	}
	return h.numbers[author] - 1
}
