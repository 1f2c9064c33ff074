package netcmd

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/harden"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// Harden is net harden.
type Harden struct {
	Source
	Links     int             `placeholder:"K" help:"Propose at most this many links: those that lower the exposure most. With 0, the default, as many as it takes."`
	By        harden.Goal     `default:"count" enum:"count,length" help:"What to keep small: count, for the fewest links, or length, for the least in all."`
	MaxLength topology.Length `placeholder:"L" help:"Leave out links longer than this: 300m, 5km, or a number in the units of the positions. With 0, the default, any length will do."`
	Out       string          `placeholder:"FILE" path:"out" help:"Write the network with the links. The extension chooses the format; in a .png or .svg they are dashed."`
	Force     bool            `help:"Replace the file if it exists."`
}

// HardenResult is the links to add, and what the network risks before and after.
// Its exposure is the sum, over all nodes, of the nodes that each one's loss strands.
type HardenResult struct {
	By    harden.Goal    `json:"by"`
	Links []ProposedLink `json:"links"` // in the order in which to build them
	// Bound is the fewest links that can leave the network in one part with no cut vertex.
	Bound int `json:"bound"`
	// Length is that of all the links, and nil if no node has a position. Lengths are in
	// metres if LengthUnit is m, and in the units of the positions if it is empty.
	Length            *float64 `json:"length"`
	LengthUnit        string   `json:"length_unit"`
	ExposureBefore    int64    `json:"exposure_before"`
	ExposureAfter     int64    `json:"exposure_after"`
	CutVerticesBefore int      `json:"cut_vertices_before"`
	CutVerticesAfter  int      `json:"cut_vertices_after"`
	ComponentsBefore  int      `json:"components_before"`
	ComponentsAfter   int      `json:"components_after"`
	// Exposed lists the cut vertices that are left, the worst first.
	Exposed []CutVertex `json:"exposed"`
	Out     string      `json:"out,omitempty"`
	LeftOut []string    `json:"left_out,omitempty"` // see [ConvertResult]

	// Graph is the network without the links, and Plan has them by the numbers of its nodes.
	Graph *topology.Graph `json:"-"`
	Plan  *harden.Plan    `json:"-"`

	options harden.Options
	written []string // notes on the file
}

// ProposedLink is one link to add. Nodes are named by id.
type ProposedLink struct {
	Source string   `json:"source"`
	Target string   `json:"target"`
	Length *float64 `json:"length"`
	// Guessed says that an end has no position, and was put at the mean of its neighbours.
	Guessed bool `json:"guessed"`
	// Exposure is the network's with this link and those before it. It is nil where it is [harden.Unmeasured].
	Exposure *int64 `json:"exposure"`
}

// CutVertex is a node whose loss strands others.
type CutVertex struct {
	ID     string `json:"id"`
	CutOff int    `json:"cut_off"`
}

// Title implements [action.Action].
func (c *Harden) Title() string { return "The links to add to " + c.name() }

// Run implements [action.Of].
func (c *Harden) Run(ctx context.Context, env *action.Env) (*HardenResult, error) {
	g, err := c.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	env.Progress("Choosing the links", 0, 0)
	r, err := c.Propose(ctx, g)
	if err != nil {
		return nil, err
	}
	if c.Out != "" {
		if err := c.write(ctx, env, r); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Propose is Run for a network that is at hand. It reads and writes no file.
func (c *Harden) Propose(ctx context.Context, g *topology.Graph) (*HardenResult, error) {
	options := harden.Options{By: cmp.Or(c.By, harden.ByCount), Links: c.Links, MaxLength: c.MaxLength}
	plan, err := harden.Propose(ctx, g, options)
	if errors.Is(err, harden.ErrNoPositions) {
		err = view.Remedy{
			Goal: "get the fewest links", Flag: "leave out --by and --max-length",
			Control: "aim for Fewest links, and clear Longest link",
		}.For(err)
	}
	if err != nil {
		return nil, withCauseOfNoMetres(err, g)
	}
	return newHardenResult(g, plan, options), nil
}

func newHardenResult(g *topology.Graph, plan *harden.Plan, options harden.Options) *HardenResult {
	r := &HardenResult{
		By: options.By, Links: make([]ProposedLink, len(plan.Links)), Bound: plan.Bound,
		LengthUnit:     view.When(g.Surface() == topology.Globe, "m"),
		ExposureBefore: plan.Before.Exposure, ExposureAfter: plan.After.Exposure,
		CutVerticesBefore: plan.Before.CutVertices, CutVerticesAfter: plan.After.CutVertices,
		ComponentsBefore: plan.Before.Parts, ComponentsAfter: plan.After.Parts,
		Exposed: []CutVertex{}, Graph: g, Plan: plan, options: options,
	}
	if g.Placed() > 0 {
		r.Length = new(0.0)
	}
	for i, link := range plan.Links {
		r.Links[i] = ProposedLink{Source: g.Node(link.A).ID, Target: g.Node(link.B).ID, Guessed: link.Guessed}
		if r.Length != nil {
			r.Links[i].Length = new(link.Length)
			*r.Length += link.Length
		}
		if link.Exposure != harden.Unmeasured {
			r.Links[i].Exposure = new(link.Exposure)
		}
	}
	if plan.After.CutVertices > 0 {
		for i, cutOff := range metrics.CutOff(plan.Hardened) {
			if cutOff > 0 {
				r.Exposed = append(r.Exposed, CutVertex{ID: g.Node(int32(i)).ID, CutOff: cutOff})
			}
		}
		slices.SortStableFunc(r.Exposed, func(a, b CutVertex) int { return b.CutOff - a.CutOff })
	}
	return r
}

// write saves the network with the links, or a picture of the plan.
func (c *Harden) write(ctx context.Context, env *action.Env, r *HardenResult) error {
	r.Out = c.Out
	if IsPicture(c.Out) {
		return files.Save(env.Files, c.Out, files.SaveOptions{Overwrite: c.Force}, func(w io.Writer) error {
			scene, err := picture.Scene(ctx, r.Graph)
			if err != nil {
				return err
			}
			markPlan(scene, r.Graph, r.Plan.Links)
			return WriteFigure(c.Out, w, picture.Figure{
				Scene: scene, Title: c.Title(), Subtitle: planLegend(r.Plan),
				Legends: []picture.Legend{picture.LegendOf(scene)},
			})
		})
	}
	convert, saved := Convert{Source: c.Source, Out: c.Out}, new(ConvertResult)
	if err := convert.keepInputs(env, r.Graph); err != nil {
		return err
	}
	err := saved.save(ctx, env, r.Plan.Hardened, c.Out, c.Force)
	r.LeftOut, r.written = saved.LeftOut, saved.about.Notes
	return err
}
