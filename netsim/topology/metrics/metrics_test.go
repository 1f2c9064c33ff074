package metrics_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

func TestTrianglesMatchTryingEveryPair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := shapes.Random(t)
		triangles, corners := metrics.CountTriangles(g), 0
		for i := range int32(g.Len()) {
			pairs, linked := 0, 0
			for k, a := range g.Neighbours(i) {
				for _, b := range g.Neighbours(i)[:k] {
					if pairs++; g.Linked(a, b) {
						linked++
					}
				}
			}
			if got := triangles.Clustering(i); math.Abs(got-float64(linked)/float64(max(pairs, 1))) > 1e-12 {
				t.Fatalf("node %d has clustering %v, want %d of %d", i, got, linked, pairs)
			}
			corners += linked
		}
		if triangles.Total() != corners/3 {
			t.Fatalf("%d triangles, want %d", triangles.Total(), corners/3)
		}
	})
}

func TestEigenvectorMatchesADenseSolver(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := shapes.Random(t)
		got, err := metrics.Eigenvector(context.Background(), g)
		if err != nil || got.Approximate {
			t.Fatalf("got %+v, %v", got, err)
		}
		for _, nodes := range g.Components() {
			for k, want := range denseEigenvector(g, nodes) {
				if !(math.Abs(got.Of[nodes[k]]-want) < 1e-7) {
					t.Fatalf("node %d has %v, want %v", nodes[k], got.Of[nodes[k]], want)
				}
			}
		}
	})
}

func denseEigenvector(g *topology.Graph, nodes []int32) []float64 {
	if len(nodes) == 1 {
		return []float64{0}
	}
	adjacency := mat.NewSymDense(len(nodes), nil)
	for i, a := range nodes {
		for j, b := range nodes {
			if g.Linked(a, b) {
				adjacency.SetSym(i, j, 1)
			}
		}
	}
	var eigen mat.EigenSym
	var vectors mat.Dense
	eigen.Factorize(adjacency, true)
	eigen.VectorsTo(&vectors)
	leading := mat.Col(nil, len(nodes)-1, &vectors)
	for i, v := range leading {
		leading[i] = math.Abs(v)
	}
	return leading
}

func TestEigenvectorMatchesClosedForms(t *testing.T) {
	path := func(i, n int) float64 { return math.Sqrt(2/float64(n+1)) * math.Sin(math.Pi*float64(i+1)/float64(n+1)) }
	for name, c := range map[string]struct {
		graph *topology.Graph
		want  func(i int) float64
	}{
		"ring":   {shapes.Ring(10_000), func(int) float64 { return 0.01 }},
		"clique": {shapes.Clique(100), func(int) float64 { return 0.1 }},
		"star":   {shapes.Star(20_001), func(i int) float64 { return []float64{math.Sqrt(0.5), 0.005}[min(i, 1)] }},
		"path":   {shapes.Grid(1, 1000), func(i int) float64 { return path(i, 1000) }},
		"grid":   {shapes.Grid(150, 250), func(i int) float64 { return path(i/250, 150) * path(i%250, 250) }},
	} {
		got, err := metrics.Eigenvector(t.Context(), c.graph)
		if err != nil || got.Approximate {
			t.Fatalf("%s: approximate %v, error %v", name, got.Approximate, err)
		}
		for i, v := range got.Of {
			if !(math.Abs(v-c.want(i)) < 1e-7) {
				t.Fatalf("%s: node %d has %v, want %v", name, i, v, c.want(i))
			}
		}
	}
}

func TestEigenvectorStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := metrics.Eigenvector(ctx, shapes.Grid(9, 9)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkMetrics(b *testing.B) {
	for name, g := range map[string]*topology.Graph{
		"field": shapes.Field(100_000), "grid": shapes.Grid(316, 316), "star": shapes.Star(100_000), "clique": shapes.Clique(1000),
	} {
		b.Run("triangles/"+name, func(b *testing.B) {
			for b.Loop() {
				metrics.CountTriangles(g)
			}
		})
		b.Run("eigenvector/"+name, func(b *testing.B) {
			for b.Loop() {
				if _, err := metrics.Eigenvector(b.Context(), g); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
