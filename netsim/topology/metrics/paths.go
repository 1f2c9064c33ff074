package metrics

import (
	"cmp"
	"context"
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
)

// Budget bounds the work of [MeasurePaths], in visits to nodes and to the ends of links.
type Budget int

// Two budgets. Where a node has 12 links, Quick is exact up to 1,200 nodes and
// Thorough up to 5,500.
const (
	Quick    Budget = 20_000_000
	Thorough Budget = 400_000_000
)

const (
	leastSources = 8  // searched from whatever the budget
	smallPart    = 50 // nodes in a component that is never sampled
)

// Paths describes where each node lies among the shortest paths of its component.
type Paths struct {
	// Betweenness is the number of pairs of other nodes whose shortest paths
	// pass through the node. A pair with several counts by the share that do.
	Betweenness []float64
	// MeanHops is the mean distance to the other nodes, or 0 if there are none.
	MeanHops []float64
	// Sampled says that the figures are estimates.
	Sampled bool

	measured []bool // whether MeanHops is exact
}

// MeasurePaths searches from every node if the budget allows, and otherwise
// from a sample. The same graph and budget give the same figures.
func MeasurePaths(ctx context.Context, g *topology.Graph, budget Budget) (*Paths, error) {
	n := g.Len()
	p := &Paths{Betweenness: make([]float64, n), MeanHops: make([]float64, n), measured: make([]bool, n)}
	affordable := max(leastSources, int(budget)/max(1, n+2*g.Links()))
	for part := range g.Parts() {
		sources := part.Len()
		if sources > smallPart {
			sources = min(sources, affordable)
		}
		if err := p.measurePart(ctx, part, sources); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *Paths) measurePart(ctx context.Context, part *topology.Part, sources int) error {
	n, s := part.Len(), newSearch(part)
	for k := range sources {
		if err := ctx.Err(); err != nil {
			return err
		}
		// Even steps through the breadth-first order cover a component better than chance does.
		s.from(int32((2*k + 1) * n / (2 * sources)))
		for i, share := range s.dependencies() {
			p.Betweenness[part.Nodes[i]] += share * float64(n) / float64(sources)
		}
		p.record(s)
	}
	p.Sampled = p.Sampled || sources < n || s.saturated
	for _, node := range part.Nodes {
		if !p.measured[node] {
			p.MeanHops[node] /= float64(sources)
		}
	}
	return nil
}

// record keeps the source's own mean hops, and adds its distance to the sum of
// each node that is still to be estimated.
func (p *Paths) record(s *search) {
	source := s.part.Nodes[s.order[0]]
	p.MeanHops[source], p.measured[source] = s.meanHops(), true
	for i, node := range s.part.Nodes {
		if !p.measured[node] {
			p.MeanHops[node] += float64(s.hops[i])
		}
	}
}

// ToProtect lists every node, the one whose loss would hurt most first: by what
// [CutOff] returned, then by betweenness.
func (p *Paths) ToProtect(cutOff []int) []int32 {
	order := make([]int32, len(cutOff))
	for i := range order {
		order[i] = int32(i)
	}
	// Sums taken in different orders differ in their last bits, which must not
	// reorder nodes that are placed alike.
	betweenness := func(i int32) float32 { return float32(p.Betweenness[i]) }
	slices.SortFunc(order, func(a, b int32) int {
		return cmp.Or(cutOff[b]-cutOff[a], cmp.Compare(betweenness(b), betweenness(a)), int(a-b))
	})
	return order
}

// MeanHops returns one node's exact mean distance to the rest of its component.
func MeanHops(g *topology.Graph, node int32) float64 {
	hops, sum := make([]int32, g.Len()), 0
	reached := g.CountHops(node, hops, make([]int32, 0, g.Len()))
	for _, h := range hops {
		sum += int(h)
	}
	return float64(sum) / float64(max(1, reached-1))
}
