package generate

import (
	"cmp"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/trustbench/trustbench/netsim/topology"
)

// spacing is the usual distance between neighbours.
const spacing = 80

// generator holds a network while it is made. It keeps the first error, so that each kind
// reads as its mathematics.
type generator struct {
	size   int
	degree float64
	random *rand.Rand

	builder         topology.Builder
	members, relays int
	err             error
}

func (s *generator) member() topology.Node {
	s.members++
	return topology.NewNode("n" + strconv.Itoa(s.members))
}

func (s *generator) relay() topology.Node {
	s.relays++
	return topology.NewNode("r" + strconv.Itoa(s.relays))
}

// add returns the node's number, which counts from 0.
func (s *generator) add(n topology.Node) int {
	i, err := s.builder.AddNode(n)
	s.err = cmp.Or(s.err, err)
	return int(i)
}

func (s *generator) link(a, b int) {
	s.err = cmp.Or(s.err, s.builder.AddLink(int32(a), int32(b)))
}

func (s *generator) graph() (*topology.Graph, error) {
	if s.err != nil {
		return nil, s.err
	}
	return s.builder.Graph(), nil
}

// point rounds to whole units, which keeps a saved file short.
func point(x, y float64) topology.Point {
	return topology.Point{X: float64(int(math.Round(x))), Y: float64(int(math.Round(y)))} // by way of int, to lose -0
}

// circle returns n points round centre, clockwise from the top, each about
// spacing from the next.
func circle(centre topology.Point, n int) []topology.Point {
	radius := spacing / (2 * math.Sin(math.Pi/float64(max(n, 2))))
	points := make([]topology.Point, n)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		points[i] = point(centre.X+radius*sin, centre.Y-radius*cos)
	}
	return points
}
