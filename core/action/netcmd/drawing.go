package netcmd

import (
	"context"
	"fmt"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// A larger network is a smudge on a page, and megabytes of it.
const mostDrawnNodes, mostDrawnLinks = 1000, 5000

// drawingOf offers a picture of g, unless it is too large for a page. mark may add to it.
func drawingOf(g *topology.Graph, title, legend string, mark func(*draw.Scene)) []view.Stage {
	if g.Len() == 0 {
		return nil
	}
	if g.Len() > mostDrawnNodes || g.Links() > mostDrawnLinks {
		why := fmt.Sprintf("Not drawn, as a page has room for %s and %s. `net convert` draws a network of any size.",
			view.Count(mostDrawnNodes, "node"), view.Count(mostDrawnLinks, "link"))
		return []view.Stage{{Title: title, Legend: why}}
	}
	return []view.Stage{{
		Title: title, Legend: legend,
		Scene: func(ctx context.Context) (scene.Scene, error) {
			graph, err := maskedScene(ctx, g)
			if err != nil {
				return scene.Scene{}, err
			}
			if mark != nil {
				mark(graph)
			}
			legends := []picture.Legend{picture.LegendOf(graph)}
			return picture.Figure{Scene: graph, Legends: legends, ForPage: true}.Stage(), nil
		},
	}}
}

// maskedScene is a picture of g that may be printed.
func maskedScene(ctx context.Context, g *topology.Graph) (*draw.Scene, error) {
	graph, err := picture.Scene(ctx, g)
	if err != nil {
		return nil, err
	}
	for i := range graph.Nodes { // a label is a shortened name, in which a key can no longer be found
		if name := g.Node(int32(i)).Name(); mask.PrivateKeys(name) != name {
			graph.Nodes[i].Label = mask.PrivateKeys(name)
		}
	}
	return graph, nil
}

// drawings show where the vote ended.
func (r *ElectResult) drawings(title string) []view.Stage {
	legend := "Nodes of one colour back one candidate."
	if len(r.Config.Kills)+len(r.Config.Cuts) > 0 {
		legend += " A cut link is dashed, and roles are those from before."
	}
	// The picture may outlive the result, so it refers only to what it draws.
	backs, leaders, config := r.backs, r.leaders, r.Config
	return drawingOf(r.Graph, title, legend, func(graph *draw.Scene) {
		picture.ShowVote(graph, backs, leaders...)
		markDisturbances(graph, config)
	})
}

func markDisturbances(graph *draw.Scene, config sim.Config) {
	for _, a := range config.Attacks {
		n := &graph.Nodes[a.Node]
		n.Colour, n.Marks, n.Caption = draw.Red, n.Marks|draw.Alarm, a.Kind.String()
	}
	for _, kill := range config.Kills {
		n := &graph.Nodes[kill.Node]
		n.Colour, n.Marks = draw.Neutral, draw.Cross
	}
	for _, cut := range config.Cuts {
		for i, link := range graph.Links {
			if min(link.From, link.To) == min(cut.A, cut.B) && max(link.From, link.To) == max(cut.A, cut.B) {
				graph.Links[i].Dashed, graph.Links[i].Colour = true, draw.Red
			}
		}
	}
}
