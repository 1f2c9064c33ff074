package topology_test

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/netsim/topology"
)

func TestDistanceOnTheGlobe(t *testing.T) {
	const quarter = math.Pi / 2 * topology.EarthRadius
	for _, c := range []struct {
		p, q topology.Point
		want float64
	}{
		{topology.Point{X: 12}, topology.Point{X: 77, Y: -90}, quarter},
		{topology.Point{X: 179.5}, topology.Point{X: -179.5}, quarter / 90},
		{topology.Point{X: 0, Y: -45}, topology.Point{X: 90, Y: -45}, quarter * 2 / 3},
	} {
		if got := topology.Globe.Distance(c.p, c.q); math.Abs(got-c.want) > 1e-3 {
			t.Errorf("%v to %v: got %v, want %v", c.p, c.q, got, c.want)
		}
	}
}

func TestLengths(t *testing.T) {
	for text, want := range map[string][2]string{
		"300m": {"300m", "300 m"}, "5 KM": {"5km", "5 km"}, "4.729km": {"4729m", "4.73 km"},
		"2.5": {"2.5", "2.5"}, "16882km": {"16882km", "16,882 km"}, "0m": {"0", "0"},
	} {
		l, err := topology.ParseLength(text)
		if got := [2]string{l.String(), l.Rounded()}; err != nil || got != want {
			t.Errorf("%s: got %q, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "m", "5k", "5mm", "5 miles", "-1", "NaN", "1e308km", "1,000m"} {
		if l, err := topology.ParseLength(text); err == nil {
			t.Errorf("%q was read as %v", text, l)
		}
	}
}

func TestRadiusInMetresAgreesWithComparingEveryPair(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) topology.Point {
		return topology.Point{X: rapid.Float64Range(-180, 180).Draw(t, "x"), Y: rapid.Float64Range(-90, 90).Draw(t, "y")}
	})
	rapid.Check(t, func(t *rapid.T) {
		points := rapid.SliceOfN(point, 0, 30).Draw(t, "points")
		radius := 1e5 * float64(rapid.IntRange(1, 210).Draw(t, "r"))
		pairs, err := topology.WithinRadius(points, topology.Globe.Length(radius))
		if err != nil {
			t.Fatal(err)
		}
		found := map[[2]int]bool{}
		for a, b := range pairs {
			found[[2]int{int(a), int(b)}] = true
		}
		for b := range points {
			for a := range b {
				if want := topology.Globe.Distance(points[a], points[b]) <= radius; found[[2]int{a, b}] != want {
					t.Fatalf("%v and %v: want paired %v", points[a], points[b], want)
				}
			}
		}
	})
}

func TestCoordinatesFollowAnEditedNode(t *testing.T) {
	var b topology.Builder
	_, _ = b.AddNode(topology.NewNode("a").AtCoordinates(13, 52))
	n := b.Graph().Edit()
	if err := n.UpdateNode(n.Freeze().Node(0).At(topology.Point{X: 14, Y: -51})); err != nil {
		t.Fatal(err)
	}
	g := n.Freeze()
	if as := g.Node(0).Attrs; g.Surface() != topology.Globe || as[0].Value != "14" || as[1].Value != "51" {
		t.Errorf("surface %v, attributes %v", g.Surface(), as)
	}
	flat := g.WithPositions([]topology.Point{{}})
	if _, err := flat.WithRadius(topology.Globe.Length(300)); !errors.Is(err, topology.ErrNoMetres) {
		t.Errorf("metres on a plane: %v", err)
	}
}

func FuzzParseLength(f *testing.F) {
	for _, text := range []string{"300m", "1.5 KM", "2e-9", "0km"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		length, err := topology.ParseLength(text)
		if err != nil {
			return
		}
		again, err := topology.ParseLength(length.String())
		if err != nil || again.Metres != length.Metres || math.Abs(again.Value-length.Value) > 1e-15*length.Value {
			t.Fatalf("%q is %v, which came back as %v: %v", text, length, again, err)
		}
	})
}
