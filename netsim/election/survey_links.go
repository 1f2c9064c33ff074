package election

import "slices"

// linkFinder matches the cards against each other. A survey keeps one, to reuse its slices.
type linkFinder struct {
	// listed holds the places of the neighbours that each card lists, card after card.
	listed []int32
	unread []span  // each card's part of listed, less what has been matched
	parent []int32 // a union-find forest; a root holds minus its group's size
}

type span struct{ from, to int }

// countLinks takes time in step with the cards' lengths, however many they are.
func (s *Survey) countLinks() {
	f := &s.finder
	f.listed, f.unread, f.parent = f.listed[:0], f.unread[:0], f.parent[:0]
	for _, card := range s.cards {
		from := len(f.listed)
		if s.needsSearch(card) {
			f.search(card, s.ids)
		} else {
			f.scan(card, s.places)
		}
		f.unread, f.parent = append(f.unread, span{from, len(f.listed)}), append(f.parent, -1)
	}
	for i := range int32(len(s.ids)) {
		s.links += f.joinLater(i)
	}
	for place, parent := range f.parent {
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
func (f *linkFinder) scan(card []NodeID, places []int32) {
	kept := len(f.listed)
	listed := slices.Grow(f.listed, len(card))[:kept+len(card)]
	for _, id := range card {
		if uint(id) < uint(len(places)) {
			place := places[id]
			listed[kept] = place - 1
			kept += int(uint32(-place) >> 31) // 1 unless place is 0
		}
	}
	f.listed = listed[:kept]
}

func (f *linkFinder) search(card, ids []NodeID) {
	for i, id := range ids {
		if _, found := slices.BinarySearch(card, id); found {
			f.listed = append(f.listed, int32(i))
		}
	}
}

// joinLater merges neighbour i's group with those of the later neighbours that
// it is linked to, and counts those links. A link needs both ends to list it.
func (f *linkFinder) joinLater(i int32) (links int64) {
	listed, unread, root := f.listed, f.unread, f.root(i)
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
			if f.parent[j] != root {
				root = f.join(root, f.root(j))
			}
		}
	}
	return links
}

func (f *linkFinder) root(i int32) int32 {
	for f.parent[i] >= 0 {
		i = f.parent[i]
	}
	return i
}

// join merges two groups, given by their roots, and returns the root of the whole.
func (f *linkFinder) join(a, b int32) int32 {
	if a == b {
		return a
	}
	if f.parent[a] > f.parent[b] {
		a, b = b, a
	}
	f.parent[a] += f.parent[b]
	f.parent[b] = a
	return a
}
