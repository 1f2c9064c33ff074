package format

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/topology"
)

// LeftOut names the kinds of thing, such as "positions", that g has and back
// lacks or has otherwise. Given what [Read] makes of a file that [Write] made of
// g, it says what the file does not hold, with no table of what each format can.
func LeftOut(g, back *topology.Graph) []string {
	var kinds []string
	keep := func(kind string, kept bool) {
		if !kept && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	numbers := make([]int32, g.Len()) // in back, or -1
	for i := range numbers {
		was := g.Node(int32(i))
		now := topology.NewNode(was.ID)
		numbers[i] = -1
		if j, found := back.Index(was.ID); found {
			now, numbers[i] = back.Node(j), j
		}
		keep("nodes with no links", numbers[i] >= 0 || g.Degree(int32(i)) > 0)
		keep("labels", now.Name() == was.Name())
		keep("positions", !was.Placed || now.Placed && now.Pos == was.Pos)
		keep("ratings", now.Trust == was.Trust && now.Resources == was.Resources)
		keep("attributes of nodes", hasAttrs(now.Attrs, was.Attrs))
	}
	for a, b := range g.AllLinks() {
		linked := numbers[a] >= 0 && back.Linked(numbers[a], numbers[b])
		keep("links", linked)
		keep("attributes of links", !linked || hasAttrs(back.LinkAttrs(numbers[a], numbers[b]), g.LinkAttrs(a, b)))
	}
	keep("attributes of the network", hasAttrs(back.Attrs(), g.Attrs()))
	return kinds
}

func hasAttrs(have, want []topology.Attr) bool {
	return !slices.ContainsFunc(want, func(was topology.Attr) bool {
		return !slices.ContainsFunc(have, func(now topology.Attr) bool { return holds(now, was) })
	})
}

// holds reports whether now is the attribute was, if perhaps in a column of a wider type.
func holds(now, was topology.Attr) bool {
	structured := was.Kind == topology.JSON || was.Kind == topology.XML
	return now.Name == was.Name && now.Value == was.Value &&
		(now.Kind == was.Kind || !structured && wider(now.Kind, was.Kind) == now.Kind)
}
