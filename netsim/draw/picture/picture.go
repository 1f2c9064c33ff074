// Package picture draws a network for a file or a report, with no window.
// Start at [Scene], and write its result as a [Figure], which may add
// a title and a legend. [ColourBy] and [SizeBy] show a property of the nodes.
package picture

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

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

// ShortNames returns the name of each node, in at most longest characters, which must be 8 or more.
// An ellipsis marks what is left out, and names that differ still differ.
func ShortNames(g *topology.Graph, longest int) []string {
	names := make([]string, g.Len())
	for i := range names {
		names[i] = g.Node(int32(i)).Name()
	}
	return shorten(names, longest)
}

// Sketch returns the labelled nodes of g, in order and where g puts them, and its links.
// Among nodes with real positions, those whose place was made up are marked with dashes.
func Sketch(g *topology.Graph) *draw.Scene {
	s := &draw.Scene{Nodes: make([]draw.Node, g.Len())}
	s.Projection, s.Scaled = draw.ProjectionOf(g), g.Surface() == topology.Globe
	var beside sync.WaitGroup // the window waits for this after every edit
	beside.Go(func() {
		links := make([]draw.Link, 0, g.Links())
		for a, b := range g.AllLinks() {
			links = append(links, draw.Link{From: a, To: b})
		}
		s.Links = links
	})
	somePlaced := g.Placed() > 0
	for i, label := range ShortNames(g, draw.LongestLabel) {
		node := g.Node(int32(i))
		s.Nodes[i] = draw.Node{At: s.Projection.ToScene(node.Pos), Label: label}
		if somePlaced && !node.Placed {
			s.Nodes[i].Marks = draw.Dashes
		}
	}
	s.Spacing = draw.Spacing(s.Nodes)
	beside.Wait()
	s.BowLinks()
	return s
}

// Rearrange draws the nodes of a [Sketch] at other places, which have nothing to do with their positions.
func Rearrange(s *draw.Scene, places []draw.Point) {
	for i, at := range places {
		s.Nodes[i].At = at
		s.Nodes[i].Marks &^= draw.Dashes
	}
	s.Projection, s.Scaled, s.Spacing = draw.Projection{}, false, draw.Spacing(s.Nodes)
	s.BowLinks()
}

// Scene is a [Sketch] in which every node has a place and the shape of its role.
func Scene(ctx context.Context, g *topology.Graph) (*draw.Scene, error) {
	g, err := layout.Complete(ctx, g)
	if err != nil {
		return nil, err
	}
	s := Sketch(g)
	for i, p := range election.Profiles(g, election.Weights{}) { // weights have no say in roles
		s.Nodes[i].Shape = ShapeOf(p.Role)
	}
	return s, nil
}

// ShowVote rings the leaders and colours each node by the candidate that it backs.
// Only the most backed get a colour, since one shared by two would show an
// agreement that is not there.
func ShowVote(s *draw.Scene, backs []election.NodeID, leaders ...election.NodeID) {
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
			s.Nodes[i].Colour = draw.Series(place)
		}
	}
	for _, leader := range leaders {
		if leader != election.Nobody && int(leader) < len(s.Nodes) { // a phantom has no place
			s.Nodes[leader].Marks |= draw.Ring
		}
	}
}
