package netcmd

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/threat"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// Rank is net rank.
type Rank struct {
	Source
	Trials
	Attack *attack.Kind `placeholder:"KIND" help:"Try only this attack: any of net elect. By default each node gets the worst verdict of every kind."`
	Try    int          `placeholder:"N" help:"How many nodes to try as the attacker, an election each. By default all, or on a large network as many as take some seconds."`
	Kill   []string     `sep:"none" placeholder:"NODE" help:"Rank the network without this node. May be repeated."`
	Cut    []string     `sep:"none" placeholder:"A,B" help:"Rank the network without this link. May be repeated."`
}

// RankResult lists the nodes to protect.
type RankResult struct {
	Rules  election.Rules `json:"rules"`
	Attack *attack.Kind   `json:"attack"` // nil for every kind
	Nodes  []Exposure     `json:"nodes"`  // the living, the one whose loss hurts most first
	// Tried is how many nodes have a complete verdict.
	Tried int `json:"tried"`
	// Sampled says that betweenness and mean hops are estimates.
	Sampled bool `json:"sampled"`

	// Graph is the network before the kills and cuts of Config.
	Graph  *topology.Graph `json:"-"`
	Config sim.Config      `json:"-"`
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
}

// rankBulk is the bulk of all the elections that net rank holds by default.
const rankBulk = 3_000_000

// Title implements [action.Action].
func (*Rank) Title() string { return "The nodes to protect" }

// Run implements [action.Of].
func (c *Rank) Run(ctx context.Context, env *action.Env) (*RankResult, error) {
	if c.Try < 0 {
		return nil, fmt.Errorf("--try %d: give a number of nodes, from 1", c.Try)
	}
	whole, err := c.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	r := &RankResult{Rules: c.Rules, Attack: c.Attack, Nodes: []Exposure{}, Graph: whole}
	if r.Config, err = c.losses(whole); err != nil {
		return nil, err
	}
	g, dead := r.Config.Survivors(whole, 0)
	env.Progress("Measuring the paths", 0, 0)
	paths, err := metrics.MeasurePaths(ctx, g, metrics.Thorough)
	if err != nil {
		return nil, err
	}
	cutOff, profiles := metrics.CutOff(g), election.Profiles(g, c.Weights)
	order := slices.DeleteFunc(paths.ToProtect(cutOff), func(i election.NodeID) bool { return dead[i] })
	threats, err := c.threats(ctx, env, g, profiles, order)
	if err != nil {
		return nil, err
	}
	r.Sampled = paths.Sampled
	for _, i := range order {
		node := g.Node(i)
		r.add(threats[i], Exposure{
			ID: node.ID, Label: node.Name(), Score: profiles[i].Score,
			MeanHops: paths.MeanHops[i], Betweenness: scalar.Round(paths.Betweenness[i], 6), CutOff: cutOff[i],
		})
	}
	return r, nil
}

// losses returns the settings, with the kills and cuts at tick 0.
func (c *Rank) losses(g *topology.Graph) (config sim.Config, err error) {
	config = c.config(c.Weights)
	if config.Kills, err = parseEach(g, "--kill", c.Kill, findKill); err != nil {
		return config, err
	}
	if config.Cuts, err = parseEach(g, "--cut", c.Cut, findCut); err != nil {
		return config, err
	}
	return config, config.Check(g)
}

func (r *RankResult) add(t threat.Threat, e Exposure) {
	if t.Complete {
		r.Tried++
		e.Steals, e.Verdict = &t.Wins, &t.Verdict
	}
	if t.Verdict != election.Held {
		e.Verdict, e.Attack = &t.Verdict, &t.By
	}
	r.Nodes = append(r.Nodes, e)
}

// threats finds, by node, what each of byHarm does as the attacker.
func (c *Rank) threats(
	ctx context.Context, env *action.Env, g *topology.Graph, profiles []election.Profile, byHarm []election.NodeID,
) ([]threat.Threat, error) {
	study, err := threat.New(g, c.config(c.Weights), profiles)
	if err != nil {
		return nil, err
	}
	threats := make([]threat.Threat, g.Len())
	if c.Attack == nil {
		threats = study.Deduce()
	}
	settled := func(i election.NodeID) bool { return threats[i].Complete }
	open := slices.DeleteFunc(slices.Clone(byHarm), settled)
	tried := suspects(open, election.Ranking(profiles), cmp.Or(c.Try, max(1, rankBulk/bulk(g))))
	trial := func(ctx context.Context, k int) (err error) {
		if i := tried[k]; c.Attack == nil {
			threats[i], err = study.Try(ctx, i)
		} else {
			threats[i], err = study.Hold(ctx, i, *c.Attack)
		}
		return err
	}
	return threats, holdTrials(ctx, env, "Trying each node as the attacker", len(tried), bulk(g), trial)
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
