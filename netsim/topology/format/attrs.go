package format

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
)

// attrs are the attributes of one node or link. Names match in any letter case.
type attrs []topology.Attr

// describe makes a node of what a file says about it. What becomes a field of
// the node is removed from its attributes. What is only a hint, such as a name
// or a latitude, also stays as it was.
func describe(id string, as attrs) (topology.Node, error) {
	n := topology.NewNode(id)
	if len(as) == 0 {
		return n, nil
	}
	var err error
	if n.Trust, err = as.takeRating("trust"); err == nil {
		n.Resources, err = as.takeRating("resources")
	}
	if err != nil {
		return n, fmt.Errorf("node %q: %w", id, err)
	}
	shape := as.yEdShape()
	if n.Label = shape.label(); n.Label == "" {
		n.Label = as.takeLabel()
	}
	if n.Pos, n.Placed = shape.centre(); !n.Placed {
		n.Pos, n.Placed = as.takePosition()
	}
	if len(as) > 0 {
		n.Attrs = as
	}
	return n, nil
}

// flatten is the inverse of describe: it appends to as all that must be written
// of n. Ratings are left out unless rated.
func flatten(as attrs, n topology.Node, rated bool) attrs {
	if n.Label != "" {
		as = append(as, topology.Attr{Name: "label", Value: n.Label})
	}
	if rated {
		as = append(as, realAttr("trust", n.Trust), realAttr("resources", n.Resources))
	}
	if n.Placed {
		as = append(as, realAttr("x", n.Pos.X), realAttr("y", n.Pos.Y))
	}
	return append(as, n.Attrs...)
}

// isRated reports whether any node has a rating other than the default.
func isRated(g *topology.Graph) bool {
	for i := range int32(g.Len()) {
		if hasRatings(g.Node(i)) {
			return true
		}
	}
	return false
}

func hasRatings(n topology.Node) bool {
	return n.Trust != topology.DefaultRating || n.Resources != topology.DefaultRating
}

func realAttr(name string, v float64) topology.Attr {
	return topology.Attr{Name: name, Value: formatReal(v), Kind: topology.Real}
}

func formatReal(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }

// parseReal reads a finite number, with a decimal point or a decimal comma.
func parseReal(text string) (float64, bool) { return topology.Attr{Value: text}.Number() }

// find returns the place of the attribute with the first of the names that is there, or -1.
func (as attrs) find(names ...string) int {
	for _, name := range names {
		for i := range as {
			if len(as[i].Name) == len(name) && strings.EqualFold(as[i].Name, name) {
				return i
			}
		}
	}
	return -1
}

// take removes and returns an attribute. A missing one is empty.
func (as *attrs) take(name string) topology.Attr {
	i := as.find(name)
	if i < 0 {
		return topology.Attr{}
	}
	a := (*as)[i]
	*as = slices.Delete(*as, i, i+1)
	return a
}

func (as attrs) number(names ...string) (float64, bool) {
	if i := as.find(names...); i >= 0 {
		return parseReal(as[i].Value)
	}
	return 0, false
}

func (as *attrs) takeRating(name string) (float64, error) {
	a := as.take(name)
	if strings.TrimSpace(a.Value) == "" || a.Kind == topology.JSON && a.Value == "null" {
		return topology.DefaultRating, nil
	}
	v, ok := parseReal(a.Value)
	if !ok {
		return 0, fmt.Errorf("%s is %.40q, and must be a number from 0 to 1", name, a.Value)
	}
	return v, nil
}

func (as *attrs) takeLabel() string {
	shown := func(i int) bool {
		return i >= 0 && (*as)[i].Value != "" && (*as)[i].Kind != topology.JSON && (*as)[i].Kind != topology.XML
	}
	// The Topology Zoo labels a junction of cables with Python's word for no value.
	if i := as.find("label"); i >= 0 && (*as)[i].Value == "None" && as.find("hyperedge") >= 0 {
		as.take("label")
	}
	if shown(as.find("label")) {
		return as.take("label").Value
	}
	if i := as.find("name"); shown(i) {
		return (*as)[i].Value
	}
	return ""
}

// takePosition prefers x and y, which are what is written. Latitudes and
// NetworkX's pos grow upwards, so they are turned over.
func (as *attrs) takePosition() (topology.Point, bool) {
	x, hasX := as.number("x")
	if y, hasY := as.number("y"); hasX && hasY {
		as.take("x")
		as.take("y")
		return topology.Point{X: x, Y: y}, true
	}
	if at, stated := (topology.Node{Attrs: *as}).Coordinates(); stated {
		return at, true
	}
	if i := as.find("pos"); i >= 0 {
		return parsePos((*as)[i].Value)
	}
	return topology.Point{}, false
}

// parsePos reads the first two numbers of text such as 1,2 or [1, 2, 3], in which y grows upwards.
func parsePos(text string) (topology.Point, bool) {
	punctuation := func(r rune) bool { return r < '+' || r == ',' || r == '[' || r == ']' }
	var pair []float64
	for field := range strings.FieldsFuncSeq(text, punctuation) {
		v, isNumber := parseReal(field)
		if !isNumber {
			break
		}
		if pair = append(pair, v); len(pair) == 2 {
			return topology.Point{X: pair[0], Y: -pair[1]}, true
		}
	}
	return topology.Point{}, false
}
