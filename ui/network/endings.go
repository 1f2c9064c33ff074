package network

import (
	"context"
	"slices"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/netsim/property"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/layout"
	"github.com/trustbench/trustbench/ui/network/editor"
)

// ending is the end of one of the elections that are compared.
type ending struct {
	title, figures string
	view           view.View
	graph          *topology.Graph
	scene          *draw.Scene
}

// viewing is how the network is seen on the stage, which the pictures of the endings follow.
type viewing struct {
	network      *topology.Graph
	layout       *editor.Layout
	colour, size property.Property
	weights      election.Weights
}

func (t *Tab) viewing() viewing {
	m, bar := t.model, t.stage.look
	return viewing{m.network, m.look.layout, bar.colour.chosen, bar.size.chosen, m.settings.Weights}
}

func (v viewing) endingsOf(ctx context.Context, o command.Outcome, result *netcmd.CompareResult) ([]ending, error) {
	var endings []ending
	for i, e := range result.Elections {
		g, err := drawnLike(ctx, e.Graph, v.network)
		if err != nil {
			return nil, err
		}
		arranged, err := v.layout.For(ctx, g)
		if err != nil {
			return nil, err
		}
		scene, err := finalScene(ctx, g, voteOf(o, e), arranged)
		if err != nil {
			return nil, err
		}
		if result.Designs && i == 1 {
			markNewLinks(scene, g, result.Elections[0].Graph)
		}
		endings = append(endings, ending{result.SideTitle(i), result.Sides[i].Figures(), e.View(), g, scene})
	}
	return endings, nil
}

// paint colours and sizes the endings' nodes on one scale, so that the sides can be compared.
// The vote keeps its colours if they show that some node does not back the leader.
func (v viewing) paint(ctx context.Context, endings []ending) (look, error) {
	var painted look
	var all draw.Scene
	for _, e := range endings {
		all.Nodes = append(all.Nodes, e.scene.Nodes...)
	}
	if v.colour != (property.Property{}) && !slices.ContainsFunc(all.Nodes, dissents) {
		values, err := v.values(ctx, v.colour, endings)
		if err != nil {
			return look{}, err
		}
		painted.colouring = picture.ColourBy(values)
		painted.colouring.Paint(&all)
	}
	if v.size != (property.Property{}) {
		values, err := v.values(ctx, v.size, endings)
		if err != nil {
			return look{}, err
		}
		painted.sizing = picture.SizeBy(values)
		painted.sizing.Paint(&all)
	}
	for _, e := range endings {
		all.Nodes = all.Nodes[copy(e.scene.Nodes, all.Nodes):]
	}
	return painted, nil
}

// dissents reports whether a node of a [finalScene] is alive and honest, and does not back the leader.
func dissents(n draw.Node) bool { return n.Colour != draw.Blue && n.Marks&(draw.Alarm|draw.Cross) == 0 }

// values returns a property of the nodes of one ending after those of another.
func (v viewing) values(ctx context.Context, p property.Property, endings []ending) (*property.Values, error) {
	var all property.Values
	for _, e := range endings {
		values, err := p.Values(ctx, e.graph, v.weights)
		if err != nil {
			return nil, err
		}
		all.Title = values.Title
		all.Numbers, all.Words = append(all.Numbers, values.Numbers...), append(all.Words, values.Words...)
	}
	return &all, nil
}

// drawnLike gives a place to each node of g that has none. If the drawing has them all, it is their place there,
// so that two designs of one network look alike.
func drawnLike(ctx context.Context, g, drawing *topology.Graph) (*topology.Graph, error) {
	places := make([]topology.Point, g.Len())
	for i := range places {
		n := g.Node(int32(i))
		twin, known := drawing.Index(n.ID)
		if !n.Placed && (!known || drawing.Node(twin).Placed) {
			return layout.Complete(ctx, g)
		}
		if known {
			places[i] = drawing.Node(twin).Pos
		}
	}
	return g.WithSketch(places), nil
}

// markNewLinks picks out, on a scene of g, the links between nodes that an earlier design has and does not link.
func markNewLinks(scene *draw.Scene, g, earlier *topology.Graph) {
	for i := range scene.Links {
		l := &scene.Links[i]
		a, hadA := earlier.Index(g.Node(l.From).ID)
		b, hadB := earlier.Index(g.Node(l.To).ID)
		if hadA && hadB && !earlier.Linked(a, b) {
			l.Colour, l.Bold, scene.Note = draw.Blue, true, "A bold link is new"
		}
	}
}

// finalScene draws the end of a vote on g. One legend serves all such scenes,
// so a colour says only whether a node backs the leader.
func finalScene(ctx context.Context, g *topology.Graph, v vote, in *editor.Layout) (*draw.Scene, error) {
	p, err := newPlayback(ctx, v, election.Never)
	if err != nil {
		return nil, err
	}
	m := newModel(g, v.config.Settings)
	m.playback, m.plan = p, planOf(v.config, g)
	m.arrange(in)
	m.paint()
	parts := p.sim.Outcome().Components
	for i := range m.scene.Nodes {
		switch n, backs := &m.scene.Nodes[i], m.backs(int32(i)); {
		case n.Colour == stage.Hostile || backs == election.Nobody:
		case backs == parts[0].Leader:
			n.Colour = draw.Blue
		default:
			n.Colour = draw.Green
		}
	}
	return m.scene, nil
}
