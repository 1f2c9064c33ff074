package editor

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/property"
	"github.com/trustbench/trustbench/netsim/topology"
)

// linkSheet has a row for each link.
type linkSheet struct {
	graph *topology.Graph
	ends  [][2]int32 // in ascending order
	attrs attrColumns
}

func newLinkSheet(g *topology.Graph) *linkSheet {
	s := &linkSheet{graph: g, ends: make([][2]int32, 0, g.Links()), attrs: newAttrColumns(property.LinkAttrs(g))}
	for a, b := range g.AllLinks() {
		s.ends = append(s.ends, [2]int32{a, b})
	}
	return s
}

func (*linkSheet) noun() string { return "link" }

func (s *linkSheet) table() view.Table {
	g, columns := s.graph, []view.Column{view.Words("From"), view.Words("To")}
	measured := g.Placed() > 0
	if measured {
		columns = append(columns, view.Figures("Distance"))
	}
	return view.NewTable("", append(columns, s.attrs.headings()...), s.ends, func(ends [2]int32) []view.Cell {
		a, b := g.Node(ends[0]), g.Node(ends[1])
		cells := []view.Cell{idCell(a.Name()), idCell(b.Name())}
		switch {
		case a.Placed && b.Placed:
			distance := g.Surface().Distance(a.Pos, b.Pos)
			cells = append(cells, view.Number(distance, g.Surface().Length(distance).Rounded()))
		case measured:
			cells = append(cells, view.Text(""))
		}
		return s.attrs.appendCells(cells, g.LinkAttrs(ends[0], ends[1]))
	})
}

func (s *linkSheet) editable() []string { return s.attrs.names() }

func (s *linkSheet) selected(selection Selection) []int {
	a, b, ok := selection.Link(s.graph)
	if !ok {
		return nil
	}
	row, _ := slices.BinarySearchFunc(s.ends, [2]int32{min(a, b), max(a, b)}, func(x, y [2]int32) int {
		return cmp.Or(cmp.Compare(x[0], y[0]), cmp.Compare(x[1], y[1]))
	})
	return []int{row}
}

// selection holds the last of the rows, since only one link can be selected.
func (s *linkSheet) selection(rows []int) Selection {
	if len(rows) == 0 {
		return Selection{}
	}
	ends := s.ends[rows[len(rows)-1]]
	return Selection{link: [2]string{s.graph.Node(ends[0]).ID, s.graph.Node(ends[1]).ID}}
}

func (s *linkSheet) set(rows []int, column, value string) (edit, error) {
	if err := s.attrs.checkNew(column, "source", "target"); err != nil {
		return edit{}, err
	}
	e := edit{name: "set " + column}
	for _, row := range rows {
		was := linkOf(s.graph, s.ends[row][0], s.ends[row][1])
		e.before.links = append(e.before.links, was)
		e.after.links = append(e.after.links, link{was.a, was.b, withAttr(was.attrs, column, value)})
	}
	return e, nil
}
