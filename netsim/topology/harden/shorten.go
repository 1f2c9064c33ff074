package harden

import "slices"

// dropNeedless takes out the links that later ones have made needless, the longest first.
func (p *planner) dropNeedless() {
	d := newDraft(p.graph, p.links)
	slices.SortStableFunc(p.links, func(x, y pair) int { return shorterFirst(y, x) })
	p.links = slices.DeleteFunc(p.links, func(link pair) bool {
		return p.ctx.Err() == nil && d.replace([]pair{link}, nil)
	})
}

// swapEnds exchanges the ends of two links while that is shorter and mends as much.
func (p *planner) swapEnds() {
	const mostSites, leastEach, mostEach, worthwhile = 20_000, 4, 64, 0.002
	if len(p.links) < 2 {
		return
	}
	// Each end of each link is a site and a group of its own. It stays at its node, and changes partners.
	nodes, partners := make([]int32, 2*len(p.links)), make([]int32, 2*len(p.links))
	sites := make([]site, len(nodes))
	for i, link := range p.links {
		a, b := int32(2*i), int32(2*i+1)
		nodes[a], nodes[b], partners[a], partners[b] = link.a, link.b, b, a
		sites[a], sites[b] = site{node: link.a, group: a}, site{node: link.b, group: b}
	}
	s := swapper{p.ruler, newDraft(p.graph, p.links), nodes, partners}
	tree, each := p.ruler.newTree(sites), min(max(mostSites/len(sites), leastEach), mostEach)
	for again := true; again && p.ctx.Err() == nil; {
		var total, saved float64
		for _, from := range sites {
			total += s.link(from.group).length / 2
			for _, to := range tree.nearest(from, each, nil) {
				saved += s.try(from.group, to.group)
			}
		}
		again = saved > worthwhile*total
	}
	p.links = p.links[:0]
	for i, partner := range partners {
		if int32(i) < partner {
			p.links = append(p.links, s.link(int32(i)))
		}
	}
}

// swapper holds links as pairs of ends.
type swapper struct {
	ruler           *ruler
	draft           *draft
	nodes, partners []int32 // by end
}

func (s swapper) link(end int32) pair {
	link, _ := s.ruler.pair(s.nodes[end], s.nodes[s.partners[end]])
	return link
}

// try links two ends with each other, and their partners likewise, if that is better. It returns the length saved.
func (s swapper) try(i, j int32) (saved float64) {
	k, l := s.partners[i], s.partners[j]
	if k == j {
		return 0
	}
	near, nearAllowed := s.ruler.pair(s.nodes[i], s.nodes[j])
	far, farAllowed := s.ruler.pair(s.nodes[k], s.nodes[l])
	old := []pair{s.link(i), s.link(j)}
	saved = (old[0].length + old[1].length) - (near.length + far.length)
	if saved <= 0 || !nearAllowed || !farAllowed || !s.draft.replace(old, []pair{near, far}) {
		return 0
	}
	s.partners[i], s.partners[j], s.partners[k], s.partners[l] = j, i, l, k
	return saved
}
