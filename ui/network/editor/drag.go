package editor

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
)

// preview is a drag in progress. It changes only the scene, and remembers how
// to put that back; the drop makes the edit.
type preview struct {
	graph  *topology.Graph
	scene  *draw.Scene
	links  []draw.Link
	places []draw.Point
}

// gesture is one kind of drag.
type gesture struct {
	show func(scene *draw.Scene, to widgets.Spot)
	drop func(at widgets.Spot)
}

func (t *tools) startDrag(from widgets.Spot) widgets.Drag {
	e := t.editor
	var g gesture
	switch onNode := from.Node != draw.None; {
	case !onNode && (from.Shift || e.tool == boxTool):
		g = t.boxing(from)
	case !onNode || e.tool == deleteTool:
		return nil
	case (e.tool == nodeTool || e.tool == linkTool) && !t.linksFollowRange():
		g = t.linking(int32(from.Node))
	default:
		g = t.moving(from)
	}
	mine := &preview{e.Graph(), e.canvas.Scene(), e.canvas.Scene().Links, placesOf(e.canvas.Scene())}
	t.preview = mine
	return func(to widgets.Spot, done bool) {
		switch {
		case t.preview != mine: // Escape was pressed
		case e.canvas.Scene() != mine.scene || e.Graph() != mine.graph: // a key changed it in mid-drag
			t.endPreview()
		case done:
			t.endPreview()
			g.drop(to)
		default:
			g.show(mine.scene, to)
		}
		e.canvas.Refresh()
	}
}

func placesOf(scene *draw.Scene) []draw.Point {
	places := make([]draw.Point, len(scene.Nodes))
	for i := range places {
		places[i] = scene.Nodes[i].At
	}
	return places
}

func (t *tools) endPreview() {
	if p := t.preview; p != nil {
		for i := range p.scene.Nodes {
			p.scene.Nodes[i].At = p.places[i]
		}
		p.scene.Links, p.scene.Guides, t.preview = p.links, nil, nil
	}
}

// boxing selects what a rubber band surrounds. Shift adds it to the selection.
func (t *tools) boxing(from widgets.Spot) gesture {
	e := t.editor
	return gesture{
		show: func(scene *draw.Scene, to widgets.Spot) {
			a, c := from.At, to.At
			b, d := draw.Point{X: c.X, Y: a.Y}, draw.Point{X: a.X, Y: c.Y}
			scene.Guides = []draw.Guide{{From: a, To: b}, {From: b, To: c}, {From: d, To: c}, {From: a, To: d}}
		},
		drop: func(at widgets.Spot) {
			var nodes []int32
			if from.Shift {
				nodes = e.selected.Nodes(e.Graph())
			}
			for _, i := range e.canvas.Scene().NodesIn(draw.Between(from.At, at.At)) {
				nodes = append(nodes, int32(i))
			}
			e.commands.selectMany(nodes)
		},
	}
}

// linking links a node to the one at the drop, which it first adds if there is none.
func (t *tools) linking(from int32) gesture {
	e := t.editor
	g := e.Graph()
	e.Select(from)
	return gesture{
		show: func(scene *draw.Scene, to widgets.Spot) {
			if to.Node != draw.None {
				to.At = scene.Nodes[to.Node].At
			}
			scene.Guides = []draw.Guide{{From: scene.Nodes[from].At, To: to.At}}
		},
		drop: func(at widgets.Spot) {
			switch {
			case at.Node != draw.None:
				t.link(from, int32(at.Node))
			case e.Layout() != nil:
				t.desk.Status("A new node needs a position, so choose Map to add one.")
			default:
				e.do(addLinkedNode(g, from, e.projection().ToPosition(at.At)))
			}
			if e.tool == linkTool {
				e.Select() // or the next click would link to from
			}
		},
	}
}

// moving moves the selection, or the node that was grabbed if it is not part of it.
func (t *tools) moving(from widgets.Spot) gesture {
	e := t.editor
	g := e.Graph()
	nodes := e.selected.Nodes(g)
	if !slices.Contains(nodes, int32(from.Node)) {
		nodes = []int32{int32(from.Node)}
		e.Select(nodes...)
	}
	reach, moved, links := radioRange(g), members(g, nodes), e.canvas.Scene().Links
	return gesture{
		show: func(scene *draw.Scene, to widgets.Spot) {
			for _, i := range nodes {
				scene.Nodes[i].At = t.preview.places[i].Add(to.At.Sub(from.At))
			}
			if reach.Value > 0 && e.Layout() == nil {
				scene.Links = linksInRange(g, scene, links, moved, reach)
			}
		},
		drop: func(at widgets.Spot) {
			if at.At != from.At {
				t.move("move", e.doc.do, nodes, at.At.Sub(from.At))
			}
		},
	}
}

// linksInRange returns links with those of the moved nodes made anew by the range.
func linksInRange(
	g *topology.Graph, s *draw.Scene, links []draw.Link, moved []bool, reach topology.Length,
) []draw.Link {
	sites := make([]site, g.Len())
	for i := range sites {
		if moved[i] {
			sites[i] = site{s.Projection.ToPosition(s.Nodes[i].At), true, true}
		} else {
			n := g.Node(int32(i))
			sites[i] = site{n.Pos, n.Placed, false}
		}
	}
	pairs, err := pairsAt(sites, reach)
	if err != nil {
		return links // the drop will say why
	}
	links = slices.DeleteFunc(slices.Clone(links), func(l draw.Link) bool {
		return rangeDecides(sites[l.From], sites[l.To])
	})
	for a, b := range pairs {
		links = append(links, draw.Link{From: a, To: b})
	}
	return links
}
