package draw

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/netsim/topology"
)

func onGlobe(coordinates ...[2]float64) *topology.Graph {
	var b topology.Builder
	for i, c := range coordinates {
		_, _ = b.AddNode(topology.NewNode(string(rune('a'+i))).AtCoordinates(c[0], c[1]))
	}
	return b.Graph()
}

// Whichever way it is held, the bar must cover as much ground as it says.
func TestTheScaleBarMeasuresGreatCircles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lon, lat := rapid.Float64Range(-180, 180).Draw(t, "lon"), rapid.Float64Range(-80, 80).Draw(t, "lat")
		g := onGlobe([2]float64{lon, lat})
		p := ProjectionOf(g)
		view := View{Size: Point{X: 800, Y: 600}, Centre: p.ToScene(g.Node(0).Pos)}
		view.Zoom = rapid.Float64Range(1e3, 1e5).Draw(t, "zoom")
		words, width := view.scaleBar(p)
		said, err := topology.ParseLength(words)
		sin, cos := math.Sincos(rapid.Float64Range(0, 7).Draw(t, "angle"))
		end := p.ToPosition(view.Centre.Add(Point{X: cos, Y: sin}.Mul(width / view.Zoom)))
		if got := topology.Globe.Distance(g.Node(0).Pos, end); err != nil || math.Abs(got/said.Value-1) > 0.01 {
			t.Fatalf("a bar of %q covers %v m; %v", words, got, err)
		}
	})
}

func TestANetworkAcrossTheDateLineStaysTogether(t *testing.T) {
	g := onGlobe([2]float64{178, -18}, [2]float64{-172, -14})
	p := ProjectionOf(g)
	fiji, samoa := p.ToScene(g.Node(0).Pos), p.ToScene(g.Node(1).Pos)
	if samoa.X-fiji.X != 10 || samoa.Y >= fiji.Y || p.ToPosition(samoa) != g.Node(1).Pos {
		t.Errorf("Fiji is at %v and Samoa at %v, which is %v", fiji, samoa, p.ToPosition(samoa))
	}
}

func TestFitMostLeavesOutOnlyAFewFarNodes(t *testing.T) {
	for far, want := range map[int]int{0: 0, 3: 3, 60: 0} {
		s := new(Scene)
		for i := range 200 {
			s.Nodes = append(s.Nodes, Node{At: Point{X: float64(i % 20), Y: float64(i / 20)}})
		}
		for i := range far {
			s.Nodes = append(s.Nodes, Node{At: Point{X: 900, Y: float64(i)}})
		}
		view := View{Size: Point{X: 800, Y: 600}}
		if got := view.FitMost(s); got != want {
			t.Errorf("%d of %d far nodes are outside, want %d", got, far, want)
		}
	}
}
