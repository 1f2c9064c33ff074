package generate_test

import (
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

func made(t rapid.TB, spec generate.Spec) *topology.Graph {
	t.Helper()
	g, err := spec.Graph()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func meanDegree(g *topology.Graph) float64 { return 2 * float64(g.Links()) / float64(g.Len()) }

func TestEveryKindIsExactSimpleAndRepeatable(t *testing.T) {
	for _, kind := range generate.Kinds() {
		t.Run(string(kind), rapid.MakeCheck(func(t *rapid.T) {
			spec := generate.Spec{Kind: kind, Nodes: rapid.IntRange(5, 80).Draw(t, "nodes"), Seed: rapid.Uint64().Draw(t, "seed")}
			spec.Degree = rapid.Float64Range(2, float64(spec.Nodes-1)).Draw(t, "degree")
			g := made(t, spec)
			if g.Len() != spec.Nodes || !reflect.ValueOf(g.Cleanup()).IsZero() || !reflect.DeepEqual(g, made(t, spec)) {
				t.Fatalf("%d nodes after a cleanup of %+v, or not the same twice", g.Len(), g.Cleanup())
			}
			if kind == generate.Radio {
				return
			}
			if n := len(g.Components()); n != 1 {
				t.Fatalf("%d components", n)
			}
			if kind.DefaultDegree() > 0 && math.Abs(meanDegree(g)-spec.Degree) > 1 {
				t.Fatalf("the mean degree is %v", meanDegree(g))
			}
		}))
	}
}

func TestKindsWithAKnownNumberOfLinks(t *testing.T) {
	for spec, want := range map[generate.Spec]int{
		{Kind: generate.Grid, Nodes: 100}:                  180,
		{Kind: generate.Grid, Nodes: 7}:                    8,
		{Kind: generate.Grid, Nodes: 1}:                    0,
		{Kind: generate.Ring, Nodes: 3}:                    3,
		{Kind: generate.Tree, Nodes: 50}:                   49,
		{Kind: generate.Rooms, Nodes: 11}:                  22,
		{Kind: generate.SmallWorld, Nodes: 3}:              3,
		{Kind: generate.SmallWorld, Nodes: 100, Degree: 5}: 250,
		{Kind: generate.ScaleFree, Nodes: 100, Degree: 6}:  300,
		{Kind: generate.Radio, Nodes: 20, Degree: 19}:      190,
	} {
		if got := made(t, spec).Links(); got != want {
			t.Errorf("%+v has %d links, want %d", spec, got, want)
		}
	}
}

func TestRoomsAreCliquesInATreeOfRelays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		kind := rapid.SampledFrom([]generate.Kind{generate.Rooms, generate.Chain}).Draw(t, "kind")
		g := made(t, generate.Spec{Kind: kind, Nodes: rapid.IntRange(5, 200).Draw(t, "nodes"), Seed: rapid.Uint64().Draw(t, "seed")})
		network, relays, places := g.Edit(), 0, map[topology.Point]bool{}
		for i := range int32(g.Len()) {
			node := g.Node(i)
			places[node.Pos] = true
			if strings.HasPrefix(node.ID, "r") {
				relays++
				if err := network.RemoveNode(node.ID); err != nil || g.Degree(i) != 2 {
					t.Fatalf("%s has %d links (%v)", node.ID, g.Degree(i), err)
				}
			}
		}
		rooms := 0
		for room := range network.Freeze().Parts() {
			rooms++
			if n := room.Len(); n < 5 || n > 10 || room.Links() != n*(n-1)/2 {
				t.Fatalf("a room has %d nodes and %d links", n, room.Links())
			}
		}
		if rooms != relays+1 || len(places) != g.Len() {
			t.Fatalf("%d rooms, %d relays and %d places", rooms, relays, len(places))
		}
	})
}

// A range of sqrt(degree/πn), which ignores the borders, falls 12% short at 100 nodes.
func TestRadioMeetsItsDegreeOnAverage(t *testing.T) {
	const runs = 60
	for _, degree := range []float64{3, 10, 60, 98} {
		var mean float64
		for seed := range uint64(runs) {
			mean += meanDegree(made(t, generate.Spec{Kind: generate.Radio, Nodes: 100, Degree: degree, Seed: seed})) / runs
		}
		if math.Abs(mean/degree-1) > 0.03 {
			t.Errorf("asked for %v, got %v", degree, mean)
		}
	}
}

func TestModelsHaveTheirSignatures(t *testing.T) {
	// With a tenth of the second links rewired, 0.9 of a ring's clustering of 0.5 is left.
	world := made(t, generate.Spec{Kind: generate.SmallWorld, Nodes: 2000})
	if c, hops := metrics.CountTriangles(world).AverageClustering(), metrics.MeanHops(world, 0); math.Abs(c-0.45) > 0.03 || hops > 25 {
		t.Errorf("the small world has a clustering of %v and %v mean hops, where the ring has 250", c, hops)
	}
	// With m links to a newcomer, the share of degree k or more is m(m+1)/k(k+1).
	free, hubs := made(t, generate.Spec{Kind: generate.ScaleFree, Nodes: 11_000}), 0
	for i := range int32(free.Len()) {
		if free.Degree(i) >= 10 {
			hubs++
		}
	}
	if hubs < 540 || hubs > 660 {
		t.Errorf("%d nodes have 10 links or more, want about 600", hubs)
	}
}

func TestImpossibleSpecsAreRefused(t *testing.T) {
	for want, spec := range map[string]generate.Spec{
		"choose from rooms, chain": {Kind: "star", Nodes: 9},
		"rooms starts at 5":        {Kind: generate.Rooms, Nodes: 4},
		"-1 is too few":            {Kind: generate.Tree, Nodes: -1},
		"from 2 to 8":              {Kind: generate.Radio, Nodes: 9, Degree: 9},
		"degree is NaN":            {Kind: generate.ScaleFree, Nodes: 9, Degree: math.NaN()},
		"1,000,000 nodes":          {Kind: generate.Ring, Nodes: math.MaxInt},
		"20,000,000 links":         {Kind: generate.SmallWorld, Nodes: 1_000_000, Degree: 41},
	} {
		if _, err := spec.Graph(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRoom(t *testing.T) {
	g, err := generate.Room(6, topology.Point{X: 500, Y: 300})
	if err != nil || g.Links() != 15 || g.Node(0).Pos != (topology.Point{X: 500, Y: 220}) {
		t.Errorf("got %+v, %v", g, err)
	}
	_, tooLarge := generate.Room(1001, topology.Point{})
	_, nowhere := generate.Room(5, topology.Point{X: 1e17})
	if tooLarge == nil || nowhere == nil {
		t.Errorf("only refused: %v", errors.Join(tooLarge, nowhere))
	}
}

func BenchmarkGraph(b *testing.B) {
	for _, kind := range generate.Kinds() {
		b.Run(string(kind), func(b *testing.B) {
			for b.Loop() {
				made(b, generate.Spec{Kind: kind, Nodes: 100_000})
			}
		})
	}
}
