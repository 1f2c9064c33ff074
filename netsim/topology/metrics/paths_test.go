package metrics_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"os/exec"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

func paths(t testing.TB, g *topology.Graph, budget metrics.Budget) *metrics.Paths {
	t.Helper()
	p, err := metrics.MeasurePaths(t.Context(), g, budget)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// It finds what a node strands by removing it.
const networkXPaths = `
import json, sys, networkx as nx
out = []
for rows in json.load(sys.stdin):
    g = nx.Graph(dict(enumerate(rows)))
    between, nodes = nx.betweenness_centrality(g, normalized=False), []
    for v in range(len(rows)):
        hops = nx.shortest_path_length(g, v)
        rest = g.subgraph(set(hops) - {v})
        nodes.append({"Betweenness": between[v], "MeanHops": sum(hops.values()) / max(1, len(rest)),
                      "CutOff": len(rest) - max(map(len, nx.connected_components(rest)), default=0)})
    out.append(nodes)
json.dump(out, sys.stdout)
`

type pathFigures struct {
	Betweenness, MeanHops float64
	CutOff                int
}

func askNetworkX(t *testing.T, graphs []*topology.Graph) (answers [][]pathFigures) {
	rows := make([][][]int32, len(graphs))
	for k, g := range graphs {
		for i := range int32(g.Len()) {
			rows[k] = append(rows[k], g.Neighbours(i))
		}
	}
	in, err := json.Marshal(rows)
	if err != nil {
		t.Fatal(err)
	}
	python := exec.CommandContext(t.Context(), testenv.Python(t, "networkx"), "-c", networkXPaths)
	python.Stdin, python.Stderr = bytes.NewReader(in), t.Output()
	out, err := python.Output()
	if err := errors.Join(err, json.Unmarshal(out, &answers)); err != nil {
		t.Fatal(err)
	}
	return answers
}

func TestPathsAndCutsMatchNetworkX(t *testing.T) {
	graphs := []*topology.Graph{shapes.Star(9), shapes.Clique(1), shapes.Clique(2)}
	for _, kind := range generate.Kinds() {
		for _, nodes := range []int{12, 35, 70} {
			graphs = append(graphs, shapes.Generated(generate.Spec{Kind: kind, Nodes: nodes, Degree: 3, Seed: 1}))
		}
	}
	answers := askNetworkX(t, graphs)
	for k, g := range graphs {
		p, cutOff := paths(t, g, metrics.Quick), metrics.CutOff(g)
		for i := range int32(g.Len()) {
			got, want := pathFigures{p.Betweenness[i], p.MeanHops[i], cutOff[i]}, answers[k][i]
			if math.Abs(got.Betweenness-want.Betweenness) > 1e-9 || got.MeanHops != want.MeanHops || got.CutOff != want.CutOff ||
				metrics.MeanHops(g, i) != want.MeanHops || p.Sampled {
				t.Errorf("graph %d, node %d: got %+v, want %+v", k, i, got, want)
			}
		}
	}
}

func TestCutLinksAndStrandedNodesAgreeWithTakingEachOut(t *testing.T) {
	// outside counts the nodes of a former component that are not in its largest piece.
	outside := func(t *rapid.T, whole, rest *topology.Graph, former []int32, stranded []int32) int {
		largest, left := 0, 0
		for _, piece := range rest.Components() {
			var lost int
			for _, i := range piece {
				if was, _ := whole.Index(rest.Node(i).ID); slices.Contains(stranded, was) {
					lost++
				}
			}
			if lost != 0 && lost != len(piece) {
				t.Fatalf("%v is not made of whole pieces", stranded)
			}
			if was, _ := whole.Index(rest.Node(piece[0]).ID); slices.Contains(former, was) {
				largest, left = max(largest, len(piece)), left+len(piece)
			}
		}
		return left - largest
	}
	rapid.Check(t, func(t *rapid.T) {
		g := shapes.Random(t)
		links := metrics.CutLinks(g)
		for _, component := range g.Components() {
			for _, a := range component {
				n, stranded := g.Edit(), metrics.Stranded(g, a)
				err := n.RemoveNode(g.Node(a).ID)
				if err != nil || outside(t, g, n.Freeze(), component, stranded) != len(stranded) {
					t.Fatalf("node %d strands %v; %v", a, stranded, err)
				}
				for _, b := range g.Neighbours(a) {
					var found metrics.CutLink
					n, stranded = g.Edit(), nil
					for _, l := range links {
						if l.Near == a && l.Far == b || l.Near == b && l.Far == a {
							found, stranded = l, l.Stranded(g)
						}
					}
					err := n.RemoveLink(g.Node(a).ID, g.Node(b).ID)
					want := outside(t, g, n.Freeze(), component, stranded)
					if err != nil || found.CutOff != want || len(stranded) != want {
						t.Fatalf("link %d, %d: got %+v and %v, want %d; %v", a, b, found, stranded, want, err)
					}
				}
			}
		}
	})
}

func TestTheSmallestSampleKeepsTheScaleOfBetweenness(t *testing.T) {
	for _, kind := range generate.Kinds() {
		g := shapes.Generated(generate.Spec{Kind: kind, Nodes: 600, Seed: 1})
		exact, sampled, members := paths(t, g, metrics.Thorough), paths(t, g, 0), g.Components()[0]
		if exact.Sampled || !sampled.Sampled {
			t.Errorf("%s: sampled is %v for the large budget, and %v for the small", kind, exact.Sampled, sampled.Sampled)
		}
		var ratio float64
		for _, i := range members {
			ratio += sampled.Betweenness[i] / floats.Sum(exact.Betweenness)
		}
		if math.Abs(ratio-1) > 0.15 {
			t.Errorf("%s: the estimates of betweenness add up to %v times the truth", kind, ratio)
		}
	}
}

func TestALongPathIsProtectedFromTheMiddle(t *testing.T) {
	g := shapes.Grid(1, 100_001)
	cutOff := metrics.CutOff(g)
	if first := paths(t, g, 0).ToProtect(cutOff)[0]; first != 50_000 || cutOff[first] != 50_000 || cutOff[0] != 0 {
		t.Errorf("node %d is first, and strands %d", first, cutOff[first])
	}
}

// Each diamond doubles the number of shortest paths, so 1,100 are past a float64.
func TestCountsOfPathsDoNotOverflow(t *testing.T) {
	const diamonds = 1100
	g := shapes.Of(3*diamonds+1, func(link func(a, b int)) {
		for i := 0; i < 3*diamonds; i += 3 {
			for side := i + 1; side <= i+2; side++ {
				link(i, side)
				link(side, i+3)
			}
		}
	})
	p, half := paths(t, g, metrics.Budget(100*(g.Len()+2*g.Links()))), 3.0*diamonds/2
	if got := p.Betweenness[3*diamonds/2]; slices.ContainsFunc(p.Betweenness, math.IsNaN) || math.Abs(got/(half*half)-1) > 0.01 {
		t.Errorf("the middle has a betweenness of %v, want %v", got, half*half)
	}
}

func TestMeasurePathsStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := metrics.MeasurePaths(ctx, shapes.Star(9), metrics.Quick); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkToProtect(b *testing.B) {
	for name, g := range map[string]*topology.Graph{
		"field": shapes.Field(100_000), "grid": shapes.Grid(316, 316), "star": shapes.Star(100_000),
		"rooms":      shapes.Generated(generate.Spec{Kind: generate.Rooms, Nodes: 100_000}),
		"scale-free": shapes.Generated(generate.Spec{Kind: generate.ScaleFree, Nodes: 100_000}),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				paths(b, g, metrics.Quick).ToProtect(metrics.CutOff(g))
			}
		})
	}
}
