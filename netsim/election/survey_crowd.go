package election

import "slices"

// crowd is a survey's scratch space for a neighbourhood of any size.
type crowd struct {
	// listed holds the places of the neighbours that each card lists, card after card.
	listed []int32
	unread []span  // each card's part of listed, less what has been matched
	parent []int32 // a union-find forest; a root holds minus its group's size
}

type span struct{ from, to int }

// linkCrowd takes time in step with the cards' lengths, however many they are.
func (s *survey) linkCrowd() {
	c := &s.crowd
	c.listed, c.unread, c.parent = c.listed[:0], c.unread[:0], c.parent[:0]
	for _, card := range s.cards {
		from := len(c.listed)
		if s.needsSearch(card) {
			c.search(card, s.ids)
		} else {
			c.scan(card, s.places)
		}
		c.unread, c.parent = append(c.unread, span{from, len(c.listed)}), append(c.parent, -1)
	}
	for i := range int32(len(s.ids)) {
		s.links += c.joinLater(i)
	}
	for place, parent := range c.parent {
		if parent < 0 {
			s.groups++
		}
		if parent != -1 {
			s.addMember(place)
		}
	}
}

// scan writes down every id's place and keeps those of neighbours. That beats a
// branch on each id, which the processor could not predict.
func (c *crowd) scan(card []NodeID, places []int32) {
	kept := len(c.listed)
	listed := slices.Grow(c.listed, len(card))[:kept+len(card)]
	for _, id := range card {
		if uint(id) < uint(len(places)) {
			place := places[id]
			listed[kept] = place - 1
			kept += int(uint32(-place) >> 31) // 1 unless place is 0
		}
	}
	c.listed = listed[:kept]
}

func (c *crowd) search(card, ids []NodeID) {
	for i, id := range ids {
		if _, found := slices.BinarySearch(card, id); found {
			c.listed = append(c.listed, int32(i))
		}
	}
}

// joinLater merges neighbour i's group with those of the later neighbours that
// it is linked to, and counts those links. A link needs both ends to list it.
func (c *crowd) joinLater(i int32) (links int64) {
	listed, unread, root := c.listed, c.unread, c.root(i)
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
			if c.parent[j] != root {
				root = c.join(root, c.root(j))
			}
		}
	}
	return links
}

func (c *crowd) root(i int32) int32 {
	for c.parent[i] >= 0 {
		i = c.parent[i]
	}
	return i
}

// join merges two groups, given by their roots, and returns the root of the whole.
func (c *crowd) join(a, b int32) int32 {
	if a == b {
		return a
	}
	if c.parent[a] > c.parent[b] {
		a, b = b, a
	}
	c.parent[a] += c.parent[b]
	c.parent[b] = a
	return a
}
