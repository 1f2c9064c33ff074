package editor

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/form"
)

// rangeAttr is the attribute that puts a network in radio mode, where two nodes
// are linked if they are at most that far apart. Being part of the network, the
// mode is undone, saved and reopened with it.
const rangeAttr = "radio_range"

// radioRange returns the range of a network in radio mode, and else the zero Length.
func radioRange(g *topology.Graph) topology.Length {
	for _, attr := range g.Attrs() {
		if attr.Name == rangeAttr {
			reach, _ := form.Length(g.Surface()).Parse(attr.Value)
			return reach
		}
	}
	return topology.Length{}
}

func inRadioMode(g *topology.Graph) bool { return radioRange(g).Value > 0 }

// setRange links the whole network by a range. A range of 0 ends radio mode,
// and keeps the links.
func setRange(g *topology.Graph, reach topology.Length) (edit, error) {
	was := g.Attrs()
	now := slices.DeleteFunc(slices.Clone(was), func(a topology.Attr) bool { return a.Name == rangeAttr })
	e := edit{name: "radio mode", before: piece{attrs: &was}, after: piece{attrs: &now}}
	if reach.Value == 0 {
		return e, nil
	}
	attr := topology.Attr{Name: rangeAttr, Value: reach.String(), Kind: topology.Real}
	if reach.Metres {
		attr.Kind = topology.Text
	}
	now = append(now, attr)
	return relinked(g, e, reach, true)
}

// relinked returns an edit that adds or moves nodes, with its links replaced by
// the changes that the range makes: at those nodes, or everywhere. The range says
// nothing of a node whose position is made up, which keeps the links that it has.
func relinked(g *topology.Graph, e edit, reach topology.Length, everywhere bool) (edit, error) {
	ids, sites := make([]string, g.Len()), make([]site, g.Len())
	for i := range int32(g.Len()) {
		n := g.Node(i)
		ids[i], sites[i] = n.ID, site{n.Pos, n.Placed, everywhere}
	}
	for _, n := range e.after.nodes {
		if i, exists := g.Index(n.ID); exists {
			sites[i] = site{n.Pos, n.Placed, true}
		} else {
			ids, sites = append(ids, n.ID), append(sites, site{n.Pos, n.Placed, true})
		}
	}
	pairs, err := pairsAt(sites, reach)
	if err != nil {
		return edit{}, err
	}
	e.before.links, e.after.links = nil, nil
	kept := make(map[[2]int32]bool)
	for a, b := range pairs {
		if int(b) < g.Len() && g.Linked(a, b) {
			kept[[2]int32{a, b}] = true
		} else {
			e.after.links = append(e.after.links, link{a: ids[a], b: ids[b]})
		}
	}
	for a, b := range g.AllLinks() {
		if rangeDecides(sites[a], sites[b]) && !kept[[2]int32{a, b}] {
			e.before.links = append(e.before.links, linkOf(g, a, b))
		}
	}
	return e, nil
}

// site is a node as the range sees it.
type site struct {
	at      topology.Point
	placed  bool // at is no made-up position
	touched bool // its links are to be made anew
}

// rangeDecides reports whether the link between two nodes is to be made anew by the range.
func rangeDecides(a, b site) bool { return a.placed && b.placed && (a.touched || b.touched) }

// pairsAt yields the pairs in range that the range decides. It searches only around
// the touched nodes, so that moving a node of a large network is quick.
func pairsAt(sites []site, reach topology.Length) (iter.Seq2[int32, int32], error) {
	var around draw.Scene
	for _, s := range sites {
		if s.touched {
			around.Nodes = append(around.Nodes, draw.Node{At: draw.Point(s.at)})
		}
	}
	margin := draw.Point{X: 2 * reach.Value, Y: 2 * reach.Value} // twice, to be clear of rounding
	if reach.Metres {
		// Only a degree of latitude is the same length everywhere.
		margin = draw.Point{X: math.Inf(1), Y: margin.Y / topology.MetresPerDegree}
	}
	box := around.Bounds()
	box = draw.Rect{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
	var near []topology.Point
	var numbers []int32
	for i, s := range sites {
		if s.placed && box.Contains(draw.Point(s.at)) {
			near, numbers = append(near, s.at), append(numbers, int32(i))
		}
	}
	pairs, err := topology.WithinRadius(near, reach)
	return func(yield func(a, b int32) bool) {
		for a, b := range pairs {
			if a, b = numbers[a], numbers[b]; rangeDecides(sites[a], sites[b]) && !yield(a, b) {
				return
			}
		}
	}, err
}

// inRange completes an edit that adds or moves nodes, if g is in radio mode.
func inRange(g *topology.Graph, e edit) (edit, error) {
	if reach := radioRange(g); reach.Value > 0 {
		return relinked(g, e, reach, false)
	}
	return e, nil
}

// linksFollowRange reports whether the range decides the links, and if so tells
// the user why they cannot be changed by hand.
func (t *tools) linksFollowRange() bool {
	if !inRadioMode(t.editor.Graph()) {
		return false
	}
	t.desk.Status("In radio mode the range decides the links. Move a node, or leave the mode under More.")
	return true
}

// askRange offers a range at which most nodes would have several neighbours.
func (c *commands) askRange() {
	e := c.editor
	const usualGaps = 3
	if g := e.Graph(); g.Len() > 0 && g.Placed() == 0 {
		c.desk.Status("A range links nodes by their positions, and these are all made up. " +
			"To use them, keep them first, under More.")
		return
	}
	e.views.showMap()
	reach := radioRange(e.Graph())
	if reach.Value == 0 {
		reach = e.unit()
		reach.Value *= usualGaps * cmp.Or(e.canvas.Scene().Spacing, e.tools.gap())
		reach.Value, _ = strconv.ParseFloat(strconv.FormatFloat(reach.Value, 'g', 2, 64), 64) // to two figures
	}
	f := form.New(nil, "")
	field := form.Entry(f, "Range", &reach, form.Length(e.Graph().Surface()))
	if e.Graph().Surface() == topology.Globe {
		field.Hint("Such as 300m or 5km. A bare number is in degrees.")
	}
	f.Ask(c.desk.Window, "Radio mode", "Nodes at most this far apart are linked, and no others.", "Link",
		func() { c.useRange(reach) })
}

func (c *commands) useRange(reach topology.Length) {
	e := c.editor
	was := e.Graph()
	var change edit
	c.desk.Work("Linking the nodes in range", func(context.Context, *action.Env) (err error) {
		change, err = setRange(was, reach)
		return err
	}, func(err error) {
		if e.stillIs(was, err) {
			e.tool = moveTool
			e.do(change)
			c.desk.Status(rangeReport(was, change, reach))
		}
	})
}

func rangeReport(g *topology.Graph, change edit, reach topology.Length) string {
	if reach.Value == 0 {
		return "Radio mode is off. The links stay, and can be changed by hand."
	}
	report := fmt.Sprintf("Added %s and removed %s.",
		view.Count(len(change.after.links), "link"), view.Count(len(change.before.links), "link"))
	if unplaced := g.Len() - g.Placed(); unplaced > 0 {
		report += fmt.Sprintf(" The range does not apply to %s with no position.", view.Count(unplaced, "node"))
	}
	return report
}
