package protocol

import (
	"math"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

// A slot lasts longer the more central its node, which has more claims to wait for.
const (
	shortestSlot = 10
	longestSlot  = 50
)

// vote is a node's part in spreading the best claim.
type vote struct {
	best    *Claim
	bridges portFilter // lets most claims be dropped without a look at their link
	slotEnd Tick
	sent    *Claim  // the best that the neighbours have been told
	watches []watch // in order of due tick
	// queue holds the claims that were news, each better than the one before.
	queue []*Claim
	// offers holds the best claim that has come from each bridge, by port.
	offers  []*Claim
	relayed int

	// Where the best claim came from, and when.
	parent Port
	depth  int32
	since  Tick
}

// watch is a claim that the neighbouring bridges must match by the due tick.
type watch struct {
	claim *Claim
	due   Tick
}

// addBridge notes that a neighbour has reported itself a bridge.
func (v *vote) addBridge(n *Node, port Port) {
	n.links[port].marks |= bridge
	v.bridges.add(port)
	if v.offers == nil {
		v.offers = make([]*Claim, len(n.links))
	}
}

// open starts the vote, once the node knows its role and its slot's length.
// Claims from quicker neighbours have been waiting for this.
func (v *vote) open(n *Node) {
	if v.best != nil {
		v.enqueue(n)
	}
	if !n.host.hardened() && n.host.MayStand(n.rounds.figures) {
		n.candidacy.announce(n, ownClaim(n, n.host.Rate(n.id)))
	}
	v.spread(n)
}

// take reports whether a claim was news. Any other is dropped unchecked.
func (v *vote) take(n *Node, from Port, b *Backing) bool {
	c := b.Claim
	if v.bridges.mayHold(from) && c.Beats(v.offers[from]) && n.links[from].is(bridge) {
		v.offers[from] = c
	}
	if !c.Beats(v.best) {
		return c.Matches(v.best) && n.gathering.takeBacking(n, from, b)
	}
	l, paper := &n.links[from], n.host.Rules == election.Paper
	switch {
	case paper && l.is(dropped):
		return false
	case n.checker().believes(l, c):
		v.hold(n, c, from, min(max(b.Depth, 0), topology.MaxNodes)+1)
		n.gathering.takeBacking(n, from, b)
		v.spread(n)
	case paper:
		n.host.refused = true
		n.rounds.drop(n, l, election.InvalidClaim)
	default:
		n.refuse(from, election.InvalidClaim)
	}
	return true
}

// hold makes a claim the node's best, which voids whatever it did for the one before.
func (v *vote) hold(n *Node, c *Claim, parent Port, depth int32) {
	v.best, v.parent, v.depth, v.since = c, parent, depth, n.host.now
	n.backs, n.gathering, n.succession = c, gathering{}, succession{}
	v.enqueue(n)
}

func (v *vote) enqueue(n *Node) {
	if n.round == RoundClaim && n.rounds.figures.Role != election.Bridge {
		v.queue = append(v.queue, v.best)
	}
}

// spread acts on a best claim that the neighbours have not been told: a bridge
// passes it on, and any other node opens a slot to see if a better one comes.
func (v *vote) spread(n *Node) {
	switch {
	case n.round < RoundClaim || v.best == nil || !v.best.Beats(v.sent):
	case n.rounds.figures.Role == election.Bridge:
		v.relayed++
		v.broadcast(n, v.best)
	case n.captured:
		v.broadcast(n, v.best)
	case v.slotEnd == never:
		v.slotEnd = n.host.now + SlotLength(n.rounds.figures)
	}
}

// SlotLength is how long a node with these figures waits for a better claim.
func SlotLength(f election.Figures) Tick {
	return shortestSlot + Tick(math.Round((longestSlot-shortestSlot)*f.Centrality()))
}

// due is when the slot ends or a bridge must have answered, whichever comes first.
func (v *vote) due() Tick {
	if len(v.watches) > 0 {
		return min(v.slotEnd, v.watches[0].due)
	}
	return v.slotEnd
}

func (v *vote) wake(n *Node) {
	if n.host.now >= v.slotEnd {
		v.slotEnd, v.queue = never, append(v.queue[:0], v.best)
		v.flush(n)
	}
	v.checkBridges(n)
}

// flush sends the best claim now if it has not been sent. In the rounds it does not: a
// neighbour that has yet to hear that the node is a bridge would not count it.
func (v *vote) flush(n *Node) {
	if n.round == RoundClaim && v.best.Beats(v.sent) {
		v.broadcast(n, v.best)
	}
}

// isOut reports whether the neighbours have been told the best claim.
func (v *vote) isOut() bool { return v.sent == v.best }

// backing adds the node's place in the tree to its best claim. Any other claim that it sends is its own.
func (v *vote) backing(n *Node, c *Claim) *Backing {
	if c != v.best || v.parent == noPort {
		return &Backing{Claim: c, Parent: election.Nobody}
	}
	return &Backing{Claim: c, Parent: n.links[v.parent].id, Depth: v.depth}
}

// broadcast sends a claim to every neighbour, and starts to watch the bridges
// among them. A bridge may be in its rounds until the last deadline.
func (v *vote) broadcast(n *Node, c *Claim) {
	n.host.send(Everyone, v.backing(n, c))
	if !c.Beats(v.sent) {
		return
	}
	v.sent = c
	if c == v.best {
		n.gathering.begin(n)
	}
	if n.captured {
		return
	}
	for port := range v.offers {
		if v.owes(n, port, c) {
			due := max(n.host.now+2*n.host.MaxDelay, n.began+n.host.deadline(RoundClaim))
			v.watches = append(v.watches, watch{claim: c, due: due})
			return
		}
	}
}

// owes reports whether the neighbour at a port is a bridge that has sent nothing as good as c.
func (v *vote) owes(n *Node, port int, c *Claim) bool {
	l := &n.links[port]
	return v.bridges.mayHold(Port(port)) && l.is(bridge) && !l.is(flagged) && c.Beats(v.offers[port])
}

func (v *vote) checkBridges(n *Node) {
	due := 0
	for due < len(v.watches) && v.watches[due].due <= n.host.now {
		due++
	}
	if due == 0 {
		return
	}
	// Each watched claim beats those before it, so the last speaks for all.
	for port := range v.offers {
		if v.owes(n, port, v.watches[due-1].claim) {
			n.flag(&n.links[port], election.SilentBridge)
		}
	}
	v.watches = slices.Delete(v.watches, 0, due)
}
