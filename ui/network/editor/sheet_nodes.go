package editor

import (
	"errors"
	"slices"
	"strconv"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/property"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/form"
)

// nodeSheet has a row for each node, by number.
type nodeSheet struct {
	graph  *topology.Graph
	own    []view.Column
	attrs  attrColumns
	withXY bool // on the globe, attributes hold the positions
}

func newNodeSheet(g *topology.Graph) *nodeSheet {
	s := &nodeSheet{graph: g, withXY: g.Surface() == topology.Plane && g.Placed() > 0}
	s.own = []view.Column{
		view.Words("Node"), view.Words("Label"), view.Figures("Links"),
		view.Figures("Trust"), view.Figures("Resources"),
	}
	if s.withXY {
		s.own = append(s.own, view.Figures("x"), view.Figures("y"))
	}
	s.attrs = newAttrColumns(property.NodeAttrs(g))
	return s
}

func (*nodeSheet) noun() string { return "node" }

func (s *nodeSheet) table() view.Table {
	columns := slices.Concat(s.own, s.attrs.headings())
	return view.Table{Columns: columns, Len: s.graph.Len(), Row: func(row int) []view.Cell {
		n := s.graph.Node(int32(row))
		cells := append(make([]view.Cell, 0, len(columns)),
			idCell(n.ID), view.Text(n.Label), view.Int(s.graph.Degree(int32(row))),
			exactly(n.Trust), exactly(n.Resources))
		switch {
		case s.withXY && n.Placed:
			cells = append(cells, exactly(n.Pos.X), exactly(n.Pos.Y))
		case s.withXY:
			cells = append(cells, view.Text(""), view.Text(""))
		}
		return s.attrs.appendCells(cells, n.Attrs)
	}}
}

// idCell sorts ids that are numbers by value.
func idCell(id string) view.Cell {
	if number, err := strconv.Atoi(id); err == nil {
		return view.Number(float64(number), id)
	}
	return view.Text(id)
}

func (s *nodeSheet) editable() []string {
	names := []string{"Label", "Trust", "Resources"}
	if s.withXY {
		names = append(names, "x", "y")
	}
	taken := func(name string) bool { return slices.Contains(names, name) }
	return append(names, slices.DeleteFunc(s.attrs.names(), taken)...)
}

func (s *nodeSheet) selected(selection Selection) (rows []int) {
	for _, i := range selection.Nodes(s.graph) {
		rows = append(rows, int(i))
	}
	slices.Sort(rows)
	return rows
}

func (s *nodeSheet) selection(rows []int) (selection Selection) {
	for _, row := range rows {
		selection.nodes = append(selection.nodes, s.graph.Node(int32(row)).ID)
	}
	return selection
}

func (s *nodeSheet) set(rows []int, column, value string) (edit, error) {
	change, err := s.changeOf(column, value)
	if err != nil {
		return edit{}, err
	}
	e, moves := edit{name: "set " + column}, false
	for _, row := range rows {
		was := s.graph.Node(int32(row))
		now := change(was)
		if err := now.Check(); err != nil {
			return edit{}, err
		}
		if now.Pos != was.Pos && s.graph.Surface() == topology.Globe && !now.Pos.OnGlobe() {
			return edit{}, errors.New("a latitude is from -90 to 90, and a longitude from -180 to 180")
		}
		e.change(was, now)
		moves = moves || now.Pos != was.Pos || now.Placed != was.Placed
	}
	if moves {
		return inRange(s.graph, e)
	}
	return e, nil
}

// changeOf returns what setting a column does to a node.
func (s *nodeSheet) changeOf(column, value string) (func(topology.Node) topology.Node, error) {
	switch {
	case column == "Label":
		return func(n topology.Node) topology.Node {
			n.Label = value
			return n
		}, nil
	case column == "Trust" || column == "Resources":
		rating, err := form.Number(0, 1).Parse(value)
		return func(n topology.Node) topology.Node {
			if column == "Trust" {
				n.Trust = rating
			} else {
				n.Resources = rating
			}
			return n
		}, err
	case s.withXY && (column == "x" || column == "y"):
		const farthest = 1e15
		coordinate, err := form.Number(-farthest, farthest).Parse(value)
		return func(n topology.Node) topology.Node {
			if column == "x" {
				return n.At(topology.Point{X: coordinate, Y: n.Pos.Y})
			}
			return n.At(topology.Point{X: n.Pos.X, Y: coordinate})
		}, err
	}
	return func(n topology.Node) topology.Node { return s.withAttr(n, column, value) },
		s.attrs.checkNew(column, "id", "label", "trust", "resources", "x", "y")
}

// withAttr sets an attribute. On the globe a node follows its longitude and latitude, and without them has no position.
func (s *nodeSheet) withAttr(n topology.Node, name, value string) topology.Node {
	was, wasStated := n.Coordinates()
	n.Attrs = withAttr(n.Attrs, name, value)
	switch now, stated := n.Coordinates(); {
	case s.graph.Surface() != topology.Globe || now == was && stated == wasStated:
	case stated:
		n = n.At(now)
	default:
		n.Placed, n.Sketched = false, true
	}
	return n
}
