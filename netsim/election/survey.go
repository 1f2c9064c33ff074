package election

// Shape says how a node's neighbours are linked among themselves.
type Shape uint8

// The shapes of a neighbourhood.
const (
	// connected neighbours form at most one group.
	connected Shape = iota
	// oneRoom is one tight group that holds most of the neighbours, and some loners.
	oneRoom
	// scattered is any other split into groups.
	scattered
)

// Survey works out a node's first figures from its neighbours' cards. It can
// be reused, and then allocates nothing.
type Survey struct {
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

// NewSurvey returns a survey for a network of so many nodes.
func NewSurvey(nodes int) *Survey { return &Survey{places: make([]int32, nodes)} }

// Reset empties the survey.
func (s *Survey) Reset() {
	*s = Survey{ids: s.ids[:0], cards: s.cards[:0], places: s.places, finder: s.finder}
}

// Add takes the next neighbour, in ascending order.
func (s *Survey) Add(id NodeID, card []NodeID) {
	s.ids, s.cards = append(s.ids, id), append(s.cards, card)
}

// Figures returns the degree, the clustering, the shape and x1.
func (s *Survey) Figures() Figures {
	for i, id := range s.ids {
		s.mark(id, int32(i)+1)
	}
	s.countLinks()
	for _, id := range s.ids {
		s.mark(id, 0)
	}
	d := int64(len(s.ids))
	return Figures{
		Degree: int32(d), X: 1 + d, Clustering: int32(2 * s.links * million / max(1, d*(d-1))), Shape: s.shape(),
	}
}

func (s *Survey) mark(id NodeID, mark int32) {
	if uint(id) < uint(len(s.places)) {
		s.places[id] = mark
	} else {
		s.invented = true
	}
}

// needsSearch reports whether to search a card for the neighbours rather than
// read it through. Meeting a hub then costs only the logarithm of its degree.
func (s *Survey) needsSearch(card []NodeID) bool {
	const hub = 16 // times as long as the list of neighbours
	return s.invented || len(card) > hub*len(s.ids)
}

func (s *Survey) addMember(place int) {
	s.members++
	s.degrees += int64(len(s.cards[place]))
}

func (s *Survey) shape() Shape {
	d := int64(len(s.ids))
	switch rooms := int64(s.groups) - (d - s.members); {
	case s.groups <= 1:
		return connected
	case rooms == 1 && 2*s.members > d && 2*s.members*s.members >= s.degrees:
		return oneRoom
	}
	return scattered
}
