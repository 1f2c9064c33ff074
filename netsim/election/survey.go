package election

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
	places   []int32
	invented bool // some neighbour's id lies beyond places
	finder   linkFinder

	// What the cards say. A link needs both ends to list it.
	links   int64
	groups  int   // sets of neighbours that are connected among themselves
	members int64 // the neighbours in groups of two or more
	degrees int64 // the sum of those members' degrees
}

// newSurvey returns a survey for a network of so many nodes.
func newSurvey(nodes int) *survey { return &survey{places: make([]int32, nodes)} }

// reset empties the survey.
func (s *survey) reset() {
	*s = survey{ids: s.ids[:0], cards: s.cards[:0], places: s.places, finder: s.finder}
}

// add takes the next neighbour, in ascending order.
func (s *survey) add(id NodeID, card []NodeID) {
	s.ids, s.cards = append(s.ids, id), append(s.cards, card)
}

// figures returns the figures of RoundClustering.
func (s *survey) figures() Figures {
	for i, id := range s.ids {
		s.mark(id, int32(i)+1)
	}
	s.countLinks()
	for _, id := range s.ids {
		s.mark(id, 0)
	}
	d := int64(len(s.ids))
	return Figures{Degree: int32(d), X: 1 + d, Clustering: int32(2 * s.links * million / max(1, d*(d-1))), Shape: s.shape()}
}

func (s *survey) mark(id NodeID, mark int32) {
	if uint(id) < uint(len(s.places)) {
		s.places[id] = mark
	} else {
		s.invented = true
	}
}

// needsSearch reports whether to search a card for the neighbours rather than
// read it through. Meeting a hub then costs only the logarithm of its degree.
func (s *survey) needsSearch(card []NodeID) bool {
	const hub = 16 // times as long as the list of neighbours
	return s.invented || len(card) > hub*len(s.ids)
}

func (s *survey) addMember(place int) {
	s.members++
	s.degrees += int64(len(s.cards[place]))
}

func (s *survey) shape() Shape {
	d := int64(len(s.ids))
	switch rooms := int64(s.groups) - (d - s.members); {
	case s.groups <= 1:
		return Connected
	case rooms == 1 && 2*s.members > d && 2*s.members*s.members >= s.degrees:
		return OneRoom
	}
	return Scattered
}
