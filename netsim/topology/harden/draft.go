package harden

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
)

// draft is a network with planned links that can be taken out again, which a forest cannot follow.
//
// A link is needless if two paths with no node in common still join its ends. That can be seen from nearby,
// so on a large network the search stays near, and a link stays if in doubt.
type draft struct {
	graph   *topology.Graph
	planned [][]int32 // by node, its neighbours by planned links
	effort  int       // how many links one search may follow

	// The search under way:
	marks []mark
	round int32 // a mark of an earlier round is void
	queue []int32
	spare int // of the effort
}

type mark struct {
	round int32
	from  int32 // the node that the first search came from
	step  int32 // in the second search, its place on the first path from 1; 0 off that path
}

func newDraft(g *topology.Graph, links []pair) *draft {
	const allEfforts, leastEffort = 10_000_000, 200
	d := &draft{
		graph: g, planned: make([][]int32, g.Len()), marks: make([]mark, g.Len()),
		effort: max(leastEffort, allEfforts/max(1, len(links))),
	}
	d.add(links)
	return d
}

// replace exchanges some planned links for others if no node's loss then strands more, and reports whether it did.
func (d *draft) replace(old, with []pair) bool {
	for i, link := range with {
		if link.a == link.b || d.graph.Linked(link.a, link.b) || slices.Contains(d.planned[link.a], link.b) {
			d.remove(with[:i])
			return false
		}
		d.add(with[i : i+1])
	}
	d.remove(old)
	if slices.ContainsFunc(old, d.needs) {
		d.remove(with)
		d.add(old)
		return false
	}
	return true
}

func (d *draft) add(links []pair) {
	for _, l := range links {
		d.planned[l.a], d.planned[l.b] = append(d.planned[l.a], l.b), append(d.planned[l.b], l.a)
	}
}

func (d *draft) remove(links []pair) {
	forget := func(node, neighbour int32) {
		d.planned[node] = slices.DeleteFunc(d.planned[node], func(i int32) bool { return i == neighbour })
	}
	for _, l := range links {
		forget(l.a, l.b)
		forget(l.b, l.a)
	}
}

// needs reports whether a link that has been taken out may be missed. It finds one path between its ends,
// and then looks for a detour around each node of that path.
func (d *draft) needs(link pair) bool {
	first := d.shortestPath(link.a, link.b)
	if first == nil {
		return true
	}
	d.begin()
	for i, node := range first {
		d.marks[node] = mark{round: d.round, step: int32(i + 1)}
	}
	last, furthest := int32(len(first)), int32(0)
	for i, node := range first {
		d.spread(node, func(to int32) bool {
			furthest = max(furthest, d.marks[to].step)
			return furthest == last
		})
		if next := int32(i + 2); furthest == last || furthest <= next {
			break
		}
	}
	return furthest < last
}

// shortestPath returns the nodes from b back to a, or nil if it finds no way.
func (d *draft) shortestPath(a, b int32) (nodes []int32) {
	d.begin()
	d.marks[a] = mark{round: d.round}
	d.spread(a, func(to int32) bool { return to == b })
	if d.marks[b].round != d.round {
		return nil
	}
	for node := b; node != a; node = d.marks[node].from {
		nodes = append(nodes, node)
	}
	return append(nodes, a)
}

func (d *draft) begin() { d.round, d.spare = d.round+1, d.effort }

// spread searches breadth first through the nodes that this round has not marked.
// It tells arrive of each link that it follows, and stops if that says so or the effort is spent.
func (d *draft) spread(start int32, arrive func(to int32) (stop bool)) {
	d.queue = append(d.queue[:0], start)
	for next := 0; next < len(d.queue); next++ {
		from := d.queue[next]
		for _, neighbours := range [2][]int32{d.planned[from], d.graph.Neighbours(from)} {
			for _, to := range neighbours {
				if d.marks[to].round != d.round {
					d.marks[to], d.queue = mark{round: d.round, from: from}, append(d.queue, to)
				}
				d.spare--
				if arrive(to) || d.spare <= 0 {
					return
				}
			}
		}
	}
}
