package editor

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/layout"
)

// joinRatings takes what a table says of the nodes, such as their ratings and positions, as one edit.
func (c *commands) joinRatings(table string) {
	e := c.editor
	was := e.Graph()
	var change edit
	var changed int
	c.desk.Work("Joining the table", func(ctx context.Context, env *action.Env) error {
		joined, err := netcmd.JoinRatings(ctx, env, was, table)
		if err == nil {
			change, changed, err = joinEdit(ctx, was, joined)
		}
		return err
	}, func(err error) {
		if !e.stillIs(was, err) {
			return
		}
		if changed > 0 {
			e.do(change)
		}
		if change.name == positionsEdit {
			e.views.showMap()
			e.canvas.Fit()
		}
		c.desk.Status(fmt.Sprintf("%s changed %s.", filepath.Base(table), view.Count(changed, "node")))
	})
}

// joinEdit returns the edit that turns a network into one with a table joined, and counts the nodes that differ.
func joinEdit(ctx context.Context, was, joined *topology.Graph) (e edit, changed int, err error) {
	e.name = "join ratings"
	for i := range int32(was.Len()) {
		old, now := was.Node(i), joined.Node(i)
		if !reflect.DeepEqual(old, now) {
			changed++
		}
		if now.Pos != old.Pos || now.Placed != old.Placed {
			e.name = positionsEdit
		}
	}
	if e.name == positionsEdit {
		joined, err = followPositions(ctx, joined)
	}
	e.before.whole, e.after.whole = was, joined
	return e, changed, err
}

// followPositions makes up anew the positions that were made up, which may be of another scale than
// those that have come. In radio mode it links the network anew too.
func followPositions(ctx context.Context, g *topology.Graph) (*topology.Graph, error) {
	revised := g.Revise()
	for i := range int32(g.Len()) {
		n := g.Node(i)
		n.Sketched = false
		if err := revised.Set(i, n); err != nil {
			return nil, err
		}
	}
	g, err := layout.Complete(ctx, revised.Graph())
	if err != nil || !inRadioMode(g) {
		return g, err
	}
	linked, err := setRange(g, radioRange(g))
	if err == nil {
		linked, err = linked.swap(g)
	}
	return linked.after.whole, err
}
