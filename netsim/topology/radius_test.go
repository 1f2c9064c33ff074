package topology_test

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/netsim/topology"
)

// The points are in tenths, so that whole numbers give the exact answer.
func TestWithinRadiusAgreesWithComparingEveryPair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tenths := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(-12, 12), 2, 2), 0, 40).Draw(t, "tenths")
		radius := rapid.IntRange(1, 10).Draw(t, "radius")
		var points []topology.Point
		for _, p := range tenths {
			points = append(points, topology.Point{X: float64(p[0]) / 10, Y: float64(p[1]) / 10})
		}
		pairs, err := topology.WithinRadius(points, topology.Length{Value: float64(radius) / 10})
		if err != nil {
			t.Fatal(err)
		}
		found := map[[2]int]int{}
		for a, b := range pairs {
			found[[2]int{int(a), int(b)}]++
		}
		for a, p := range tenths {
			for b, q := range tenths {
				dx, dy, want := p[0]-q[0], p[1]-q[1], 0
				if a < b && dx*dx+dy*dy <= radius*radius {
					want = 1
				}
				if got := found[[2]int{a, b}]; got != want {
					t.Fatalf("%v and %v were paired %d times", p, q, got)
				}
			}
		}
	})
}

func TestWithinRadiusRefusesTooManyLinks(t *testing.T) {
	_, err := topology.WithinRadius(make([]topology.Point, 100_000), topology.Length{Value: 1})
	if !errors.Is(err, topology.ErrTooManyLinks) {
		t.Errorf("got %v", err)
	}
}
