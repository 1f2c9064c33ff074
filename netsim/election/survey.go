package election

import "slices"

// Shape says how a node's neighbours are linked among themselves.
type Shape uint8

// The shapes of a neighbourhood.
const (
	// Connected neighbours form at most one group.
	Connected Shape = iota
	// OneRoom is one tight group that holds most of the neighbours, and some loners.
	OneRoom
	// Scattered is any other split into groups.
	Scattered
)

// survey works out a node's first figures from its neighbours' cards. It can
// be reused, and then allocates nothing.
type survey struct {
	ids    []NodeID   // the neighbours, ascending
	cards  [][]NodeID // whom each one lists, ascending
	unread []int      // how far each card has been read
	parent []int32    // a union-find forest; a root holds minus its group's size
	groups int
}

// reset empties the survey and makes room for so many neighbours.
func (s *survey) reset(degree int) {
	s.ids, s.cards = slices.Grow(s.ids[:0], degree), slices.Grow(s.cards[:0], degree)
	s.unread, s.parent = slices.Grow(s.unread[:0], degree), slices.Grow(s.parent[:0], degree)
	s.groups = 0
}

// add takes the next neighbour, in ascending order.
func (s *survey) add(id NodeID, card []NodeID) {
	s.ids = append(s.ids, id)
	s.cards = append(s.cards, card)
	s.unread = append(s.unread, 0)
	s.parent = append(s.parent, -1)
	s.groups++
}

// figures returns the figures of RoundClustering.
func (s *survey) figures() Figures {
	d := int64(len(s.ids))
	f := Figures{Degree: int32(d), X: 1 + d}
	if d < 2 {
		return f
	}
	var links int64
	for i := range s.ids {
		links += s.joinLater(i)
	}
	f.Clustering = int32(2 * links * million / (d * (d - 1)))
	f.Shape = s.shape()
	return f
}

// joinLater merges neighbour i's group with those of the later neighbours that
// it is linked to, and counts those links. A link needs both ends to list it.
func (s *survey) joinLater(i int) (links int64) {
	ids, card, id := s.ids, s.cards[i], s.ids[i]
	for j, k := i+1, s.unread[i]; j < len(ids) && k < len(card); {
		switch {
		case ids[j] < card[k]:
			j = seek(ids, j+1, card[k])
		case ids[j] > card[k]:
			k = seek(card, k+1, ids[j])
		default:
			other := s.cards[j]
			at := seek(other, s.unread[j], id)
			if at < len(other) && other[at] == id {
				at++
				links++
				if s.groups > 1 {
					s.join(int32(i), int32(j))
				}
			}
			s.unread[j] = at
			j, k = j+1, k+1
		}
	}
	return links
}

// seek returns the first index from start on whose id is at least target.
func seek(ids []NodeID, start int, target NodeID) int {
	if start >= len(ids) || ids[start] >= target {
		return start
	}
	return seekFar(ids, start+1, target)
}

// seekFar walks a little and then bisects, so that meeting a hub's card costs
// the logarithm of its length.
func seekFar(ids []NodeID, start int, target NodeID) int {
	const walk = 12
	for end := min(start+walk, len(ids)); start < end; start++ {
		if ids[start] >= target {
			return start
		}
	}
	skipped, _ := slices.BinarySearch(ids[start:], target)
	return start + skipped
}

func (s *survey) root(i int32) int32 {
	for s.parent[i] >= 0 {
		i = s.parent[i]
	}
	return i
}

func (s *survey) join(a, b int32) {
	a, b = s.root(a), s.root(b)
	if a == b {
		return
	}
	if s.parent[a] > s.parent[b] {
		a, b = b, a
	}
	s.parent[a] += s.parent[b]
	s.parent[b] = a
	s.groups--
}

func (s *survey) shape() Shape {
	if s.groups == 1 {
		return Connected
	}
	var members, degrees int64 // over the groups of two or more
	for i, parent := range s.parent {
		if parent != -1 {
			members++
			degrees += int64(len(s.cards[i]))
		}
	}
	d := int64(len(s.ids))
	rooms := int64(s.groups) - (d - members)
	if rooms == 1 && 2*members > d && 2*members*members >= degrees {
		return OneRoom
	}
	return Scattered
}
