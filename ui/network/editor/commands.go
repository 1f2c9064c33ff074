package editor

import (
	"cmp"
	"context"
	"fmt"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/layout"
)

// Undo implements [desk.Editor].
func (e *Editor) Undo() {
	e.travel(e.doc.undo, "Undone: %s.", "There is nothing to undo.")
}

// Redo implements [desk.Editor].
func (e *Editor) Redo() {
	e.travel(e.doc.redo, "Redone: %s.", "There is nothing to redo.")
}

func (e *Editor) travel(move func() (string, error), report, nothing string) {
	name, err := move()
	e.edited(err)
	if name == "" {
		e.desk.Status(nothing)
		return
	}
	if name == arrangeEdit { // the two drawings need not be anywhere near each other
		e.canvas.Fit()
	}
	e.desk.Status(fmt.Sprintf(report, name))
}

const arrangeEdit = "arrange"

// arrange lays the whole network out afresh, as one edit.
func (e *Editor) arrange() {
	was := e.Graph()
	var arranged *topology.Graph
	e.desk.Work("Arranging the network", func(ctx context.Context, _ *action.Env) (err error) {
		arranged, err = layout.Arrange(ctx, was)
		return err
	}, func(err error) {
		if e.stillIs(was, err) {
			e.do(rearrange(was, arranged))
			e.canvas.Fit()
		}
	})
}

// stillIs reports whether background work on a graph succeeded and still applies.
func (e *Editor) stillIs(was *topology.Graph, err error) bool {
	if err == nil && e.Graph() != was {
		e.desk.Status("The network changed meanwhile. Try again.")
	}
	return err == nil && e.Graph() == was
}

// place makes an edit that adds or moves nodes, which in radio mode changes links too.
func (e *Editor) place(do func(edit) error, change edit) {
	change, err := inRange(e.Graph(), change)
	if err == nil {
		err = do(change)
	}
	e.edited(err)
}

// add makes an edit that adds nodes, and selects them.
func (e *Editor) add(change edit) {
	e.selected = Selection{nodes: change.after.ids()}
	e.place(e.doc.do, change)
}

// crowd is how many nodes an edit may add or delete without holding up the window.
const crowd = 2000

// doToCrowd works out a large edit in the background, and then makes it. plan
// must not touch the editor.
func (e *Editor) doToCrowd(what string, plan func(*topology.Graph) (edit, error)) {
	was := e.Graph()
	var change edit
	var added []string
	e.desk.Work(what, func(ctx context.Context, _ *action.Env) (err error) {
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
			e.revealSelected()
			e.desk.Status(fmt.Sprintf("Done: %s.", change.name))
		}
	})
}

func (e *Editor) revealSelected() {
	if nodes := e.selected.Nodes(e.Graph()); len(nodes) > 0 {
		e.canvas.Reveal(int(nodes[0]))
	}
}

func (e *Editor) duplicateSelected() {
	switch nodes, gap := e.selected.Nodes(e.Graph()), 2*e.gap(); {
	case len(nodes) == 0:
		e.desk.Status("Select the nodes to duplicate first.")
	case len(nodes) > crowd:
		e.doToCrowd("Duplicating", func(g *topology.Graph) (edit, error) { return inRange(g, duplicate(g, nodes, gap)) })
	default:
		e.add(duplicate(e.Graph(), nodes, gap))
		e.revealSelected()
	}
}

func (e *Editor) deleteSelected() {
	g := e.Graph()
	nodes := e.selected.Nodes(g)
	switch a, b, isLink := e.selected.Link(g); {
	case len(nodes) > crowd:
		e.doToCrowd("Deleting", func(g *topology.Graph) (edit, error) { return removeNodes(g, nodes), nil })
	case len(nodes) > 0:
		e.selected = Selection{}
		e.do(removeNodes(g, nodes))
		e.desk.Status("") // it may still say how many are selected
	case isLink && !e.linksFollowRange():
		e.selected = Selection{}
		e.do(removeLink(g, a, b))
	}
}
