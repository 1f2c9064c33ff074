package layout_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/netsim/internal/shapes"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/layout"
)

// spacing is the length that a link should have.
const spacing = 80

func distance(g *topology.Graph, a, b int32) float64 {
	p, q := g.Node(a).Pos, g.Node(b).Pos
	return math.Hypot(p.X-q.X, p.Y-q.Y)
}

func positionsOf(g *topology.Graph) (positions []topology.Point) {
	for i := range int32(g.Len()) {
		positions = append(positions, g.Node(i).Pos)
	}
	return positions
}

func closestPair(g *topology.Graph) float64 {
	closest := math.Inf(1)
	for a := range int32(g.Len()) {
		for b := range a {
			closest = min(closest, distance(g, a, b))
		}
	}
	return closest
}

func TestRegularShapesComeOutRegular(t *testing.T) {
	for name, g := range map[string]*topology.Graph{
		"pair": shapes.Grid(1, 2), "triangle": shapes.Ring(3), "path": shapes.Grid(1, 9), "ring": shapes.Ring(40), "grid": shapes.Grid(15, 20),
	} {
		drawn, err := layout.Arrange(t.Context(), g)
		if err != nil {
			t.Fatal(err)
		}
		for a, b := range drawn.AllLinks() {
			if length := distance(drawn, a, b) / spacing; !(length > 0.7 && length < 1.5) {
				t.Fatalf("%s: a link has %.2f times the usual length", name, length)
			}
		}
		if closest := closestPair(drawn); closest < 0.7*spacing {
			t.Errorf("%s: two nodes are %.1f apart", name, closest)
		}
	}
}

func TestTheLeavesOfALargeStarDoNotHeapUp(t *testing.T) {
	drawn, err := layout.Arrange(t.Context(), shapes.Star(400))
	if err != nil {
		t.Fatal(err)
	}
	if closest := closestPair(drawn); closest < spacing/4 {
		t.Errorf("two nodes are %.1f apart", closest)
	}
}

func TestAnyGraphGetsOneDrawingWithRoomForEachNode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := shapes.Random(t)
		first, err1 := layout.Arrange(context.Background(), g)
		second, err2 := layout.Complete(context.Background(), g)
		if err := errors.Join(err1, err2); err != nil || !reflect.DeepEqual(positionsOf(first), positionsOf(second)) {
			t.Fatalf("two runs differ (%v)", err)
		}
		if closest := closestPair(first); !(closest > spacing/20) {
			t.Fatalf("two nodes are %v apart", closest)
		}
	})
}

func TestCompleteFillsGapsAtTheScaleOfTheDrawing(t *testing.T) {
	const step = 0.01 // as in degrees of latitude
	network := shapes.Grid(6, 6).Edit()
	for i := range 36 {
		if i%5 != 2 {
			p := topology.Point{X: 50 + step*float64(i%6), Y: step * float64(i/6)}
			if err := network.UpdateNode(topology.NewNode(strconv.Itoa(i)).At(p)); err != nil {
				t.Fatal(err)
			}
		}
	}
	if err := network.AddNode(topology.NewNode("alone")); err != nil {
		t.Fatal(err)
	}
	g := network.Freeze()
	drawn, err := layout.Complete(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	for i := range int32(g.Len()) {
		if n := drawn.Node(i); n.Placed != g.Node(i).Placed || n.Sketched == n.Placed || n.Placed && n.Pos != g.Node(i).Pos {
			t.Errorf("%+v became %+v", g.Node(i), n)
		}
		if !(distance(drawn, 0, i) < 10*step) {
			t.Errorf("node %d strayed to %v", i, drawn.Node(i).Pos)
		}
	}
	if closest := closestPair(drawn); closest < step/2 {
		t.Errorf("two nodes are %v apart", closest)
	}
}

func TestLayoutStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := layout.Arrange(ctx, shapes.Ring(9)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkArrange(b *testing.B) {
	for name, g := range map[string]*topology.Graph{
		"field": shapes.Field(100_000), "star": shapes.Star(100_000), "small": shapes.Field(1000),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := layout.Arrange(b.Context(), g); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
