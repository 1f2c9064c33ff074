// Package generate makes networks of a given kind and size from a seed. Start
// at [Spec]. [Room] makes the one room that an editor stamps.
package generate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
)

// Kind is a family of networks.
type Kind string

// The kinds. Tree and ScaleFree have no natural drawing, so their nodes are
// left unplaced. Only Radio may come out in several components.
const (
	Rooms      Kind = "rooms"       // cliques of 5 to 10 nodes, joined by relays in a random tree
	Chain      Kind = "chain"       // the same rooms in a row
	Radio      Kind = "radio"       // random points in a square, linked within a range
	Grid       Kind = "grid"        // a square lattice, whose last row may be short
	Ring       Kind = "ring"        // one cycle
	Tree       Kind = "tree"        // each node linked to a random earlier one
	SmallWorld Kind = "small-world" // a thick ring with shortcuts
	ScaleFree  Kind = "scale-free"  // each node linked to earlier ones, the better linked the likelier
)

// definition is all that is known of a kind.
type definition struct {
	kind       Kind
	leastNodes int
	degree     float64 // the default, or 0 if the kind fixes its own
	draw       func(*generator)
}

func definitions() []definition {
	return []definition{
		{Rooms, smallestRoom, 0, (*generator).rooms},
		{Chain, smallestRoom, 0, (*generator).chain},
		{Radio, 3, 10, (*generator).radio},
		{Grid, 1, 0, (*generator).grid},
		{Ring, 3, 0, (*generator).ring},
		{Tree, 1, 0, (*generator).tree},
		{SmallWorld, 3, 4, (*generator).smallWorld},
		{ScaleFree, 3, 4, (*generator).scaleFree},
	}
}

// Kinds lists every kind.
func Kinds() []Kind {
	var kinds []Kind
	for _, r := range definitions() {
		kinds = append(kinds, r.kind)
	}
	return kinds
}

func (k Kind) definition() (definition, error) {
	if i := slices.Index(Kinds(), k); i >= 0 {
		return definitions()[i], nil
	}
	var names []string
	for _, kind := range Kinds() {
		names = append(names, string(kind))
	}
	return definition{}, fmt.Errorf("there is no kind of network %q: choose from %s", k, strings.Join(names, ", "))
}

// DefaultDegree is the mean degree that k has unless told otherwise. It is 0
// for a kind whose shape fixes its degree.
func (k Kind) DefaultDegree() float64 {
	r, _ := k.definition()
	return r.degree
}

// Spec describes a network. The same Spec always gives the same network.
type Spec struct {
	Kind  Kind
	Nodes int
	// Degree is the mean degree to aim for, or 0 for the kind's default. A kind
	// with no [Kind.DefaultDegree] ignores it.
	Degree float64
	Seed   uint64
}

// leastDegree is that of a ring, below which no kind could hold together.
const leastDegree = 2

// Check reports why the network cannot be made, without making any of it.
func (s Spec) Check() error {
	r, err := s.Kind.definition()
	switch {
	case err != nil:
		return err
	case s.Nodes < r.leastNodes:
		return fmt.Errorf("%d is too few nodes: %s starts at %d", s.Nodes, s.Kind, r.leastNodes)
	case s.Nodes > topology.MaxNodes:
		return topology.ErrTooManyNodes
	case r.degree == 0 || s.Degree == 0:
		return nil
	case !(s.Degree >= leastDegree && s.Degree <= float64(s.Nodes-1)):
		return fmt.Errorf("the mean degree is %v, and for %d nodes must be from %d to %d",
			s.Degree, s.Nodes, leastDegree, s.Nodes-1)
	case s.Degree*float64(s.Nodes)/2 > topology.MaxLinks:
		return topology.ErrTooManyLinks
	}
	return nil
}

// Graph makes the network, which has exactly s.Nodes nodes with the default
// ratings. Their ids are n1, n2 and so on, and r1, r2 for relays.
func (s Spec) Graph() (*topology.Graph, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	r, _ := s.Kind.definition()
	if s.Degree == 0 {
		s.Degree = min(r.degree, float64(s.Nodes-1))
	}
	k := generator{size: s.Nodes, degree: s.Degree, random: rand.New(rand.NewPCG(s.Seed, 0))}
	r.draw(&k)
	return k.graph()
}
