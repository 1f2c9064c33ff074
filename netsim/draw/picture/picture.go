// Package picture draws a network for a file or a report, with no window.
// Make a scene with [Scene], and write it with [WriteSVG] or [WritePNG].
package picture

import (
	"cmp"
	"context"
	"image/png"
	"io"
	"maps"
	"slices"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/layout"
)

// ShapeOf returns the shape that stands for a role.
func ShapeOf(role election.Role) draw.Shape {
	switch role {
	case election.Core:
		return draw.Circle
	case election.Bridge:
		return draw.Diamond
	default:
		return draw.Square
	}
}

// ShortNames returns the name of each node, as [draw.Shorten] cuts them.
func ShortNames(g *topology.Graph, longest int) []string {
	names := make([]string, g.Len())
	for i := range names {
		names[i] = g.Node(int32(i)).Name()
	}
	return draw.Shorten(names, longest)
}

// Sketch returns the labelled nodes of g, in order and where g puts them, and its links.
// Among nodes with real positions, those whose place was made up are marked with dashes.
func Sketch(g *topology.Graph) *draw.Scene {
	scene := &draw.Scene{Nodes: make([]draw.Node, g.Len()), Links: make([]draw.Link, 0, g.Links())}
	somePlaced := g.Placed() > 0
	for i, label := range ShortNames(g, draw.LongestLabel) {
		node := g.Node(int32(i))
		scene.Nodes[i] = draw.Node{At: draw.Point(node.Pos), Label: label}
		if somePlaced && !node.Placed {
			scene.Nodes[i].Marks = draw.Dashes
		}
	}
	for a, b := range g.AllLinks() {
		scene.Links = append(scene.Links, draw.Link{From: a, To: b})
	}
	scene.Spacing = draw.Spacing(scene.Nodes)
	return scene
}

// Scene is a [Sketch] in which every node has a place and the shape of its role.
func Scene(ctx context.Context, g *topology.Graph) (*draw.Scene, error) {
	g, err := layout.Complete(ctx, g)
	if err != nil {
		return nil, err
	}
	scene := Sketch(g)
	for i, p := range election.Profiles(g, election.Weights{}) { // weights have no say in roles
		scene.Nodes[i].Shape = ShapeOf(p.Role)
	}
	return scene, nil
}

// ShowVote rings the leaders and colours each node by the candidate that it backs.
// Only the most backed get a colour, since one shared by two would show an
// agreement that is not there.
func ShowVote(scene *draw.Scene, backs []election.NodeID, leaders ...election.NodeID) {
	backers := map[election.NodeID]int{}
	for _, candidate := range backs {
		backers[candidate]++
	}
	delete(backers, election.Nobody)
	front := slices.SortedFunc(maps.Keys(backers), func(a, b election.NodeID) int {
		return cmp.Or(backers[b]-backers[a], cmp.Compare(a, b))
	})
	front = front[:min(len(front), draw.SeriesLength)]
	for i, candidate := range backs {
		if place := slices.Index(front, candidate); place >= 0 {
			scene.Nodes[i].Colour = draw.Series(place)
		}
	}
	for _, leader := range leaders {
		if leader != election.Nobody && int(leader) < len(scene.Nodes) { // a phantom has no place
			scene.Nodes[leader].Marks |= draw.Ring
		}
	}
}

// WriteSVG writes the whole scene as an svg element with no outside references.
func WriteSVG(w io.Writer, scene *draw.Scene) error {
	return newRenderer().WriteSVG(w, scene, viewOf(scene), styleAt(1))
}

// WritePNG writes the whole scene with two pixels to each of the SVG's units.
func WritePNG(w io.Writer, scene *draw.Scene) error {
	return png.Encode(w, newRenderer().Draw(scene, viewOf(scene), styleAt(2)))
}

func newRenderer() *draw.Renderer {
	r, _ := draw.NewRenderer(goregular.TTF) // embedded, so it parses
	return r
}

func styleAt(scale float64) draw.Style {
	return draw.Style{Palette: draw.Light(), Scale: scale, TextSize: 12, EveryLink: true}
}

// viewOf gives a picture the proportions of its scene, and room for the labels
// if the largest size allows.
func viewOf(scene *draw.Scene) draw.View {
	const gap, margin, least, most = 60, 120, 240, 2000
	bounds := scene.Bounds()
	extent := bounds.Max.Sub(bounds.Min)
	if scene.Spacing > 0 {
		extent = extent.Mul(min(gap/scene.Spacing, (most-margin)/max(extent.X, extent.Y)))
	}
	side := func(length float64) float64 { return float64(max(least, min(most, int(length)+margin))) }
	view := draw.View{Size: draw.Point{X: side(extent.X), Y: side(extent.Y)}}
	view.Fit(scene)
	return view
}
