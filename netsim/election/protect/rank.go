// Package protect finds the nodes that a network most depends on. Start at [Rank], which also
// gives each a turn as the attacker, or at [NewOverview], which says how well a leader is placed.
package protect

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/internal/threat"
	"github.com/trustbench/trustbench/netsim/internal/trials"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// A Search says which attacks a ranking tries.
type Search struct {
	Attack *attack.Kind // nil for every kind
	// Nodes is how many are tried as the attacker, an election each. With 0 it is all
	// of them, or on a large network as many as take some seconds.
	Nodes int
	// Progress, if set, is told of the elections, from several goroutines.
	Progress func(done, total int64)
}

// The bounds of a search that names no number of nodes.
const (
	defaultBulk = 3_000_000 // of all its elections
	// Above floodedUpTo nodes, an election is given up once a call has flooded defaultFlood records.
	floodedUpTo, defaultFlood = 10_000, 10_000_000
)

// A Ranking lists the nodes to protect.
type Ranking struct {
	Nodes []Exposure     `json:"nodes"` // the living, the one whose loss hurts most first
	Links []CriticalLink `json:"links"` // likewise
	// Officer wins the vote of the largest component, and hands over to Leader. Captured, it can keep
	// the lead. They are the same node unless the rules are hardened, and null if nobody may stand.
	Officer *string `json:"officer"`
	Leader  *string `json:"leader"`
	// Components counts the parts of the network, which vote apart.
	Components int `json:"components"`
	// Tried is how many nodes have a complete verdict.
	Tried int `json:"tried"`
	// Sampled says that betweenness and mean hops are estimates.
	Sampled bool `json:"sampled"`
}

// Exposure is what the network risks in one node.
type Exposure struct {
	ID          string  `json:"id"`
	Label       string  `json:"label"`
	Score       int64   `json:"score"` // in millionths
	MeanHops    float64 `json:"mean_hops"`
	Betweenness float64 `json:"betweenness"`
	CutOff      int     `json:"cut_off"` // the nodes that its loss strands
	// Steals says whether it, or a phantom of its making, wins when it is the
	// attacker. The rightful leader wins too, but its Verdict is not stolen.
	// It is nil if the node was not tried.
	Steals *bool `json:"steals"`
	// Verdict is the worst that it does, and Attack a way to do that. A node that
	// was not tried has no verdict, unless it is certain to split the vote at least.
	Verdict *election.Verdict `json:"verdict"`
	Attack  *attack.Kind      `json:"attack"`
	// Blocks says that the verdict is swayed because the attack leaves nobody to lead.
	Blocks bool `json:"blocks,omitempty"`
}

// A CriticalLink is one whose loss splits the network. Its nodes are named by id.
type CriticalLink struct {
	Source string `json:"source"`
	Target string `json:"target"`  // in the smaller piece
	CutOff int    `json:"cut_off"` // the nodes of that piece
}

func criticalLinks(g *topology.Graph) []CriticalLink {
	links := []CriticalLink{}
	for _, l := range metrics.CutLinks(g) {
		links = append(links, CriticalLink{Source: g.Node(l.Near).ID, Target: g.Node(l.Far).ID, CutOff: l.CutOff})
	}
	return links
}

// Rank ranks what the kills and cuts of config leave of a network. Its hand-overs wait for any number of hops.
func Rank(ctx context.Context, whole *topology.Graph, config sim.Config, search Search) (Ranking, error) {
	if err := config.Check(whole); err != nil {
		return Ranking{}, err
	}
	g, dead := config.Survivors(whole, sim.LatestTick)
	config.Kills, config.Cuts, config.Attacks, config.MaxHops = nil, nil, nil, 0
	paths, err := metrics.MeasurePaths(ctx, g, metrics.Thorough)
	if err != nil {
		return Ranking{}, err
	}
	cutOff, profiles := metrics.CutOff(g), election.Profiles(g, config.Weights)
	order := slices.DeleteFunc(paths.ToProtect(cutOff), func(i election.NodeID) bool { return dead[i] })
	study, err := threat.New(g, config, profiles)
	if err != nil {
		return Ranking{}, err
	}
	threats, err := search.threats(ctx, g, study, profiles, order)
	if err != nil {
		return Ranking{}, err
	}
	r := Ranking{Nodes: make([]Exposure, 0, len(order)), Links: criticalLinks(g), Sampled: paths.Sampled}
	if officer, leader := study.Rightful(); leader != election.Nobody && !dead[leader] {
		r.Officer, r.Leader = new(g.Node(officer).ID), new(g.Node(leader).ID)
	}
	for part := range g.Parts() {
		if !dead[part.Nodes[0]] {
			r.Components++
		}
	}
	for _, i := range order {
		node, t := g.Node(i), &threats[i]
		e := Exposure{
			ID: node.ID, Label: node.Name(), Score: profiles[i].Score,
			MeanHops: paths.MeanHops[i], Betweenness: scalar.Round(paths.Betweenness[i], 6), CutOff: cutOff[i],
		}
		if t.Complete {
			r.Tried++
			e.Steals, e.Verdict = &t.Wins, &t.Verdict
		}
		if t.Verdict != election.Held {
			e.Verdict, e.Attack, e.Blocks = &t.Verdict, &t.By, t.Blocks
		}
		r.Nodes = append(r.Nodes, e)
	}
	return r, nil
}

// Count returns how many nodes have a verdict as their worst.
func (r Ranking) Count(verdict election.Verdict) (nodes int) {
	for _, e := range r.Nodes {
		if e.Verdict != nil && *e.Verdict == verdict {
			nodes++
		}
	}
	return nodes
}

// threats finds, by node, what each of byHarm does as the attacker.
func (s Search) threats(
	ctx context.Context, g *topology.Graph, study *threat.Study, profiles []election.Profile, byHarm []election.NodeID,
) ([]threat.Threat, error) {
	threats := make([]threat.Threat, g.Len())
	if s.Nodes == 0 && g.Len() > floodedUpTo {
		study.MostFlooded = defaultFlood
	}
	if s.Attack == nil {
		threats = study.Deduce()
	}
	open := slices.DeleteFunc(slices.Clone(byHarm), func(i election.NodeID) bool { return threats[i].Complete })
	tried := suspects(open, election.Ranking(profiles), cmp.Or(s.Nodes, max(1, defaultBulk/trials.Bulk(g))))
	try := func(ctx context.Context, k int) (err error) {
		if i := tried[k]; s.Attack == nil {
			threats[i], err = study.Try(ctx, i)
		} else {
			threats[i], err = study.Hold(ctx, i, *s.Attack)
		}
		return err
	}
	return threats, trials.Hold(ctx, len(tried), trials.Bulk(g), s.Progress, try)
}

// suspects takes up to count nodes of byHarm, from the top of two orders in turn:
// those that could do most harm, and those that are nearest to winning as it is.
func suspects(byHarm, ranking []election.NodeID, count int) []election.NodeID {
	open := make([]bool, len(ranking))
	for _, i := range byHarm {
		open[i] = true
	}
	byRank := slices.DeleteFunc(ranking, func(i election.NodeID) bool { return !open[i] })
	var chosen []election.NodeID
	for place := range byHarm {
		for _, i := range []election.NodeID{byHarm[place], byRank[place]} {
			if open[i] && len(chosen) < count {
				chosen, open[i] = append(chosen, i), false
			}
		}
	}
	return chosen
}
