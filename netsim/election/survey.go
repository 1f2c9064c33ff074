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
	ids   []NodeID   // the neighbours, ascending; an index here is a place
	cards [][]NodeID // whom each one lists, ascending

	// places holds 1 more than a neighbour's place, by id, and otherwise 0.
	places []int32
	// listed holds the places of the neighbours that each card lists, card after card.
	listed []int32
	unread []span  // each card's part of listed, less what has been matched
	parent []int32 // a union-find forest; a root holds minus its group's size
	groups int
}

type span struct{ from, to int }

// newSurvey returns a survey for a network of so many nodes.
func newSurvey(nodes int) *survey { return &survey{places: make([]int32, nodes)} }

// reset empties the survey and makes room for so many neighbours.
func (s *survey) reset(degree int) {
	s.ids, s.cards = slices.Grow(s.ids[:0], degree), slices.Grow(s.cards[:0], degree)
	s.unread, s.parent = slices.Grow(s.unread[:0], degree), slices.Grow(s.parent[:0], degree)
	s.listed, s.groups = s.listed[:0], 0
}

// add takes the next neighbour, in ascending order.
func (s *survey) add(id NodeID, card []NodeID) {
	s.ids = append(s.ids, id)
	s.cards = append(s.cards, card)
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
	s.readCards()
	var links int64
	for i := range int32(d) {
		links += s.joinLater(i)
	}
	f.Clustering = int32(2 * links * million / (d * (d - 1)))
	f.Shape = s.shape()
	return f
}

// readCards fills listed and unread. A hub's card is searched rather than read
// through, so that meeting it costs the logarithm of its length.
func (s *survey) readCards() {
	const hub = 16 // times as long as the list of neighbours

	invented := false
	for i, id := range s.ids {
		if s.hasPlace(id) {
			s.places[id] = int32(i) + 1
		} else {
			invented = true
		}
	}
	for _, card := range s.cards {
		from := len(s.listed)
		if invented || len(card) > hub*len(s.ids) {
			s.search(card)
		} else {
			s.scan(card)
		}
		s.unread = append(s.unread, span{from, len(s.listed)})
	}
	for _, id := range s.ids {
		if s.hasPlace(id) {
			s.places[id] = 0
		}
	}
}

func (s *survey) hasPlace(id NodeID) bool { return uint(id) < uint(len(s.places)) }

// scan writes down every id's place and keeps those of neighbours. That beats a
// branch on each id, which the processor could not predict.
func (s *survey) scan(card []NodeID) {
	kept, places := len(s.listed), s.places
	listed := slices.Grow(s.listed, len(card))[:kept+len(card)]
	for _, id := range card {
		if uint(id) < uint(len(places)) {
			place := places[id]
			listed[kept] = place - 1
			kept += int(uint32(-place) >> 31) // 1 unless place is 0
		}
	}
	s.listed = listed[:kept]
}

func (s *survey) search(card []NodeID) {
	for i, id := range s.ids {
		if _, found := slices.BinarySearch(card, id); found {
			s.listed = append(s.listed, int32(i))
		}
	}
}

// joinLater merges neighbour i's group with those of the later neighbours that
// it is linked to, and counts those links. A link needs both ends to list it.
func (s *survey) joinLater(i int32) (links int64) {
	listed, unread, root := s.listed, s.unread, s.root(i)
	for _, j := range listed[unread[i].from:unread[i].to] {
		if j <= i {
			continue
		}
		other := &unread[j]
		for other.from < other.to && listed[other.from] < i {
			other.from++
		}
		if other.from < other.to && listed[other.from] == i {
			other.from++
			links++
			if s.groups > 1 && s.parent[j] != root {
				root = s.join(root, s.root(j))
			}
		}
	}
	return links
}

func (s *survey) root(i int32) int32 {
	for s.parent[i] >= 0 {
		i = s.parent[i]
	}
	return i
}

// join merges two groups, given by their roots, and returns the root of the whole.
func (s *survey) join(a, b int32) int32 {
	if a == b {
		return a
	}
	if s.parent[a] > s.parent[b] {
		a, b = b, a
	}
	s.parent[a] += s.parent[b]
	s.parent[b] = a
	s.groups--
	return a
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
