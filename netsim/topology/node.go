package topology

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// DefaultRating is the trust and the resources of a node that states neither.
const DefaultRating = 0.5

// Point is a position on the drawing. Y grows downwards, as on a screen.
type Point struct{ X, Y float64 }

// Node is one station of a network. Make one with [NewNode].
type Node struct {
	ID        string  // its identity, unique in the network
	Label     string  // what is shown in place of ID, if not empty
	Trust     float64 // the rating that an honest neighbour gives it, 0 to 1
	Resources float64 // its capacity to lead, 0 to 1
	Pos       Point   // meaningful only if Placed or Sketched
	Placed    bool    // Pos is where the node is
	Sketched  bool    // Pos was made up in order to draw the node, so it links nothing and is not saved
	Attrs     []Attr  // shared between copies: replace it, never write into it
}

// NewNode returns an unplaced node with the default ratings.
func NewNode(id string) Node {
	return Node{ID: id, Trust: DefaultRating, Resources: DefaultRating}
}

// Name returns the text to show for n: its label, or else its id.
func (n Node) Name() string { return cmp.Or(n.Label, n.ID) }

// At returns n placed at p.
func (n Node) At(p Point) Node {
	n.Pos, n.Placed, n.Sketched = p, true, false
	return n
}

var errNoID = errors.New("a node has no id")

// Check reports why n cannot be part of a network.
func (n Node) Check() error {
	switch {
	case n.ID == "":
		return errNoID
	case !isRating(n.Trust):
		return fmt.Errorf("node %q: trust is %v, and must be from 0 to 1", n.ID, n.Trust)
	case !isRating(n.Resources):
		return fmt.Errorf("node %q: resources is %v, and must be from 0 to 1", n.ID, n.Resources)
	case !isCoordinate(n.Pos.X) || !isCoordinate(n.Pos.Y):
		return fmt.Errorf("node %q: position (%v, %v) is not within ±%v", n.ID, n.Pos.X, n.Pos.Y, maxCoordinate)
	}
	return nil
}

// maxCoordinate keeps sums of squared distances finite.
const maxCoordinate = 1e15

// Both are false for NaN.
func isRating(v float64) bool     { return v >= 0 && v <= 1 }
func isCoordinate(v float64) bool { return math.Abs(v) <= maxCoordinate }

// compareIDs orders ids as people expect of n2 and n10: the shorter first,
// then by bytes.
func compareIDs(a, b string) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// Attr is an attribute of a node, link or network that the lab does not use.
// It is carried along so that saving a file loses nothing.
type Attr struct {
	Name  string
	Value string
	Kind  Kind
}

// Kind says how the text of an [Attr] is to be read.
type Kind uint8

// The kinds of attribute.
const (
	Text    Kind = iota
	Integer      // decimal digits
	Real         // as strconv.ParseFloat reads it
	Boolean      // true or false
	JSON         // an array, an object or null
	XML          // a fragment of markup, such as yEd's shapes
)
