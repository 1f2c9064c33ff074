package harden

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// list puts the links in the order in which to build them, keeps the first so many, and finds the exposure after each.
func (p *planner) list(most int) (listed []Link, err error) {
	joins, mends := p.splitJoins()
	p.links = joins[:min(len(joins), most)]
	if listed, err = p.listJoins(); err != nil || len(p.links) == most {
		return listed, err
	}
	if err := p.survey(joins); err != nil {
		return nil, err
	}
	f := p.forest
	fall := func(_ candidate, closed path) (float64, bool) { return -float64(f.fall(closed)), true }
	// With a longest link, a plan may end in links that lead to no fall in exposure. Those are not worth building.
	useful, exposure := len(listed), f.exposure
	for link := range p.cheapest(byStakes(mends, f.stakes()), fall) {
		p.links, listed = append(p.links, link), append(listed, p.describe(link, f.exposure))
		if f.exposure < exposure || !p.ruler.limited() {
			useful, exposure = len(listed), f.exposure
		}
		if useful >= most {
			break
		}
	}
	kept := min(useful, most)
	p.links = p.links[:kept]
	return listed[:kept], p.ctx.Err()
}

// listJoins measures the whole network after each link, for as long as that is quick, and after the last.
func (p *planner) listJoins() (listed []Link, err error) {
	const effort = 10_000_000 // nodes and links searched
	for i, link := range p.links {
		exposure := int64(Unmeasured)
		if i*(p.graph.Len()+p.graph.Links()) < effort || i == len(p.links)-1 {
			g, err := p.with(p.links[:i+1])
			if err = cmp.Or(err, p.ctx.Err()); err != nil {
				return nil, err
			}
			exposure, _ = metrics.Exposure(g)
		}
		listed = append(listed, p.describe(link, exposure))
	}
	return listed, nil
}

// splitJoins tells the links that join parts from the rest. Of the former, those between large parts come first.
func (p *planner) splitJoins() (joins, mends []pair) {
	parts, sizes := newSets(p.graph.Len()), make([]int, p.graph.Len())
	for part := range p.graph.Parts() {
		for _, node := range part.Nodes {
			parts.unite(node, part.Nodes[0])
			sizes[node] = part.Len()
		}
	}
	links := slices.Clone(p.links)
	smaller := func(link pair) int { return min(sizes[link.a], sizes[link.b]) }
	slices.SortStableFunc(links, func(x, y pair) int { return smaller(y) - smaller(x) })
	for _, link := range links {
		if parts.unite(link.a, link.b) {
			joins = append(joins, link)
		} else {
			mends = append(mends, link)
		}
	}
	return joins, mends
}

func (p *planner) describe(link pair, exposure int64) Link {
	a, b := min(link.a, link.b), max(link.a, link.b)
	guessed := p.ruler.measures() && (!p.graph.Node(a).Placed || !p.graph.Node(b).Placed)
	return Link{A: a, B: b, Length: link.length, Guessed: guessed, Exposure: exposure}
}
