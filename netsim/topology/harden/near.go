package harden

import (
	"math"
	"slices"
)

// A site is a node to be paired with near ones of other groups.
type site struct {
	node, group int32
	at          vector
}

// nearPairs pairs each site with the nearest of other groups: with all if they are few, and otherwise with some.
// It leaves out links that are too long, and any that useless names. It reorders the sites.
func (r *ruler) nearPairs(sites []site, useless func(a, b int32) bool) (pairs []pair) {
	sizes := map[int32]int{}
	crowd := int32(none)
	for _, s := range sites {
		if sizes[s.group]++; sizes[s.group] > sizes[crowd] {
			crowd = s.group
		}
	}
	if len(sizes) < 2 {
		return nil
	}
	// The largest group need not look: each of its pairs is found from the other side.
	const mostPairs, leastEach, mostEach = 100_000, 4, 128
	each := min(max(mostPairs/(len(sites)-sizes[crowd]), leastEach), mostEach)
	tree := r.newTree(sites)
	for _, s := range sites {
		if s.group == crowd {
			continue
		}
		for _, near := range tree.nearest(s, each, useless) {
			pairs = r.appendPair(pairs, s.node, near.node)
		}
	}
	return pairs
}

// kdTree finds near sites. It passes over a cell in which all are of the seeker's own group,
// which a general library cannot, and without which a search from within a large group is slow.
type kdTree struct {
	cells []cell // the root first
	reach float64

	// The search under way:
	seeker  site
	useless func(a, b int32) bool
	found   []neighbour // the nearest first, and as many as it has room for
}

type cell struct {
	sites       []site
	least, most vector // the corners of their box
	group       int32  // of them all, or none
	halves      [2]int // zero in a leaf
}

type neighbour struct {
	site
	squared float64 // distance
}

func (r *ruler) newTree(sites []site) *kdTree {
	for i := range sites {
		sites[i].at = r.vectors[sites[i].node]
	}
	t := &kdTree{reach: r.reach()}
	t.build(sites)
	return t
}

// build adds a cell, splits it across the middle of its longest side, and returns its place.
func (t *kdTree) build(sites []site) int {
	const leaf = 8
	c := cell{sites: sites, least: sites[0].at, most: sites[0].at, group: sites[0].group}
	for _, s := range sites {
		for axis, v := range s.at {
			c.least[axis], c.most[axis] = min(c.least[axis], v), max(c.most[axis], v)
		}
		if s.group != c.group {
			c.group = none
		}
	}
	place := len(t.cells)
	t.cells = append(t.cells, c)
	if len(sites) > leaf {
		lower := c.partition()
		halves := [2]int{t.build(sites[:lower]), t.build(sites[lower:])}
		t.cells[place].halves = halves
	}
	return place
}

// partition brings the sites of the cell's lower half to the front, and counts them.
func (c *cell) partition() (lower int) {
	longest := 0
	for axis := range c.least {
		if c.most[axis]-c.least[axis] > c.most[longest]-c.least[longest] {
			longest = axis
		}
	}
	middle := (c.least[longest] + c.most[longest]) / 2
	for i, s := range c.sites {
		if s.at[longest] < middle {
			c.sites[i], c.sites[lower] = c.sites[lower], s
			lower++
		}
	}
	if lower == 0 { // they are all in one place
		return len(c.sites) / 2
	}
	return lower
}

// nearest returns up to count sites of other groups than the seeker's. The next call writes over them.
func (t *kdTree) nearest(seeker site, count int, useless func(a, b int32) bool) []neighbour {
	t.seeker, t.useless, t.found = seeker, useless, slices.Grow(t.found[:0], count)[:0:count]
	t.search(&t.cells[0])
	return t.found
}

// horizon is the squared distance within which a site must lie to be of interest.
func (t *kdTree) horizon() float64 {
	if len(t.found) == cap(t.found) {
		return t.found[len(t.found)-1].squared
	}
	return t.reach * t.reach
}

func (t *kdTree) search(c *cell) {
	if c.group == t.seeker.group {
		return
	}
	if c.halves[0] == 0 {
		for _, s := range c.sites {
			t.consider(s)
		}
		return
	}
	near, far := &t.cells[c.halves[0]], &t.cells[c.halves[1]]
	toNear, toFar := t.seeker.at.squaredTo(near.least, near.most), t.seeker.at.squaredTo(far.least, far.most)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear < t.horizon() {
		t.search(near)
	}
	if toFar < t.horizon() {
		t.search(far)
	}
}

func (t *kdTree) consider(s site) {
	squared := t.seeker.at.squaredTo(s.at, s.at)
	if squared >= t.horizon() || s.group == t.seeker.group || t.useless != nil && t.useless(t.seeker.node, s.node) {
		return
	}
	t.found = t.found[:min(len(t.found)+1, cap(t.found))]
	place := len(t.found) - 1
	for ; place > 0 && t.found[place-1].squared > squared; place-- {
		t.found[place] = t.found[place-1]
	}
	t.found[place] = neighbour{s, squared}
}

// squaredTo returns the square of the distance to a box.
func (v vector) squaredTo(least, most vector) (squared float64) {
	for axis, x := range v {
		if x < least[axis] || x > most[axis] {
			gap := min(math.Abs(x-least[axis]), math.Abs(x-most[axis]))
			squared += gap * gap
		}
	}
	return squared
}
