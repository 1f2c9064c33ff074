package protocol

// gathering is a node's part in bringing every record to the officer of its best claim. The node
// sends its parent one bundle, once its neighbours have answered or its time is up.
type gathering struct {
	// answered holds the ports that have sent the best claim as no child of the node's, or else their bundle.
	answered bitSet
	next     Port // the first that has not been seen to answer
	open     bool // the claim has been sent, and the bundle has not
	done     bool
	timeOut  Tick
	below    []*Bundle

	recall *recall // nil until a call comes
	office *office // the officer's, from its own bundle until it hands over
}

// begin starts the wait. A child sends the claim at most a delivery and a slot after its
// parent, and its bundle takes one more delivery, so a parent's time runs out last.
func (g *gathering) begin(n *Node) {
	if n.host.hardened() {
		levels := max(0, n.host.maxHops-Tick(n.vote.depth))
		g.open, g.timeOut = true, n.host.now+levels*(2*n.host.MaxDelay+longestSlot)
	}
}

// takeBacking notes that a neighbour has the best claim too, and reports whether the node was waiting for that.
func (g *gathering) takeBacking(n *Node, from Port, b *Backing) bool {
	if b.Parent == n.id {
		return false
	}
	g.answered.add(int32(from))
	return g.open && from == g.next
}

// takeBundle keeps a child's bundle unchecked. Only the officer has a use for the records.
func (g *gathering) takeBundle(n *Node, from Port, b *Bundle) bool {
	if g.done || g.answered.has(int32(from)) || !n.backsOfficer(b.Officer) {
		return false
	}
	g.answered.add(int32(from))
	g.below = append(g.below, b)
	return true
}

// advance does whatever the node has everything for, or can wait for no longer.
func (g *gathering) advance(n *Node) {
	if g.open {
		for int(g.next) < len(n.links) && (g.answered.has(int32(g.next)) || !n.links[g.next].is(listed)) {
			g.next++
		}
		if n.host.now >= g.bundleDue(n) {
			g.sendBundle(n)
		}
	}
	if g.office != nil && g.office.advance(n) {
		g.office = nil
	}
	if g.recall != nil {
		g.recall.advance(n)
	}
}

func (g *gathering) bundleDue(n *Node) Tick {
	switch {
	case !g.open:
		return never
	case int(g.next) < len(n.links):
		return g.timeOut
	}
	return min(g.timeOut, n.candidacy.complete(n))
}

func (g *gathering) sendBundle(n *Node) {
	bundle := &Bundle{Officer: n.vote.best, Record: n.candidacy.record(n), Below: g.below}
	g.open, g.done, g.below = false, true, nil
	if n.vote.parent == noPort {
		g.office = openOffice(n, bundle)
	} else {
		n.host.send(n.vote.parent, bundle)
	}
}

func (g *gathering) due(n *Node) Tick {
	due := g.bundleDue(n)
	if g.office != nil {
		due = min(due, g.office.timeOut)
	}
	if g.recall != nil {
		due = min(due, g.recall.due(n))
	}
	return due
}
