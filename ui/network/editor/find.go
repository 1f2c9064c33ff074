package editor

import (
	"cmp"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
)

// find returns the nodes whose label or id holds the text, in any case. Those
// that equal it come first, and exact says how many they are.
func find(g *topology.Graph, text string) (nodes []int32, exact int) {
	text = strings.ToLower(strings.TrimSpace(text))
	var partial []int32
	for i := range int32(g.Len()) {
		switch id, name := strings.ToLower(g.Node(i).ID), strings.ToLower(g.Node(i).Name()); {
		case id == text || name == text:
			nodes = append(nodes, i)
		case strings.Contains(id, text) || strings.Contains(name, text):
			partial = append(partial, i)
		}
	}
	return append(nodes, partial...), len(nodes)
}

// search lists the nodes that match as the user types.
func (c *commands) search() {
	e := c.editor
	g := e.Graph()
	found, exact := find(g, "")
	entry, count := widgets.NewEntry(""), widget.NewLabel("")
	list := widgets.NewList(func() int { return len(found) },
		func() fyne.CanvasObject { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} },
		func(row widget.ListItemID, item fyne.CanvasObject) {
			item.(*widget.Label).SetText(fullName(g.Node(found[row])))
		})
	box := widgets.NewDialog(c.desk.Window, "Find a node", "Close", widgets.Between(entry, list, count))
	choose := func(nodes []int32) {
		if len(nodes) > 0 && e.stillIs(g, nil) {
			box.Hide()
			c.selectMany(nodes)
			e.canvas.CloseIn(int(nodes[0]))
		}
	}
	list.OnSelected = func(row widget.ListItemID) { choose(found[row : row+1]) }
	entry.PlaceHolder = "Part of a label or an id"
	entry.OnSubmitted = func(string) { choose(found[:cmp.Or(exact, len(found))]) }
	entry.OnChanged = func(text string) {
		found, exact = find(g, text)
		count.SetText(fmt.Sprintf("%s found. Enter selects %s.",
			view.Count(len(found), "node"), view.Figure(cmp.Or(exact, len(found)))))
		list.ScrollToTop()
		list.Refresh()
	}
	box.Resize(fyne.NewSize(460, 360))
	widgets.ShowDialog(c.desk.Window, box)
}

func fullName(n topology.Node) string {
	const longest = 120
	if n.Name() == n.ID {
		return widgets.Excerpt(n.ID, longest)
	}
	return fmt.Sprintf("%s (%s)", widgets.Excerpt(n.Label, longest), widgets.Excerpt(n.ID, longest))
}
