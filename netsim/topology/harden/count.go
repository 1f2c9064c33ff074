package harden

import (
	"cmp"
	"slices"
)

// mendByCount adds links that each lower the bound by one. If it reaches 0, no plan is smaller.
func (p *planner) mendByCount() {
	first, firstEnds := len(p.links), p.forest.listEnds()
	whole := len(p.links)+p.forest.bound() <= p.most
	for p.unfinished() {
		before := len(p.links)
		if whole {
			p.addShortest()
		} else {
			p.addMostUseful()
		}
		if len(p.links) == before {
			break
		}
	}
	if p.ruler.measures() {
		p.drawTogether(p.links[first:], firstEnds)
	}
}

// addShortest tries near pairs first. They may all lie on one side of the node that matters most,
// so if they do little it goes on with pairs that are sure to help.
func (p *planner) addShortest() {
	step := func(c candidate, closed path) (float64, bool) { return 0, p.isStep(c.pair, closed) }
	add := func(pairs []pair) { p.addCheapest(costing(pairs, func(pair) float64 { return 0 }), p.most, step) }
	bound := p.forest.bound()
	if p.ruler.measures() {
		add(p.nearEnds(p.forest.listEnds()))
	}
	if lowered := bound - p.forest.bound(); lowered <= bound/16 {
		add(p.oppositeEnds(p.forest.listEnds()))
	}
}

// addMostUseful adds the links that lower the exposure most: one at first, and more at a time as the plan grows.
func (p *planner) addMostUseful() {
	const mostPairs, leastDeep = 50_000, 4
	ends, stakes := p.forest.listEnds(), p.forest.stakes()
	pairs := p.oppositeEnds(ends)
	if p.ruler.limited() {
		pairs = append(pairs, p.nearEnds(ends)...)
	}
	slices.SortStableFunc(ends, func(a, b end) int { return cmp.Compare(stakes[b[0]], stakes[a[0]]) })
	for i, deep := range ends[:min(len(ends), max(leastDeep, mostPairs/len(ends)))] {
		for _, other := range ends[i+1:] {
			pairs = p.ruler.appendPair(pairs, deep[0], other[0])
		}
	}
	p.addCheapest(byStakes(pairs, stakes), 1+len(p.links)/4, func(c candidate, closed path) (float64, bool) {
		// With a longest link the bound may be out of reach, so a step towards it is no gain in itself.
		fall := p.forest.fall(closed)
		return -float64(fall), p.isStep(c.pair, closed) && (fall > 0 || !p.ruler.limited())
	})
}

// byStakes costs pairs by the most that each could lower the exposure.
func byStakes(pairs []pair, stakes []int64) []candidate {
	return costing(pairs, func(link pair) float64 { return -float64(stakes[link.a] + stakes[link.b]) })
}

func (p *planner) isStep(link pair, closed path) bool {
	return p.forest.inEnd(link.a) && p.forest.inEnd(link.b) && p.forest.lowersBound(closed)
}

// oppositeEnds pairs the ends that are half the list apart. In a network of one part, one such pair at least
// lowers the bound: its path passes any node that sets the bound, and the paths cannot all make a new end.
func (p *planner) oppositeEnds(ends []end) (pairs []pair) {
	half := len(ends) / 2
	for i := range len(ends) - half {
		pairs = p.ruler.appendPair(pairs, ends[i][0], ends[i+half][0])
	}
	return pairs
}

// nearEnds pairs each node of an end with the nearest of other ends.
func (p *planner) nearEnds(ends []end) []pair {
	var sites []site
	for i, nodes := range ends {
		for _, node := range nodes {
			sites = append(sites, site{node: node, group: int32(i)})
		}
	}
	return p.ruler.nearPairs(sites, nil)
}

// drawTogether moves links to the nearest nodes of the ends that they join, which mend the same.
func (p *planner) drawTogether(links []pair, ends []end) {
	endOf := make([]end, p.graph.Len())
	for _, nodes := range ends {
		for _, node := range nodes {
			endOf[node] = nodes
		}
	}
	for i := range links {
		for link, moved := &links[i], true; moved; {
			was := link.length
			for _, a := range endOf[link.a] {
				*link = p.ruler.shorter(*link, a, link.b)
			}
			for _, b := range endOf[link.b] {
				*link = p.ruler.shorter(*link, link.a, b)
			}
			moved = link.length < was
		}
	}
}
