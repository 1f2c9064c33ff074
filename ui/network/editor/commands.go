package editor

import (
	"cmp"
	"context"
	"fmt"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/layout"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
)

// commands are the edits that a menu or a key asks for.
type commands struct {
	editor *Editor
	desk   *desk.Desk
}

// These edits move every node, so that the view must be fitted anew.
const (
	arrangeEdit   = "arrange"
	globeEdit     = "longitude and latitude"
	positionsEdit = "join positions"
)

// arrange lays the whole network out afresh, as one edit. Where the nodes are on the globe is
// a fact, and so there it is only the Layout view that is made anew.
func (c *commands) arrange() {
	e := c.editor
	was := e.Graph()
	if e.Layout() != nil || was.Surface() == topology.Globe {
		e.views.layOut()
		return
	}
	var arranged *topology.Graph
	c.desk.Work("Arranging the network", func(ctx context.Context, _ *action.Env) (err error) {
		arranged, err = layout.Arrange(ctx, was)
		return err
	}, func(err error) {
		if e.stillIs(was, err) {
			e.do(rearrange(was, arranged))
			e.canvas.Fit()
		}
	})
}

// askGlobe offers to take positions for longitude and latitude, as some files give them without saying so.
func (c *commands) askGlobe() {
	e := c.editor
	const up, down = -1.0, 1.0
	e.views.showMap()
	f, north := form.New(nil, ""), up
	form.Choice(f, "North is", &north, []float64{up, down}, func(way float64) string {
		return cmp.Or(view.When(way == up, "up, as drawn"), "down: the drawing is upside down")
	})
	about := "The network is then drawn as a map, and measured in metres."
	f.Ask(c.desk.Window, "Positions are longitude and latitude", about, "Draw the map", func() {
		change, err := ontoGlobe(e.Graph(), north)
		if err == nil {
			err = e.doc.do(change)
		}
		e.edited(err)
		e.canvas.Fit()
	})
}

// crowd is how many nodes an edit may add or delete without holding up the window.
const crowd = 2000

// doToCrowd works out a large edit in the background, and then makes it. plan
// must not touch the editor.
func (c *commands) doToCrowd(what string, plan func(*topology.Graph) (edit, error)) {
	e := c.editor
	was := e.Graph()
	var change edit
	var added []string
	c.desk.Work(what, func(ctx context.Context, _ *action.Env) (err error) {
		if change, err = plan(was); err != nil {
			return err
		}
		added = change.after.ids()
		change, err = change.swap(was)
		return cmp.Or(err, ctx.Err())
	}, func(err error) {
		if e.stillIs(was, err) {
			e.selected = Selection{nodes: added}
			e.do(change)
			c.revealSelected()
			c.desk.Status(fmt.Sprintf("Done: %s.", change.name))
		}
	})
}

func (c *commands) revealSelected() {
	e := c.editor
	if nodes := e.selected.Nodes(e.Graph()); len(nodes) > 0 {
		e.canvas.Reveal(int(nodes[0]))
	} else if a, _, ok := e.selected.Link(e.Graph()); ok {
		e.canvas.Reveal(int(a))
	}
}

func (c *commands) duplicateSelected() {
	e := c.editor
	if len(e.selected.nodes) > 0 {
		e.views.showMap()
	}
	p := e.projection()
	switch nodes, gap := e.selected.Nodes(e.Graph()), 2*e.tools.gap(); {
	case len(nodes) == 0:
		c.desk.Status("Select the nodes to duplicate first.")
	case len(nodes) > crowd:
		c.doToCrowd("Duplicating", func(g *topology.Graph) (edit, error) {
			return inRange(g, duplicate(g, p, nodes, gap))
		})
	default:
		e.tools.add(duplicate(e.Graph(), p, nodes, gap))
		c.revealSelected()
	}
}

func (c *commands) deleteSelected() {
	e := c.editor
	g := e.Graph()
	nodes := e.selected.Nodes(g)
	switch a, b, isLink := e.selected.Link(g); {
	case len(nodes) > crowd:
		c.doToCrowd("Deleting", func(g *topology.Graph) (edit, error) { return removeNodes(g, nodes), nil })
	case len(nodes) > 0:
		e.selected = Selection{}
		e.do(removeNodes(g, nodes))
		c.desk.Status("") // it may still say how many are selected
	case isLink && !e.tools.linksFollowRange():
		e.selected = Selection{}
		e.do(removeLink(g, a, b))
	}
}
