package netcmd

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// Compare is net compare: one election, on the simulator, under each set of rules or in each of two designs.
type Compare struct {
	Source
	Other string          `arg:"" optional:"" path:"in" help:"A second design, read with the same flags. Without it, the three sets of rules are compared."`
	Rules *election.Rules `placeholder:"RULES" help:"The rules for two designs: hardened, which is the default, paper or unchecked."`
	Names []string        `name:"name" sep:"none" placeholder:"NAME" help:"What to call a design, once for each. By default, the name of its file."`
	Conditions
	Disturbances
}

// CompareResult is how the same election ended under each set of rules, or in each design.
type CompareResult struct {
	Sides     []Side         `json:"sides"`
	Elections []*ElectResult `json:"elections"` // unchecked, paper and hardened; or the two designs

	Designs bool `json:"-"` // and not sets of rules
}

// Side sums up one of the elections. Its leader is that of the largest component.
type Side struct {
	Name        string   `json:"name"` // of the rules or the design
	Nodes       int      `json:"nodes"`
	Links       int      `json:"links"`
	Leader      *string  `json:"leader"`
	MeanHops    *float64 `json:"mean_hops"` // the leader's
	Exposure    int64    `json:"exposure"`  // see [HardenResult]
	CutVertices int      `json:"cut_vertices"`
	AgreedAt    int64    `json:"agreed_at"` // the tick of the last change of mind
	Messages    int64    `json:"messages"`

	election *ElectResult
}

// Title implements [action.Action].
func (c *Compare) Title() string {
	if c.Other != "" {
		names := c.designNames()
		return "Two designs: " + names[0] + " and " + names[1]
	}
	return "Three sets of rules in " + c.name()
}

// designs returns how to read the two files. If only one is a table, the columns are that one's.
func (c *Compare) designs() [2]Source {
	first, second := c.Source, c.Source
	second.File = c.Other
	switch {
	case format.IsTable(first.File) && !format.IsTable(second.File):
		second.Columns = format.Columns{}
	case format.IsTable(second.File) && !format.IsTable(first.File):
		first.Columns = format.Columns{}
	}
	return [2]Source{first, second}
}

// Run implements [action.Of].
func (c *Compare) Run(ctx context.Context, env *action.Env) (*CompareResult, error) {
	if len(c.Names) > 0 && (len(c.Names) != 2 || c.Other == "") {
		return nil, errors.New("names are for two designs: give two files, and a name for each")
	}
	if c.Other != "" {
		return c.compareDesigns(ctx, env)
	}
	if c.Rules != nil {
		return nil, errors.New("one network is held under all three sets of rules: name a second design, or no rules")
	}
	g, err := c.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	r := new(CompareResult)
	for _, rules := range []election.Rules{election.Unchecked, election.Paper, election.Hardened} {
		e, err := c.under(rules).elect(ctx, env, g)
		if err != nil {
			return nil, err
		}
		r.add(rules.String(), e)
	}
	return r, nil
}

func (c *Compare) compareDesigns(ctx context.Context, env *action.Env) (*CompareResult, error) {
	rules := election.Hardened
	if c.Rules != nil {
		rules = *c.Rules
	}
	// Both are read first, so that a bad second file costs no election.
	var graphs [2]*topology.Graph
	for i, source := range c.designs() {
		var err error
		if graphs[i], err = source.Load(ctx, env); err != nil {
			return nil, err
		}
	}
	r := &CompareResult{Designs: true}
	for i, name := range c.designNames() {
		e, err := c.under(rules).elect(ctx, env, graphs[i])
		if err != nil {
			return nil, fmt.Errorf("in %s: %w", name, err)
		}
		r.add(name, e)
	}
	return r, nil
}

// designNames are those given, or else the files' own, or their paths if that does not tell them apart.
func (c *Compare) designNames() [2]string {
	if len(c.Names) == 2 {
		return [2]string(c.Names)
	}
	if first, second := filepath.Base(c.File), filepath.Base(c.Other); first != second {
		return [2]string{first, second}
	}
	return [2]string{c.File, c.Other}
}

func (c *Compare) under(rules election.Rules) *Elect {
	return &Elect{
		Source: c.Source, Trials: Trials{rules, c.Conditions}, Disturbances: c.Disturbances, Transport: Simulated,
	}
}

func (r *CompareResult) add(name string, e *ElectResult) {
	side := Side{
		Name: name, Nodes: e.Graph.Len(), Links: e.Graph.Links(),
		AgreedAt: e.ElapsedMS, Messages: e.Messages, election: e,
	}
	side.Exposure, side.CutVertices = metrics.Exposure(e.Config.Remains(e.Graph))
	if e.Placement != nil {
		side.Leader, side.MeanHops = e.Components[0].Leader, e.Placement.LeaderMeanHops
	}
	r.Sides, r.Elections = append(r.Sides, side), append(r.Elections, e)
}
