package topology_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dominikbraun/graph"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/topology"
)

func TestBuilderMakesTheGraphSimple(t *testing.T) {
	g := shapes.Of(4, func(link func(a, b int)) {
		for _, l := range [][2]int{{0, 3}, {1, 0}, {3, 0}, {2, 2}, {0, 1}, {0, 3}} {
			link(l[0], l[1])
		}
	})
	if got, want := g.Cleanup(), (topology.Cleanup{SelfLoops: 1, Duplicates: 3}); !reflect.DeepEqual(got, want) {
		t.Errorf("cleanup is %+v, want %+v", got, want)
	}
	if g.Links() != 2 || !slices.Equal(g.Neighbours(0), []int32{1, 3}) || g.Degree(2) != 0 || !g.Linked(3, 0) {
		t.Errorf("%d links, and node 0 has neighbours %v", g.Links(), g.Neighbours(0))
	}
}

func TestALinkKeepsItsFirstAttributes(t *testing.T) {
	var b topology.Builder
	for x := range 3 {
		if _, err := b.AddNode(topology.NewNode(string(rune('a' + x))).At(topology.Point{X: float64(x)})); err != nil {
			t.Fatal(err)
		}
	}
	first := []topology.Attr{{Name: "first"}}
	if err := errors.Join(b.AddLink(0, 2), b.AddLink(2, 0, first...), b.AddLink(0, 2, topology.Attr{Name: "second"})); err != nil {
		t.Fatal(err)
	}
	built := b.Graph()
	denser, err := built.WithRadius(topology.Length{Value: 1})
	if err != nil {
		t.Fatal(err)
	}
	for name, g := range map[string]*topology.Graph{"built": built, "with more links": denser, "edited": denser.Edit().Freeze()} {
		if !slices.Equal(g.LinkAttrs(2, 0), first) || g.LinkAttrs(0, 1) != nil {
			t.Errorf("%s: got %v and %v", name, g.LinkAttrs(2, 0), g.LinkAttrs(0, 1))
		}
	}
}

func TestBadNodesAreRefusedByName(t *testing.T) {
	for want, n := range map[string]topology.Node{
		"no id":                 {},
		`"a": trust is 1.5`:     {ID: "a", Trust: 1.5},
		`"a": resources is NaN`: {ID: "a", Resources: math.NaN()},
		`"a": position`:         {ID: "a", Pos: topology.Point{X: math.Inf(1)}},
	} {
		_, built := new(topology.Builder).AddNode(n)
		for _, err := range []error{built, topology.NewNetwork().AddNode(n)} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

// Ids that end in a count are held apart from the others.
func TestEveryIDIsANodeOfItsOwn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var b topology.Builder
		want := map[string]int32{}
		for _, id := range rapid.SliceOf(rapid.StringMatching(`(|n|r)(|0|00|1|7|10|1000000|9{20})[07/:]?`)).Draw(t, "ids") {
			if _, known := b.Index(id); known != (want[id] > 0) {
				t.Fatalf("%q is known: %v", id, known)
			}
			if i, err := b.Ensure(id); err == nil {
				want[id] = i + 1
			}
		}
		g := b.Graph()
		for id, number := range want {
			if i, ok := g.Index(id); !ok || i != number-1 || g.Node(i).ID != id {
				t.Fatalf("%q is node %d, want %d", id, i, number-1)
			}
		}
	})
}

func TestNodeLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a million nodes")
	}
	var b topology.Builder
	for i := range topology.MaxNodes + 1 {
		if _, err := b.Ensure(strconv.Itoa(i)); errors.Is(err, topology.ErrTooManyNodes) != (i == topology.MaxNodes) {
			t.Fatalf("node %d: %v", i, err)
		}
	}
}

func TestComponentsComeLargestFirstThenByLeastID(t *testing.T) {
	g := shapes.Of(11, func(link func(a, b int)) {
		for _, l := range [][2]int{{0, 1}, {8, 2}, {2, 3}, {4, 7}, {7, 5}, {5, 6}} {
			link(l[0], l[1])
		}
	})
	want := [][]int32{{4, 5, 6, 7}, {2, 3, 8}, {0, 1}, {9}, {10}}
	if got := g.Components(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestComponentsAreThePartsThatASearchFinds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := shapes.Random(t)
		var want [][]int32
		for part := range g.Parts() {
			want = append(want, slices.Sorted(slices.Values(part.Nodes)))
		}
		got := slices.SortedFunc(slices.Values(g.Components()), slices.Compare)
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

// The reference is the graph library over its own store.
func TestEditsMatchTheLibrarysOwnStore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		network, reference := topology.NewNetwork(), graph.New(graph.StringHash)
		id := func(t *rapid.T) string { return rapid.SampledFrom(strings.Fields("a b c d e")).Draw(t, "id") }
		agree := func(got, want error) {
			if (got == nil) != (want == nil) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"add node": func(t *rapid.T) { a := id(t); agree(network.AddNode(topology.NewNode(a)), reference.AddVertex(a)) },
			"add link": func(t *rapid.T) {
				if a, b := id(t), id(t); a != b {
					agree(network.AddLink(a, b, topology.Attr{Value: min(a, b) + max(a, b)}), reference.AddEdge(a, b))
				}
			},
			"remove link": func(t *rapid.T) { a, b := id(t), id(t); agree(network.RemoveLink(a, b), reference.RemoveEdge(a, b)) },
			"remove node": func(t *rapid.T) {
				a := id(t)
				links, _ := reference.AdjacencyMap()
				for b := range links[a] {
					agree(nil, reference.RemoveEdge(a, b))
				}
				agree(network.RemoveNode(a), reference.RemoveVertex(a))
			},
			"freeze and thaw": func(*rapid.T) { network = network.Freeze().Edit() },
			"":                func(t *rapid.T) { requireSame(t, network.Freeze(), reference) },
		})
	})
}

func requireSame(t *rapid.T, g *topology.Graph, reference graph.Graph[string, string]) {
	want, err := reference.AdjacencyMap()
	if err != nil || g.Len() != len(want) {
		t.Fatalf("%d nodes, want %d (%v)", g.Len(), len(want), err)
	}
	for a, neighbours := range want {
		i, ok := g.Index(a)
		if !ok || g.Degree(i) != len(neighbours) || !slices.IsSorted(g.Neighbours(i)) {
			t.Fatalf("%s has neighbours %v, want %v", a, g.Neighbours(i), neighbours)
		}
		for b := range neighbours {
			if j, _ := g.Index(b); !g.Linked(i, j) || g.LinkAttrs(i, j)[0].Value != min(a, b)+max(a, b) {
				t.Fatalf("the link from %s to %s is lost, or has %v", a, b, g.LinkAttrs(i, j))
			}
		}
	}
}

func TestEditingLeavesTheFrozenGraphAlone(t *testing.T) {
	g := shapes.Ring(4)
	network := g.Edit()
	p := topology.Point{X: 1, Y: 2}
	moved := g.Node(3).At(p)
	if err := errors.Join(network.RemoveLink("0", "1"), network.AddLink("0", "2"), network.UpdateNode(moved)); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(g, shapes.Ring(4)) {
		t.Errorf("the original became %+v", g)
	}
	edited := network.Freeze()
	if n := edited.Node(3); !n.Placed || n.Pos != p {
		t.Errorf("the moved node is %+v", n)
	}
	if !edited.Linked(2, 0) {
		t.Error("the new link is missing")
	}
	if network.AddLink("1", "1") == nil || network.UpdateNode(topology.NewNode("9")) == nil ||
		network.UpdateNode(topology.Node{ID: "1", Trust: 2}) == nil {
		t.Error("a bad edit was accepted")
	}
}

func BenchmarkBuild(b *testing.B) {
	field := shapes.Field(100_000)
	for b.Loop() {
		shapes.Of(field.Len(), func(link func(a, b int)) {
			for i, j := range field.AllLinks() {
				link(int(i), int(j))
			}
		})
	}
}

func BenchmarkFreeze(b *testing.B) {
	network := shapes.Field(100_000).Edit()
	for b.Loop() {
		network.Freeze()
	}
}
