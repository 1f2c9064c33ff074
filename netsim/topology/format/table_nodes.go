package format

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/table"
	"github.com/trustbench/trustbench/netsim/topology"
)

// idColumn finds the column that says which node a row is about, or returns -1.
func idColumn(h table.Header) int {
	return h.Column("id", "nodeid", "node", "moteid", "mote", "sensorid", "sensor", "name", "label")
}

// nodeFields names the columns that hold numbers of a node.
func nodeFields() []string { return append(positionFields(), "trust", "resources") }

func positionFields() []string {
	return []string{"x", "y", "latitude", "lat", "longitude", "lon", "lng", "long"}
}

// namesNodes reports whether h heads a table with a row for each node.
func namesNodes(h table.Header) bool {
	id, label := idColumn(h), h.Column("label", "name")
	return id >= 0 && (h.Column(nodeFields()...) >= 0 || label >= 0 && label != id) ||
		h.Column("x") >= 0 && h.Column("y") >= 0
}

// nodeRows reads a table with a row for each node.
type nodeRows struct {
	rows    *table.Reader
	builder *topology.Builder
	names   []string
	numeric []bool
	id      int // -1 if the nodes are to be numbered
	count   int
	sumX    float64 // of the rows so far
}

func newNodeRows(rows *table.Reader, b *topology.Builder, header table.Header) *nodeRows {
	n := &nodeRows{
		rows: rows, builder: b, names: columnNames(header, rows.Width()),
		numeric: make([]bool, rows.Width()), id: idColumn(header),
	}
	for _, field := range nodeFields() {
		if i := header.Column(field); i >= 0 {
			n.names[i], n.numeric[i] = field, true
		}
	}
	if n.id < 0 && !n.numeric[0] {
		n.id = 0
	}
	return n
}

// parse returns a row's id, and its other cells that are not empty.
func (n *nodeRows) parse(row []string) (id string, as attrs, err error) {
	if n.count++; n.id < 0 {
		id = fmt.Sprint(n.count)
	} else if id = strings.Clone(row[n.id]); id == "" {
		return "", nil, emptyCell("id")
	}
	for i, cell := range row {
		switch {
		case i == n.id, cell == "":
		case n.numeric[i]:
			v, err := n.rows.Number(cell)
			if err != nil {
				return "", nil, fmt.Errorf("node %q: %s: %w", id, n.names[i], err)
			}
			as = append(as, realAttr(n.names[i], v))
		case strings.EqualFold(n.names[i], "label"), strings.EqualFold(n.names[i], "name"):
			as = append(as, topology.Attr{Name: n.names[i], Value: strings.Clone(cell)})
		default:
			as = append(as, cellAttr(n.rows, n.names[i], cell))
		}
	}
	if (as.find("x") < 0) != (as.find("y") < 0) {
		return "", nil, fmt.Errorf("node %q has only one of x and y", id)
	}
	return id, as, nil
}

func (n *nodeRows) add(row []string) error {
	id, as, err := n.parse(row)
	if err != nil {
		return err
	}
	if len(as) == 0 && slices.Contains(n.names, "x") {
		return emptyCell("position")
	}
	node, err := describe(id, as)
	if err != nil {
		return err
	}
	if n.isTotal(node) {
		return errors.New("this looks like a row of totals; remove it")
	}
	n.sumX += node.Pos.X
	_, err = n.builder.AddNode(node)
	return err
}

func (n *nodeRows) finish() error { return nil }

// isTotal reports whether a node called Total follows numbered nodes, or has
// the sum of their x.
func (n *nodeRows) isTotal(node topology.Node) bool {
	if !strings.EqualFold(node.ID, "total") {
		return false
	}
	_, numbered := n.builder.Index(fmt.Sprint(n.count - 1))
	return numbered || n.sumX != 0 && math.Abs(node.Pos.X-n.sumX) <= 1e-3*math.Abs(n.sumX)
}

// JoinRatings returns a copy of g with what the table in r, the content of the
// file called name, says of its nodes. The header names an id column and any of
// label, trust, resources and a position; other columns become attributes. An empty cell
// changes nothing. Any error is an [*Error].
func JoinRatings(g *topology.Graph, name string, r io.Reader) (*topology.Graph, error) {
	rated, err := joinRatings(g, textOf(r))
	if line, err := lineOf(err); err != nil {
		return nil, &Error{File: name, Line: line, Err: err}
	}
	return rated, nil
}

func joinRatings(g *topology.Graph, text io.Reader) (*topology.Graph, error) {
	rows, err := table.NewReader(text, namesNodes)
	if err != nil {
		return nil, err
	}
	if h := rows.Header(); !namesNodes(h) || idColumn(h) < 0 {
		return nil, errors.New("ratings need a header that names id and any of label, trust and resources")
	}
	nodes, network, seen := newNodeRows(rows, nil, rows.Header()), g.Revise(), map[string]int{}
	err = eachRow(rows, func(row []string) error {
		id, as, err := nodes.parse(row)
		if err != nil {
			return err
		}
		i, known := g.Index(id)
		switch {
		case !known:
			return fmt.Errorf("the network has no node with the id %q", id)
		case seen[id] > 0:
			return fmt.Errorf("node %q is already rated on line %d", id, seen[id])
		}
		seen[id] = rows.Line()
		node, err := amend(g.Node(i), as)
		if err != nil {
			return err
		}
		return network.Set(i, node)
	})
	countSkipped(&network.Cleanup, rows)
	return network.Graph(), err
}

// amend lays attributes over what is known of n.
func amend(n topology.Node, as attrs) (topology.Node, error) {
	given, err := describe(n.ID, slices.Clone(as))
	if as.find("trust") >= 0 {
		n.Trust = given.Trust
	}
	if as.find("resources") >= 0 {
		n.Resources = given.Resources
	}
	if given.Label != "" {
		n.Label = given.Label
	}
	if given.Placed {
		n = n.At(given.Pos)
	}
	replaced := func(a topology.Attr) bool { return attrs(given.Attrs).find(a.Name) >= 0 }
	n.Attrs = append(slices.DeleteFunc(slices.Clone(n.Attrs), replaced), given.Attrs...)
	return n, err
}
