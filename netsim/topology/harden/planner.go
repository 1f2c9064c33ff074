package harden

import (
	"container/heap"
	"context"
	"iter"
	"math"

	"github.com/trustbench/trustbench/netsim/topology"
)

// planner is a plan in the making.
type planner struct {
	ctx   context.Context
	graph *topology.Graph
	ruler *ruler
	most  int // links

	links  []pair
	forest *forest // of the graph with the links, until they are shortened
}

// pair is a link that might be added.
type pair struct {
	a, b   int32
	length float64
}

func (p *planner) plan(by Goal) error {
	// The longest link allowed may keep a plan by count from its bound. More and shorter links may then still do.
	fewest, shortest := by == ByCount, by == ByLength || p.ruler.limited()
	if fewest {
		if err := p.joinParts(ByCount); err != nil {
			return err
		}
	}
	if shortest {
		if err := p.joinParts(ByLength); err != nil {
			return err
		}
	}
	if fewest {
		p.mendByCount()
	}
	if shortest {
		if len(p.links) < p.most { // the shortest need not help most, so the list chooses among all
			p.most = math.MaxInt
		}
		p.mendByLength()
		p.dropNeedless()
	}
	if p.ruler.measures() && len(p.links) < p.most {
		p.swapEnds()
	}
	return p.ctx.Err()
}

// with returns the graph with some links added.
func (p *planner) with(links []pair) (*topology.Graph, error) {
	if len(links) == 0 {
		return p.graph, nil
	}
	return p.graph.WithLinks(func(yield func(a, b int32) bool) {
		for _, link := range links {
			if !yield(link.a, link.b) {
				return
			}
		}
	})
}

// survey makes the forest anew, for the graph with some links. A forest cannot follow a link between two parts.
func (p *planner) survey(links []pair) error {
	g, err := p.with(links)
	if err == nil {
		p.forest = newForest(g)
	}
	return err
}

// unfinished reports whether there is a cut vertex left, and room for a link.
func (p *planner) unfinished() bool {
	return p.forest.cutVertices > 0 && len(p.links) < p.most && p.ctx.Err() == nil
}

// A candidate is a pair with the least that it can cost. The cheapest is added first.
type candidate struct {
	pair
	cost float64
}

// A pricing says what a candidate costs now that it would close a path, and whether it is still of use.
type pricing func(c candidate, closed path) (cost float64, useful bool)

// addCheapest adds up to count candidates to the plan.
func (p *planner) addCheapest(candidates []candidate, count int, price pricing) {
	for link := range p.cheapest(candidates, price) {
		p.links = append(p.links, link)
		if count--; count == 0 || !p.unfinished() {
			return
		}
	}
}

// cheapest yields the useful candidates, each time the cheapest, after merging its path in the forest.
// A link seldom makes another cheaper, so only the one in front is priced again.
//
// Pricing walks the candidate's path. If that is too long to walk often, the candidate keeps its cost
// and is taken, which shortens the path for all the others.
func (p *planner) cheapest(candidates []candidate, price pricing) iter.Seq[pair] {
	const steps, leastPath = 50_000_000, 64
	return func(yield func(pair) bool) {
		longPath, q := max(leastPath, steps/max(1, len(candidates))), queue(candidates)
		heap.Init(&q)
		for len(q) > 0 && p.ctx.Err() == nil {
			front := q[0]
			closed := p.forest.path(front.a, front.b)
			cost, useful := price(front, closed)
			if useful && cost > front.cost && len(closed.cuts) < longPath {
				q[0].cost = cost
				heap.Fix(&q, 0)
				continue
			}
			heap.Pop(&q)
			if !useful {
				continue
			}
			p.forest.merge(closed)
			if !yield(front.pair) {
				return
			}
		}
	}
}

// queue is a [heap.Interface] with the cheapest candidate in front, and among equals the shortest.
type queue []candidate

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return q[i].cost < q[j].cost || q[i].cost == q[j].cost && q[i].length < q[j].length
}

func (q *queue) Push(c any) { *q = append(*q, *c.(*candidate)) }

// Pop returns a pointer, which costs no allocation.
func (q *queue) Pop() any {
	last := &(*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// costing gives each pair the least that it can cost.
func costing(pairs []pair, least func(pair) float64) []candidate {
	candidates := make([]candidate, len(pairs))
	for i, link := range pairs {
		candidates[i] = candidate{link, least(link)}
	}
	return candidates
}
