package netcmd

import (
	"context"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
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
		title += ", with " + view.Percent(r.Config.Loss) + " of transmissions lost"
	}
	return r.filmed(network, title).Film(ctx)
}

func (r *ElectResult) filmed(network *films.Network, title string) films.Election {
	e := films.Election{Network: network, Config: r.Config, Title: title, Centre: election.Nobody}
	if r.Placement != nil {
		e.Centre, _ = r.Graph.Index(r.Placement.BestPlaced)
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

// networkOf makes g ready for a film. If the step has changed its file, it is drawn as it was before.
func networkOf(ctx context.Context, g *topology.Graph, step action.Setting) (*films.Network, error) {
	network, err := newNetwork(ctx, g)
	if err != nil {
		return nil, err
	}
	if before := formerGraph(step); before != nil {
		earlier, err := newNetwork(ctx, before)
		if err != nil {
			return nil, err
		}
		network.Follow(earlier)
	}
	return network, nil
}

// formerGraph returns the network that the action's file held before the step, or nil.
func formerGraph(step action.Setting) *topology.Graph {
	reader, ok := step.Action.(interface{ source() Source })
	if !ok {
		return nil
	}
	s := reader.source()
	for _, edit := range step.Edits {
		if edit.Path == s.File && edit.Before != "" {
			g, _ := s.options().Read(s.File, strings.NewReader(edit.Before)) // it need not have been a network
			return g
		}
	}
	return nil
}
