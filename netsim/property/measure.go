package property

import (
	"context"
	"slices"
	"strconv"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// measure is a property that is worked out. It has either numbers or words.
type measure struct {
	name    string
	title   string
	numbers func(*survey) []float64
	words   func(*survey) []string
}

// measures are named as the commands' JSON names them.
func measures() []measure {
	return []measure{
		{name: "degree", title: "Links", numbers: func(s *survey) []float64 {
			return each(s.graph, func(i int32) float64 { return float64(s.graph.Degree(i)) })
		}},
		{name: "trust", title: "Trust", numbers: func(s *survey) []float64 {
			return each(s.graph, func(i int32) float64 { return s.graph.Node(i).Trust })
		}},
		{name: "resources", title: "Resources", numbers: func(s *survey) []float64 {
			return each(s.graph, func(i int32) float64 { return s.graph.Node(i).Resources })
		}},
		{name: "score", title: "Score", numbers: (*survey).scores},
		{name: "mean_hops", title: "Mean hops", numbers: func(s *survey) []float64 {
			return s.paths().MeanHops
		}},
		{name: "betweenness", title: "Betweenness", numbers: func(s *survey) []float64 {
			return s.paths().Betweenness
		}},
		{name: "cut_off", title: "Nodes cut off by its loss", numbers: (*survey).cutOff},
		{name: "clustering", title: "Clustering", numbers: func(s *survey) []float64 {
			return each(s.graph, metrics.CountTriangles(s.graph).Clustering)
		}},
		{name: "eigenvector", title: "Eigenvector centrality", numbers: (*survey).eigenvector},
		{name: "role", title: "Role", words: (*survey).roles},
		{name: "component", title: "Component", words: (*survey).components},
	}
}

// measureNamed returns one with no values if there is none of that name.
func measureNamed(name string) measure {
	all := measures()
	if i := slices.IndexFunc(all, func(m measure) bool { return m.name == name }); i >= 0 {
		return all[i]
	}
	return measure{title: name, words: func(s *survey) []string { return make([]string, s.graph.Len()) }}
}

func (m measure) take(ctx context.Context, g *topology.Graph, w election.Weights) (*Values, error) {
	s, v := &survey{ctx: ctx, graph: g, weights: w}, &Values{Title: m.title}
	if m.numbers != nil {
		v.Numbers = m.numbers(s)
	} else {
		v.Words = m.words(s)
	}
	if s.estimated {
		v.Title += " (estimated)"
	}
	return v, s.err
}

// survey is one taking of a measure.
type survey struct {
	ctx     context.Context
	graph   *topology.Graph
	weights election.Weights

	estimated bool
	err       error
}

func (s *survey) scores() []float64 {
	profiles := election.Profiles(s.graph, s.weights)
	return each(s.graph, func(i int32) float64 { return float64(profiles[i].Score) / 1e6 })
}

func (s *survey) roles() []string {
	profiles := election.Profiles(s.graph, s.weights)
	return each(s.graph, func(i int32) string { return profiles[i].Role.String() })
}

func (s *survey) paths() *metrics.Paths {
	paths, err := metrics.MeasurePaths(s.ctx, s.graph, metrics.Thorough)
	if err != nil {
		s.err = err
		return new(metrics.Paths)
	}
	s.estimated = paths.Sampled
	return paths
}

func (s *survey) cutOff() []float64 {
	stranded := metrics.CutOff(s.graph)
	return each(s.graph, func(i int32) float64 { return float64(stranded[i]) })
}

func (s *survey) eigenvector() []float64 {
	centrality, err := metrics.Eigenvector(s.ctx, s.graph)
	s.estimated, s.err = centrality.Approximate, err
	return centrality.Of
}

// components numbers them from 1, the largest first.
func (s *survey) components() []string {
	words := make([]string, s.graph.Len())
	for k, component := range s.graph.Components() {
		number := strconv.Itoa(k + 1)
		for _, i := range component {
			words[i] = number
		}
	}
	return words
}
