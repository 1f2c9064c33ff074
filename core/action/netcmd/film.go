package netcmd

import (
	"context"
	"fmt"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/films"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

// Film implements [action.Filmed].
func (r *ElectResult) Film(ctx context.Context, step action.Setting) (film.Film, error) {
	network, err := networkOf(ctx, r.Graph, step)
	if err != nil {
		return film.Film{}, err
	}
	title := RulesTitle(r.Rules)
	if r.Config.Loss > 0 {
		title += fmt.Sprintf(", with %.4g%% of transmissions lost", 100*r.Config.Loss)
	}
	return r.filmed(network, title).Film(ctx)
}

func (r *ElectResult) filmed(network *films.Network, title string) films.Election {
	e := films.Election{
		Network: network, Config: r.Config, Recording: r.Recording, Title: title, Centre: election.Nobody,
	}
	if r.Placement != nil {
		e.Centre, _ = r.Graph.Index(r.Placement.BestPlaced)
		for _, id := range r.Components[0].Tied {
			node, _ := r.Graph.Index(id)
			e.Tied = append(e.Tied, node)
		}
	}
	return e
}

// Film implements [action.Filmed].
func (r *CompareResult) Film(ctx context.Context, _ action.Setting) (film.Film, error) {
	var sides []films.Election
	for i, e := range r.Elections {
		network, err := newNetwork(ctx, e.Graph)
		if err != nil {
			return film.Film{}, err
		}
		if i > 0 {
			network.Follow(sides[0].Network)
		}
		sides = append(sides, e.filmed(network, r.SideTitle(i)))
	}
	return films.SideBySide(ctx, sides...)
}

// Film implements [action.Filmed].
func (r *InfoResult) Film(ctx context.Context, step action.Setting) (film.Film, error) {
	network, err := networkOf(ctx, r.Graph, step)
	switch {
	case err != nil:
		return film.Film{}, err
	case r.profiles == nil:
		return network.Parts(), nil
	}
	return network.Roles(r.profiles), nil
}

// Film implements [action.Filmed].
func (r *RankResult) Film(ctx context.Context, step action.Setting) (film.Film, error) {
	network, err := networkOf(ctx, r.Graph, step)
	if err != nil {
		return film.Film{}, err
	}
	return network.Ranking(r.Ranking, r.Config), nil
}

// Film implements [action.Filmed].
func (r *HardenResult) Film(ctx context.Context, step action.Setting) (film.Film, error) {
	network, err := networkOf(ctx, r.Graph, step)
	if err != nil {
		return film.Film{}, err
	}
	return network.Plan(r.Plan)
}

// Film implements [action.Filmed].
func (r *SweepResult) Film(ctx context.Context, _ action.Setting) (film.Film, error) {
	return films.Growth(ctx, r.Rows, func(nodes int) generate.Spec { return r.family.spec(nodes, r.config.Seed) })
}

func newNetwork(ctx context.Context, g *topology.Graph) (*films.Network, error) {
	picture, err := maskedScene(ctx, g)
	if err != nil {
		return nil, err
	}
	return films.NewNetwork(g, picture), nil
}

// networkOf makes g ready for a film. If it is a changed form of another network, it is drawn as that one is.
func networkOf(ctx context.Context, g *topology.Graph, step action.Setting) (*films.Network, error) {
	network, err := newNetwork(ctx, g)
	if err != nil {
		return nil, err
	}
	if former := formerGraph(ctx, step); former != nil {
		earlier, err := newNetwork(ctx, former)
		if err != nil {
			return nil, err
		}
		network.Follow(earlier)
	}
	return network, nil
}

// formerGraph returns the network of the task that a step attempts, or else that which its file
// held before the step. It is nil if there was none, or it could not be read.
func formerGraph(ctx context.Context, step action.Setting) (g *topology.Graph) {
	type networked interface{ Network() *Source }
	if step.Task != nil {
		if task, ok := step.Task.Action.(networked); ok {
			g, _ = task.Network().Load(ctx, step.Task.Env)
		}
		return g
	}
	for _, edit := range step.Edits {
		if a, ok := step.Action.(networked); ok && edit.Path == a.Network().File && edit.Before != "" {
			g, _ = a.Network().options().Read(edit.Path, strings.NewReader(edit.Before))
		}
	}
	return g
}
