package netcmd

import (
	"cmp"
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// Rank is net rank.
type Rank struct {
	Source
	Trials
	Attack attack.Kind `default:"inflate" help:"What each node does in its turn as the attacker: any attack of net elect."`
	Try    int         `placeholder:"N" help:"How many nodes to try as the attacker, an election each. By default all, or on a large network as many as take some seconds."`
}

// RankResult lists the nodes to protect.
type RankResult struct {
	Rules  election.Rules `json:"rules"`
	Attack attack.Kind    `json:"attack"`
	Nodes  []Exposure     `json:"nodes"` // the one whose loss hurts most first
	// Tried is how many nodes had a turn as the attacker.
	Tried int `json:"tried"`
	// Sampled says that betweenness and mean hops are estimates.
	Sampled bool `json:"sampled"`

	Graph *topology.Graph `json:"-"`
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
	// Both are nil if it was not tried.
	Steals  *bool             `json:"steals"`
	Verdict *election.Verdict `json:"verdict"`
}

// rankBulk is the bulk of all the elections that net rank holds by default.
const rankBulk = 3_000_000

// Run implements [action.Action].
func (c *Rank) Run(ctx context.Context, env *action.Env) (action.Result, error) {
	if c.Try < 0 {
		return nil, fmt.Errorf("--try %d: give a number of nodes, from 1", c.Try)
	}
	g, err := c.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	env.Progress("Measuring the paths", 0, 0)
	paths, err := metrics.MeasurePaths(ctx, g, metrics.Thorough)
	if err != nil {
		return nil, err
	}
	cutOff, profiles := metrics.CutOff(g), election.Profiles(g, c.Weights)
	exposures := make([]Exposure, g.Len())
	for i := range exposures {
		node := g.Node(int32(i))
		exposures[i] = Exposure{
			ID: node.ID, Label: node.Name(), Score: profiles[i].Score,
			MeanHops: paths.MeanHops[i], Betweenness: scalar.Round(paths.Betweenness[i], 6), CutOff: cutOff[i],
		}
	}
	order := paths.ToProtect(cutOff)
	tried := suspects(order, election.Ranking(profiles), cmp.Or(c.Try, max(1, rankBulk/bulk(g))))
	err = holdTrials(ctx, env, "Trying each node as the attacker", len(tried), bulk(g), func(ctx context.Context, i int) error {
		return c.capture(ctx, g, tried[i], &exposures[tried[i]])
	})
	if err != nil {
		return nil, err
	}
	r := &RankResult{Rules: c.Rules, Attack: c.Attack, Nodes: make([]Exposure, len(order)), Tried: len(tried), Sampled: paths.Sampled, Graph: g}
	for place, i := range order {
		r.Nodes[place] = exposures[i]
	}
	return r, nil
}

// suspects takes up to count nodes from the top of two orders in turn: those
// that could do most harm, and those that are nearest to winning as it is.
func suspects(byHarm, byRank []election.NodeID, count int) []election.NodeID {
	var chosen []election.NodeID
	taken := make([]bool, len(byHarm))
	for place := range byHarm {
		for _, i := range []election.NodeID{byHarm[place], byRank[place]} {
			if !taken[i] && len(chosen) < count {
				chosen, taken[i] = append(chosen, i), true
			}
		}
	}
	return chosen
}

// capture holds an election with one attacker, and notes in e what came of it.
func (c *Rank) capture(ctx context.Context, g *topology.Graph, attacker election.NodeID, e *Exposure) error {
	config := c.config(c.Weights)
	config.Attacks = []sim.Attack{{Node: attacker, Kind: c.Attack}}
	s, err := sim.New(g, config)
	if err != nil {
		return err
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	err = s.Run(running, func(now sim.Sample) {
		if gloats(s, now, attacker) {
			stop()
		}
	})
	if err != nil && ctx.Err() != nil {
		return err
	}
	choice := componentOf(s.Outcome(), attacker)
	verdict := harm(choice)
	e.Steals, e.Verdict = new(choice.Leader == attacker || verdict == election.Stolen), &verdict
	return nil
}

// gloats reports whether every honest node backs the attacker, after more
// messages than it takes to hear every honest claim. An attacker that stalls
// would go on until the run's time is up, and nothing more would be learnt.
func gloats(s *sim.Sim, now sim.Sample, attacker election.NodeID) bool {
	const messagesPerBulk = 25
	g := s.Network()
	return now.Consensus == 1 && s.Messages() > int64(messagesPerBulk*bulk(g)) &&
		g.Degree(attacker) > 0 && s.Backs(g.Neighbours(attacker)[0]) == attacker
}
