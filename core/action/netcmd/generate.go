package netcmd

import (
	"context"
	"fmt"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

// Family is the part of a command that says what sort of network to make.
type Family struct {
	Kind   generate.Kind `arg:"" help:"rooms, chain, radio, grid, ring, tree, small-world or scale-free."`
	Degree float64       `placeholder:"D" help:"The mean number of links to a node: 10 by default for radio, and 4 for small-world and scale-free."`
}

func (f Family) spec(nodes int, seed uint64) generate.Spec {
	return generate.Spec{Kind: f.Kind, Nodes: nodes, Degree: f.Degree, Seed: seed}
}

func (f Family) notes() []string {
	if f.Degree != 0 && f.Kind.DefaultDegree() == 0 {
		return []string{fmt.Sprintf("The shape of %s fixes its degree, so the one given had no effect.", f.Kind)}
	}
	return nil
}

// Generate is net generate.
type Generate struct {
	Family
	Nodes int    `required:"" placeholder:"N" help:"How many nodes to make."`
	Seed  uint64 `default:"1" help:"Chooses the network."`
	Out   string `required:"" placeholder:"FILE" path:"out" help:"The file to write. Its extension chooses the format."`
	Force bool   `help:"Replace the file if it exists."`
}

// GenerateResult describes a new network.
type GenerateResult struct {
	ConvertResult
	Components int `json:"components"`

	Graph *topology.Graph `json:"-"`
}

// Title implements [action.Action].
func (c *Generate) Title() string { return fmt.Sprintf("A generated %s network", c.Kind) }

// Run implements [action.Of].
func (c *Generate) Run(ctx context.Context, env *action.Env) (*GenerateResult, error) {
	env.Progress("Making the network", 0, 0)
	g, err := c.spec(c.Nodes, c.Seed).Graph()
	if err != nil {
		return nil, err
	}
	r := &GenerateResult{Graph: g}
	r.about = view.View{
		Basis: []string{"Generated as " + string(c.Kind), fmt.Sprintf("seed %d", c.Seed)}, Notes: c.notes(),
	}
	if err := r.save(ctx, env, g, c.Out, c.Force); err != nil {
		return nil, err
	}
	if r.Components = len(g.Components()); r.Components > 1 {
		r.about.Notes = append(r.about.Notes, fmt.Sprintf("It has %s.", view.Count(r.Components, "component")))
		r.about.Remedies = []view.Remedy{{
			Goal: "join them", Flag: "give a higher --degree", Control: "choose a higher mean degree",
		}}
	}
	return r, nil
}
