package harden

// mendByLength adds, each time, the link with the least length for each cut vertex that it mends.
// It ends when no link that is allowed would mend one.
func (p *planner) mendByLength() {
	f := p.forest
	for p.unfinished() {
		sites := make([]site, p.graph.Len())
		for node := range int32(len(sites)) {
			sites[node] = site{node: node, group: f.above(node)}
			if f.above(node) == none {
				sites[node].group = int32(len(f.blocks)) + node
			}
		}
		pairs, before := p.ruler.nearPairs(sites, f.shareBlock), len(p.links)
		least := func(link pair) float64 { return link.length / float64(f.cutVertices) }
		p.addCheapest(costing(pairs, least), p.most, func(c candidate, closed path) (float64, bool) {
			return c.length / float64(max(1, len(closed.cuts))), len(closed.cuts) > 0
		})
		if len(p.links) == before {
			return
		}
	}
}
