package election

import (
	"math"
	"slices"
)

// A slot lasts longer the more central its node, which has more claims to wait for.
const (
	shortestSlot = 10
	longestSlot  = 50
)

// vote is a node's part in spreading the best claim.
type vote struct {
	slotEnd Tick
	sent    *Claim  // the best that the neighbours have been told
	watches []watch // in order of due tick
	// queue holds the claims that were news, each better than the one before.
	queue []*Claim
	// offers holds the best claim that has come from each bridge, by port.
	offers  []*Claim
	relayed int

	own          *Claim
	endorsements []*Endorsement
	leastTrust   float64 // among them, once they are enough
}

// watch is a claim that the neighbouring bridges must match by the due tick.
type watch struct {
	claim *Claim
	due   Tick
}

// Queue lists the claims that the node holds, best first. A bridge keeps none.
func (n *Node) Queue() []*Claim {
	queue := slices.Clone(n.queue)
	slices.Reverse(queue)
	return queue
}

// Slot is when the node's slot ends, if one is open. A node with none is
// settled, though it still takes a better claim.
func (n *Node) Slot() (end Tick, open bool) { return n.slotEnd, n.slotEnd != Never }

// Relayed is the node's load as a bridge: the claims that it has passed on.
func (n *Node) Relayed() int { return n.relayed }

// openVote starts the vote, once the node knows its role and its slot's length.
// Claims from quicker neighbours have been waiting for this.
func (n *Node) openVote() {
	if n.best != nil {
		n.hold(n.best)
	}
	if n.protocol.Rules != Hardened && n.protocol.MayStand(n.figures) {
		n.announce(n.claim(n.rate(n.id)))
	}
	n.spread()
}

func (n *Node) claim(trust float64) *Claim {
	return n.newClaim(Claim{
		Epoch: n.epoch, Candidate: n.id, Figures: n.figures, Trust: trust,
		Rank: n.protocol.Rank(n.id, trust, n.figures),
	})
}

// announce sends the node's own claim at once, whatever its role.
func (n *Node) announce(c *Claim) {
	n.own = c
	if c.Beats(n.best) {
		n.hold(c)
	}
	n.broadcast(c)
}

// takeClaim reports whether a claim was news. Any other is dropped unchecked.
func (n *Node) takeClaim(from Port, c *Claim) bool {
	if n.bridges.mayHold(from) && c.Beats(n.offers[from]) && n.links[from].is(bridge) {
		n.offers[from] = c
	}
	if !c.Beats(n.best) {
		return false
	}
	l := &n.links[from]
	if n.protocol.Rules == Paper && l.is(dropped) {
		return false
	}
	switch {
	case n.believes(l, c):
		n.hold(c)
		n.spread()
	case n.protocol.Rules == Paper:
		n.drop(l, InvalidClaim)
	default:
		n.flag(l, InvalidClaim)
	}
	return true
}

func (n *Node) hold(c *Claim) {
	n.best = c
	if n.round == RoundClaim && n.figures.Role != Bridge {
		n.queue = append(n.queue, c)
	}
}

// spread acts on a best claim that the neighbours have not been told: a bridge
// passes it on, and any other node opens a slot to see if a better one comes.
func (n *Node) spread() {
	switch {
	case n.round < RoundClaim || n.best == nil || !n.best.Beats(n.sent):
	case n.figures.Role == Bridge:
		n.relayed++
		n.broadcast(n.best)
	case n.slotEnd == Never:
		n.slotEnd = n.now + shortestSlot + Tick(math.Round((longestSlot-shortestSlot)*n.figures.Centrality()))
	}
}

func (n *Node) closeSlot() {
	n.slotEnd, n.queue = Never, append(n.queue[:0], n.best)
	if n.best.Beats(n.sent) {
		n.broadcast(n.best)
	}
}

// broadcast sends a claim to every neighbour, and starts to watch the bridges
// among them. A bridge may be in its rounds until the last deadline.
func (n *Node) broadcast(c *Claim) {
	n.send(Everyone, c)
	if !c.Beats(n.sent) {
		return
	}
	n.sent = c
	if n.isOwed(c) {
		due := max(n.now+2*n.protocol.MaxDelay, n.began+n.protocol.deadline(RoundClaim))
		n.watches = append(n.watches, watch{claim: c, due: due})
	}
}

// owes reports whether the neighbour at a port is a bridge that has sent nothing as good as c.
func (n *Node) owes(port int, c *Claim) bool {
	l := &n.links[port]
	return n.bridges.mayHold(Port(port)) && l.is(bridge) && !l.is(flagged) && c.Beats(n.offers[port])
}

func (n *Node) isOwed(c *Claim) bool {
	for port := range n.offers {
		if n.owes(port, c) {
			return true
		}
	}
	return false
}

func (n *Node) checkBridges() {
	due := 0
	for due < len(n.watches) && n.watches[due].due <= n.now {
		due++
	}
	if due == 0 {
		return
	}
	// Each watched claim beats those before it, so the last speaks for all.
	for port := range n.offers {
		if n.owes(port, n.watches[due-1].claim) {
			n.flag(&n.links[port], SilentBridge)
		}
	}
	n.watches = slices.Delete(n.watches, 0, due)
}
