package protocol

import (
	"cmp"
	"maps"
	"slices"

	"github.com/trustbench/trustbench/netsim/internal/centre"
	"github.com/trustbench/trustbench/netsim/topology"
)

// office is the officer's map as it comes together. It is closed when it has a record for every node
// that a record lists. It then has every honest node, since honest neighbours list each other.
type office struct {
	records map[NodeID]*Record
	missing map[NodeID]struct{}
	ends    int // of links, as the records list them
	timeOut Tick
}

// openOffice takes in the officer's own bundle, and calls for whatever that lacks.
func openOffice(n *Node, bundle *Bundle) *office {
	all := slices.Collect(bundle.Records())
	o := &office{records: make(map[NodeID]*Record, len(all)), missing: map[NodeID]struct{}{}}
	for _, r := range all {
		if o.records[r.Author] == nil && n.checker().isRecord(r) {
			o.records[r.Author] = r
		}
	}
	for _, r := range all {
		if o.records[r.Author] == r {
			o.noteLinks(r)
		}
	}
	if len(o.missing) > 0 {
		// The call takes a delivery for each hop, and a record a delivery and a pause.
		o.timeOut = n.host.now + 3*n.host.maxHops*n.host.MaxDelay
		call, memo := withMemo(n.host, Call{Officer: n.vote.best, Holds: slices.Sorted(maps.Keys(o.records))})
		call.memo, call.Signature = memo, n.sign(call.AppendContent(n.host.content))
		n.gathering.recall = &recall{call: call}
	}
	return o
}

// add takes a genuine record that answers the call.
func (o *office) add(r *Record) {
	if o.records[r.Author] == nil {
		o.records[r.Author] = r
		delete(o.missing, r.Author)
		o.noteLinks(r)
	}
}

func (o *office) noteLinks(r *Record) {
	o.ends += len(r.Card)
	for _, id := range r.Card {
		if o.records[id] == nil {
			o.missing[id] = struct{}{}
		}
	}
}

// advance hands over if the map is closed or the time is up, and reports whether it has.
func (o *office) advance(n *Node) bool {
	if n.captured {
		return true // its captor signs the hand-overs
	}
	if len(o.missing) > 0 && n.host.now < o.timeOut {
		return false
	}
	h := &HandOver{Officer: n.vote.best, Chosen: o.choose(n)}
	h.Signature = n.sign(h.AppendContent(n.host.content))
	n.succession.keep(n, h)
	return true
}

// choose draws the map, on which a link counts only if both ends list it.
func (o *office) choose(n *Node) *Claim {
	var mutual []NodeID
	neighbours := func(id NodeID) []NodeID {
		mutual = mutual[:0]
		for _, other := range o.records[id].Card {
			if r := o.records[other]; r != nil && lists(r.Card, id) {
				mutual = append(mutual, other)
			}
		}
		return mutual
	}
	scratch := n.host.scratches.Get().(*[]int32)
	defer n.host.scratches.Put(scratch)
	claimOf := func(id NodeID) *Claim { return o.records[id].Claim }
	return n.host.Choose(centre.NewMap(topology.Explore(n.id, neighbours, o.ends/2, *scratch)), claimOf, n.vote.best)
}

// Choose returns the best claim on an officer's map, given each node's claim or nil. If the map
// has none, it returns the officer's.
func (p *Protocol) Choose(m *centre.Map, claimOf func(NodeID) *Claim, officer *Claim) *Claim {
	tied := m.Best(p.Settings, func(id NodeID) (centre.Rating, bool) {
		c := claimOf(id)
		if c == nil {
			return centre.Rating{}, false
		}
		return centre.Rating{Trust: c.Trust, Resources: p.Roster[id].Resources, Eligible: c.Rank.Eligible}, true
	})
	var chosen *Claim
	for _, id := range tied {
		if c := claimOf(id); c.Beats(chosen) {
			chosen = c
		}
	}
	return cmp.Or(chosen, officer)
}
