package generate

import (
	"fmt"
	"image"
	"math"

	"github.com/trustbench/trustbench/netsim/topology"
)

const (
	smallestRoom = 5
	largestRoom  = 10
	// roomPitch is the side of the cell of the floor plan that holds one room.
	roomPitch = 5.5 * spacing
	// maxRoomSize keeps a room from [Room] to half a million links.
	maxRoomSize = 1000
)

// Room returns a clique of 2 to 1,000 nodes, placed in a circle round centre.
func Room(size int, centre topology.Point) (*topology.Graph, error) {
	if size < 2 || size > maxRoomSize {
		return nil, fmt.Errorf("a room holds from 2 to 1,000 nodes, not %d", size)
	}
	var s generator
	s.addRoom(size, centre)
	return s.graph()
}

// room is a clique whose nodes are numbered from first.
type room struct {
	first  int
	centre topology.Point
	places []topology.Point
}

func (s *generator) addRoom(size int, centre topology.Point) room {
	r := room{first: s.members + s.relays, centre: centre, places: circle(centre, size)}
	for _, place := range r.places {
		i := s.add(s.member().At(place))
		for j := r.first; j < i; j++ {
			s.link(i, j)
		}
	}
	return r
}

// nearestTo is the member nearest to p.
func (r room) nearestTo(p topology.Point) int {
	nearest, least := 0, math.Inf(1)
	for i, place := range r.places {
		if d := math.Hypot(place.X-p.X, place.Y-p.Y); d < least {
			nearest, least = i, d
		}
	}
	return r.first + nearest
}

// join puts a relay halfway between two rooms.
func (s *generator) join(a, b room) {
	p := point((a.centre.X+b.centre.X)/2, (a.centre.Y+b.centre.Y)/2)
	relay := s.add(s.relay().At(p))
	s.link(relay, a.nearestTo(p))
	s.link(relay, b.nearestTo(p))
}

// roomSizes draws sizes that, with a relay for each room but the first, use up
// the nodes exactly.
func (s *generator) roomSizes() []int {
	var sizes []int
	left := s.size
	for left > largestRoom {
		most := min(largestRoom, left-1-smallestRoom) // leave enough for a relay and a room
		size := smallestRoom + s.random.IntN(most-smallestRoom+1)
		sizes, left = append(sizes, size), left-size-1
	}
	return append(sizes, left)
}

func centreOf(cell image.Point) topology.Point {
	return point(roomPitch*float64(cell.X), roomPitch*float64(cell.Y))
}

// rooms grows a floor plan: each room is built against a free wall, drawn at
// random. So the tree of rooms has no crossing links.
func (s *generator) rooms() {
	type wall struct{ inside, outside image.Point }
	plan := map[image.Point]room{}
	walls := []wall{{}} // the first room has none to lean on
	for sizes := s.roomSizes(); len(sizes) > 0; {
		i, last := s.random.IntN(len(walls)), len(walls)-1
		w := walls[i]
		walls[i], walls = walls[last], walls[:last]
		if _, taken := plan[w.outside]; taken {
			continue
		}
		plan[w.outside], sizes = s.addRoom(sizes[0], centreOf(w.outside)), sizes[1:]
		if len(plan) > 1 {
			s.join(plan[w.inside], plan[w.outside])
		}
		for _, step := range []image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			walls = append(walls, wall{w.outside, w.outside.Add(step)})
		}
	}
}

// chain winds its row of rooms to and fro, so that a long one fits a screen.
func (s *generator) chain() {
	const leastColumns = 4
	sizes := s.roomSizes()
	columns := max(leastColumns, int(math.Sqrt(2*float64(len(sizes)))))
	var previous room
	for i, size := range sizes {
		cell := image.Pt(i%columns, i/columns)
		if cell.Y%2 == 1 {
			cell.X = columns - 1 - cell.X
		}
		r := s.addRoom(size, centreOf(cell))
		if i > 0 {
			s.join(previous, r)
		}
		previous = r
	}
}
