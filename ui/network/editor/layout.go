package editor

import (
	"context"
	"math"
	"slices"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/layout"
)

// Layout is a drawing of a network by its links alone. It is a way to look at the
// network and no part of it, so it is not saved. It is never changed once made.
type Layout struct {
	arranged *topology.Graph // the network as it was laid out, for its ids
	places   []draw.Point    // of those nodes
}

func layOut(ctx context.Context, g *topology.Graph) (*Layout, error) {
	arranged, err := layout.Arrange(ctx, g)
	if err != nil {
		return nil, err
	}
	l := &Layout{arranged: arranged, places: make([]draw.Point, arranged.Len())}
	for i := range l.places {
		l.places[i] = draw.Point(arranged.Node(int32(i)).Pos)
	}
	return l, nil
}

// Places returns where each node of g is drawn. One that the layout lacks, as
// when an undo has brought it back, goes beside a neighbour.
func (l *Layout) Places(g *topology.Graph) []draw.Point {
	const aside = 40
	places := make([]draw.Point, g.Len())
	for i := range int32(g.Len()) {
		if j, known := l.arranged.Index(g.Node(i).ID); known {
			places[i] = l.places[j]
			continue
		}
		places[i] = draw.Point{X: aside * math.Cos(float64(i)), Y: aside * math.Sin(float64(i))}
		for _, neighbour := range g.Neighbours(i) {
			if j, known := l.arranged.Index(g.Node(neighbour).ID); known {
				places[i] = places[i].Add(l.places[j])
				break
			}
		}
	}
	return places
}

// For returns a layout for another design of the network: this one if it has every node of g, and otherwise
// a new one. Nil, which stands for the map, stays nil.
func (l *Layout) For(ctx context.Context, g *topology.Graph) (*Layout, error) {
	for i := int32(0); l != nil && int(i) < g.Len(); i++ {
		if _, known := l.arranged.Index(g.Node(i).ID); !known {
			return layOut(ctx, g)
		}
	}
	return l, nil
}

// suits reports whether g has the nodes and links that were laid out.
func (l *Layout) suits(g *topology.Graph) bool {
	if l == nil || l.arranged.Len() != g.Len() {
		return false
	}
	for i := range int32(g.Len()) {
		if l.arranged.Node(i).ID != g.Node(i).ID || !slices.Equal(l.arranged.Neighbours(i), g.Neighbours(i)) {
			return false
		}
	}
	return true
}

// moved returns a layout of g with some nodes shifted.
func (l *Layout) moved(g *topology.Graph, nodes []int32, by draw.Point) *Layout {
	moved := &Layout{arranged: g, places: l.Places(g)}
	for _, i := range nodes {
		moved.places[i] = moved.places[i].Add(by)
	}
	return moved
}
