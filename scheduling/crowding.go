package scheduling

import (
	"cmp"
	"slices"
)

// A crowding knows which class has most waiting; of two, the one of lower level,
// and then the earlier.
//
// Like a [ranking] it is a knockout tournament. A class's score is one number,
// its length above its place in ties, so a match has no branch to mispredict.
type crowding struct {
	tied []int // the classes, from the one that loses every tie
	// scores[i] is the greater of scores[2i] and scores[2i+1]. The classes enter
	// at len(tied) and up.
	scores []score
}

type score uint64

const placeBits = 32

func (s score) place() int { return int(s & (1<<placeBits - 1)) }

// rebuild takes in new classes or levels.
func (c *crowding) rebuild(lines []line, heads []head) {
	n := len(lines)
	c.tied, c.scores = make([]int, n), make([]score, 2*n)
	for class := range n {
		c.tied[class] = class
	}
	slices.SortFunc(c.tied, func(a, b int) int { return cmp.Or(cmp.Compare(heads[b].level, heads[a].level), b-a) })
	for place, class := range c.tied {
		c.scores[n+class] = score(place)
		c.update(class, lines[class].length)
	}
}

// update records how many of a class are waiting.
func (c *crowding) update(class, length int) {
	at := len(c.tied) + class
	best := score(length)<<placeBits | score(c.scores[at].place())
	for ; at > 0; at /= 2 {
		c.scores[at] = best
		best = max(best, c.scores[at^1])
	}
}

func (c *crowding) longest() int { return c.tied[c.scores[1].place()] }
