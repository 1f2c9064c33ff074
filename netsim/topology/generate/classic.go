package generate

import (
	"math"

	"github.com/trustbench/trustbench/netsim/topology"
)

func (s *generator) grid() {
	columns := int(math.Ceil(math.Sqrt(float64(s.size))))
	for i := range s.size {
		row, column := i/columns, i%columns
		s.add(s.member().At(point(float64(spacing*column), float64(spacing*row))))
		if column > 0 {
			s.link(i, i-1)
		}
		if row > 0 {
			s.link(i, i-columns)
		}
	}
}

func (s *generator) ring() { s.cycle(circle(topology.Point{}, s.size)) }

func (s *generator) cycle(points []topology.Point) {
	for i, p := range points {
		s.add(s.member().At(p))
		s.link(i, (i+1)%s.size)
	}
}

func (s *generator) tree() {
	for i := range s.size {
		s.add(s.member())
		if i > 0 {
			s.link(i, s.random.IntN(i))
		}
	}
}

// quota is how many links node i brings: half the mean degree, rounded up or
// down in turn so that any degree can be met.
func (s *generator) quota(i int) int {
	return int(float64(i+1)*s.degree/2) - int(float64(i)*s.degree/2)
}

// smallWorld is Watts and Strogatz's model: each node is linked to the next few
// round a ring, and some of those links are led to a random node instead. The
// ring itself is spared, so the network stays connected.
func (s *generator) smallWorld() {
	const rewired = 0.1
	s.cycle(zigzag(s.size))
	shortcuts := map[[2]int]bool{}
	for i := range s.size {
		for step := 2; step <= s.quota(i); step++ {
			to := (i + step) % s.size
			if to < i && i-to <= s.quota(to) {
				continue // the two are opposite, and the other has brought this link
			}
			if s.random.Float64() < rewired {
				far := s.random.IntN(s.size)
				if pair := [2]int{min(i, far), max(i, far)}; !shortcuts[pair] && !s.nearOnRing(i, far) {
					to, shortcuts[pair] = far, true
				}
			}
			s.link(i, to)
		}
	}
}

// zigzag is a circle with every other point moved outwards, so that the ring
// does not hide the links that skip a node.
func zigzag(n int) []topology.Point {
	points := circle(topology.Point{}, n)
	for i := 1; i < n; i += 2 {
		p := points[i]
		scale := 1 + spacing/math.Hypot(p.X, p.Y)
		points[i] = point(scale*p.X, scale*p.Y)
	}
	return points
}

// nearOnRing reports whether either node has the other among its next few.
func (s *generator) nearOnRing(a, b int) bool {
	return (b-a+s.size)%s.size <= s.quota(a) || (a-b+s.size)%s.size <= s.quota(b)
}

// scaleFree is Barabási and Albert's model. It starts from a clique that has
// the mean degree already.
func (s *generator) scaleFree() {
	var ends []int32 // each node once per link, so that a draw favours the well linked
	link := func(a, b int) {
		s.link(a, b)
		ends = append(ends, int32(a), int32(b))
	}
	chosenBy := make([]int, s.size)
	for i := range s.size {
		s.add(s.member())
		if i <= int(s.degree) {
			for j := range i {
				link(i, j)
			}
			continue
		}
		earlier := len(ends)
		for len(ends) < earlier+2*s.quota(i) {
			if j := int(ends[s.random.IntN(earlier)]); chosenBy[j] != i {
				chosenBy[j] = i
				link(i, j)
			}
		}
	}
}
