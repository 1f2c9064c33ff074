package netcmd

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// mostToProtect keeps the list short; net rank has every node.
const mostToProtect = 5

// Placement is what a local vote cannot see: how the leader of the largest
// component lies among the others, and which nodes the network hangs on.
type Placement struct {
	// LeaderMeanHops is null if the component has no leader among its members.
	LeaderMeanHops *float64 `json:"leader_mean_hops"`
	BestPlaced     string   `json:"best_placed"`
	BestMeanHops   float64  `json:"best_mean_hops"`
	Protect        []Ward   `json:"protect"` // the worst loss first
	// Sampled says that a better-placed node may exist, and that betweenness is
	// an estimate. Mean hops and stranded nodes are exact all the same.
	Sampled bool `json:"sampled"`
}

// Ward is a node to protect.
type Ward struct {
	ID          string  `json:"id"`
	CutOff      int     `json:"cut_off"` // the nodes that its loss would strand
	Betweenness float64 `json:"betweenness"`
}

// overview is the central view of the network that an election leaves.
type overview struct {
	graph    *topology.Graph
	profiles []election.Profile
	paths    *metrics.Paths
	protect  []Ward
}

func newOverview(ctx context.Context, g *topology.Graph, weights election.Weights) (*overview, error) {
	paths, err := metrics.MeasurePaths(ctx, g, metrics.Quick)
	if err != nil {
		return nil, err
	}
	o, cutOff := &overview{graph: g, profiles: election.Profiles(g, weights), paths: paths, protect: []Ward{}}, metrics.CutOff(g)
	for _, i := range paths.ToProtect(cutOff)[:min(g.Len(), mostToProtect)] {
		if cutOff[i] > 0 || paths.Betweenness[i] > 0 {
			o.protect = append(o.protect, Ward{ID: g.Node(i).ID, CutOff: cutOff[i], Betweenness: scalar.Round(paths.Betweenness[i], 3)})
		}
	}
	return o, nil
}

// placement takes the largest component.
func (o *overview) placement(c election.Component) *Placement {
	g, paths := o.graph, o.paths
	best := paths.BestPlaced(c.Members)
	p := &Placement{BestPlaced: g.Node(best).ID, BestMeanHops: paths.MeanHops[best], Protect: o.protect, Sampled: paths.Sampled}
	if slices.Contains(c.Members, c.Leader) {
		p.LeaderMeanHops = new(metrics.MeanHops(g, c.Leader))
		// The leader wins a tie, and may beat the pick of a sample.
		if *p.LeaderMeanHops <= p.BestMeanHops {
			p.BestPlaced, p.BestMeanHops = g.Node(c.Leader).ID, *p.LeaderMeanHops
		}
	}
	return p
}

func (r *ElectResult) placementFacts() (facts []view.UntypedFact) {
	p := r.Placement
	if p == nil || r.Components[0].Nodes == 1 {
		return nil
	}
	if p.LeaderMeanHops != nil {
		facts = append(facts, view.UntypedFact{Name: "Leader's mean hops", Value: fmt.Sprintf("%.2f", *p.LeaderMeanHops)})
	}
	return append(facts, view.UntypedFact{
		Name:  p.marked("Best placed"),
		Value: fmt.Sprintf("%s, at %.2f mean hops", r.name(p.BestPlaced), p.BestMeanHops),
	})
}

func (r *ElectResult) protectTable() view.Table {
	columns := []view.Column{view.Words("Node"), view.Figures("Its loss strands"), view.Figures("Betweenness")}
	return view.Untyped(r.Placement.marked("Nodes to protect"), columns, r.Placement.Protect, func(w Ward) []string {
		return []string{r.name(w.ID), view.Figure(w.CutOff), view.Figure(int64(math.Round(w.Betweenness)))}
	})
}

func (p *Placement) marked(title string) string {
	if p.Sampled {
		return title + " (sampled)"
	}
	return title
}
