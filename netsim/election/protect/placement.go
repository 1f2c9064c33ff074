package protect

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/centre"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// mostToProtect keeps the list short; [Rank] has every node.
const mostToProtect = 5

// Placement is what a local vote cannot see: how the leader of the largest
// component lies among the others, and which nodes the network hangs on.
type Placement struct {
	// LeaderMeanHops is null if the component has no leader among its members.
	LeaderMeanHops *float64  `json:"leader_mean_hops"`
	BestPlaced     string    `json:"best_placed"`
	BestMeanHops   float64   `json:"best_mean_hops"`
	Protect        []KeyNode `json:"protect"` // the worst loss first
	// Sampled says that betweenness is an estimate, and CentreSampled that a better-placed
	// node may exist. Mean hops and stranded nodes are exact all the same.
	Sampled       bool `json:"sampled"`
	CentreSampled bool `json:"centre_sampled"`
	// Outscored says that no hand-over was held, and that the leader's ratings do not make up for its place.
	Outscored bool `json:"-"`
}

// KeyNode is a node that the network hangs on.
type KeyNode struct {
	ID          string  `json:"id"`
	CutOff      int     `json:"cut_off"` // the nodes that its loss would strand
	Betweenness float64 `json:"betweenness"`
}

// Overview is the central view of the network that an election leaves.
type Overview struct {
	graph     *topology.Graph
	profiles  []election.Profile
	referee   *centre.Referee
	protect   []KeyNode
	sampled   bool
	handsOver bool
}

// NewOverview measures g. It needs no vote, and so can be made while one is held.
func NewOverview(ctx context.Context, g *topology.Graph, s election.Settings) (*Overview, error) {
	o := &Overview{graph: g, profiles: election.Profiles(g, s.Weights), protect: []KeyNode{}}
	o.handsOver = s.Rules == election.Hardened
	o.referee = centre.NewReferee(g, s, o.profiles)
	if components := g.Components(); len(components) > 0 {
		o.referee.Map(components[0]) // the referee keeps it for Placement
	}
	paths, err := metrics.MeasurePaths(ctx, g, metrics.Quick)
	if err != nil {
		return nil, err
	}
	o.sampled = paths.Sampled
	cutOff := metrics.CutOff(g)
	for _, i := range paths.ToProtect(cutOff)[:min(g.Len(), mostToProtect)] {
		if cutOff[i] > 0 || paths.Betweenness[i] > 0 {
			node := KeyNode{ID: g.Node(i).ID, CutOff: cutOff[i], Betweenness: scalar.Round(paths.Betweenness[i], 3)}
			o.protect = append(o.protect, node)
		}
	}
	return o, nil
}

// Profiles returns that of every node.
func (o *Overview) Profiles() []election.Profile { return o.profiles }

// Expected returns the leader that a component elects when nobody lies, or election.Nobody,
// and the nodes that lose to it only by lot.
func (o *Overview) Expected(c election.Component) (leader election.NodeID, tied []election.NodeID) {
	ruling := o.referee.Rule(c.Members)
	return ruling.Leader, ruling.Tied
}

// Placement says how the leader of a component lies.
func (o *Overview) Placement(c election.Component) *Placement {
	g, seen := o.graph, o.referee.Map(c.Members)
	best, hops := seen.BestPlaced()
	p := &Placement{
		BestPlaced: g.Node(best).ID, BestMeanHops: hops, Protect: o.protect,
		Sampled: o.sampled, CentreSampled: seen.Sampled(),
	}
	if slices.Contains(c.Members, c.Leader) {
		p.LeaderMeanHops = new(metrics.MeanHops(g, c.Leader))
		// The leader wins a tie, and may beat the pick of a sample.
		if *p.LeaderMeanHops <= p.BestMeanHops {
			p.BestPlaced, p.BestMeanHops = g.Node(c.Leader).ID, *p.LeaderMeanHops
		} else if !o.handsOver {
			p.Outscored = o.referee.Outscored(c.Members, c.Leader)
		}
	}
	return p
}
