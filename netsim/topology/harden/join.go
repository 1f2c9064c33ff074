package harden

import (
	"cmp"
	"slices"
)

// joiner links the parts of a network into one. By count it uses each end once, so that each link lowers the bound.
type joiner struct {
	*planner
	parts sets    // of nodes
	ports [][]end // by part, the largest first: where a link may be attached

	// By count only, each by node:
	endOf []int32
	used  []bool
	// By end: how many more links it may take.
	room []int
}

// joinParts adds the links that leave the network in one part, as far as the options allow.
func (p *planner) joinParts(by Goal) error {
	if p.forest.parts == 1 {
		return nil
	}
	j := newJoiner(p, by)
	switch spare := p.most - len(p.links); {
	case !p.ruler.measures():
		j.joinInRow()
	case spare < len(j.ports)-1: // the largest parts come first
		j.joinNearest(j.ports[:spare+1])
		j.joinNearest(j.ports)
	default:
		j.joinNearest(j.ports)
	}
	return p.survey(p.links)
}

func newJoiner(p *planner, by Goal) *joiner {
	f := p.forest
	j := &joiner{planner: p, parts: newSets(len(f.nodes))}
	for node, n := range f.nodes {
		j.parts.unite(int32(node), n.root)
	}
	var ends []end
	if by == ByLength {
		for i := range f.order {
			ends = append(ends, f.order[i:i+1])
		}
	} else {
		ends = f.listEnds()
		j.ration(ends)
	}
	for i, e := range ends {
		if i == 0 || f.nodes[e[0]].root != f.nodes[ends[i-1][0]].root {
			j.ports = append(j.ports, nil)
		}
		j.ports[len(j.ports)-1] = append(j.ports[len(j.ports)-1], e)
	}
	size := func(part []end) int32 { return f.partSize(&f.nodes[part[0][0]]) }
	slices.SortStableFunc(j.ports, func(a, b []end) int { return cmp.Compare(size(b), size(a)) })
	return j
}

// ration gives each end room for one link, and for two if it is a whole part.
func (j *joiner) ration(ends []end) {
	f := j.forest
	j.endOf, j.used, j.room = make([]int32, len(f.nodes)), make([]bool, len(f.nodes)), make([]int, len(ends))
	for i, e := range ends {
		j.room[i] = 1
		if int(f.partSize(&f.nodes[e[0]])) == len(e) {
			j.room[i] = 2
		}
		for _, node := range e {
			j.endOf[node] = int32(i)
		}
	}
}

func (j *joiner) free(node int32) bool {
	return j.room == nil || j.room[j.endOf[node]] > 0 && !j.used[node]
}

func (j *joiner) join(link pair) {
	if len(j.links) == j.most || !j.free(link.a) || !j.free(link.b) || !j.parts.unite(link.a, link.b) {
		return
	}
	j.links = append(j.links, link)
	if j.room == nil {
		return
	}
	for _, node := range []int32{link.a, link.b} {
		j.room[j.endOf[node]]--
		j.used[node] = j.forest.nodes[node].pieces > 0 // it is now a cut vertex, unless it was alone
	}
}

// joinInRow links the last end of each part to the first of the next.
func (j *joiner) joinInRow() {
	for i, next := range j.ports[1:] {
		last := j.ports[i][len(j.ports[i])-1]
		j.join(pair{a: last[len(last)-1], b: next[0][0]})
	}
}

// joinNearest takes the shortest links between the given parts first, as Kruskal does.
func (j *joiner) joinNearest(parts [][]end) {
	nodes := slices.Concat(slices.Concat(parts...)...)
	for before := -1; len(j.links) > before && len(j.links) < j.most && j.ctx.Err() == nil; {
		before = len(j.links)
		var sites []site
		for _, node := range nodes {
			if j.free(node) {
				sites = append(sites, site{node: node, group: j.parts.find(node)})
			}
		}
		pairs := j.ruler.nearPairs(sites, nil)
		slices.SortFunc(pairs, shorterFirst)
		for _, link := range pairs {
			j.join(link)
		}
	}
}

func shorterFirst(x, y pair) int { return cmp.Compare(x.length, y.length) }
