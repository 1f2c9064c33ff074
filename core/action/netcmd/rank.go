package netcmd

import (
	"context"
	"fmt"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/protect"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Rank is net rank.
type Rank struct {
	Source
	Trials
	Attack *attack.Kind `placeholder:"KIND" help:"Try only this attack: any of net elect. By default each node gets the worst verdict of every kind."`
	Try    int          `placeholder:"N" help:"How many nodes to try as the attacker, an election each. By default all, or on a large network as many as take some seconds."`
	Kill   []string     `sep:"none" placeholder:"NODE" help:"Rank the network without this node. May be repeated."`
	Cut    []Link       `sep:"none" placeholder:"A,B" help:"Rank the network without this link. May be repeated."`
}

// RankResult lists the nodes to protect.
type RankResult struct {
	Rules  election.Rules `json:"rules"`
	Attack *attack.Kind   `json:"attack"` // nil for every kind
	protect.Ranking

	// Graph is the network before the kills and cuts of Config.
	Graph  *topology.Graph `json:"-"`
	Config sim.Config      `json:"-"`
}

// Title implements [action.Action].
func (c *Rank) Title() string { return "The nodes to protect in " + c.name() }

// Run implements [action.Of].
func (c *Rank) Run(ctx context.Context, env *action.Env) (*RankResult, error) {
	if c.Try < 0 {
		return nil, fmt.Errorf("cannot try %d nodes as the attacker: give a number from 1", c.Try)
	}
	g, err := c.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	var losses Disturbances
	for _, node := range c.Kill {
		losses.Kill = append(losses.Kill, Kill{Node: node})
	}
	for _, link := range c.Cut {
		losses.Cut = append(losses.Cut, Cut{Link: link})
	}
	r := &RankResult{Rules: c.Rules, Attack: c.Attack, Graph: g}
	if r.Config, err = losses.addTo(c.Config(c.Weights), g); err != nil {
		return nil, err
	}
	env.Progress("Measuring the paths", 0, 0)
	r.Ranking, err = protect.Rank(ctx, g, r.Config, protect.Search{
		Attack: c.Attack, Nodes: c.Try,
		Progress: func(done, total int64) { env.Progress("Trying each node as the attacker", done, total) },
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}
