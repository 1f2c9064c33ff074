package network

import (
	"slices"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
)

// colours says which candidate holds each colour of the series, if any does.
// There are fewer colours than candidates, and one colour for two would show
// an agreement that is not there, so only the front runners get one.
type colours [frontRunners]election.NodeID

// frontRunners is as many names as the legend has room for.
const frontRunners = 5

// newColours keeps the first colour for the winner, so that a result looks the
// same whether it was watched or skipped to.
func newColours(winner election.NodeID) colours {
	c := colours{winner}
	for i := 1; i < len(c); i++ {
		c[i] = election.Nobody
	}
	return c
}

// of returns a candidate's colour, which is grey if it holds none.
func (c *colours) of(candidate election.NodeID) draw.Colour {
	if i := slices.Index(c[:], candidate); i >= 0 && candidate != election.Nobody {
		return draw.Series(i)
	}
	return draw.Neutral
}

// award gives the other colours to the best-ranked candidates that have a
// backer. One that stays among them keeps the colour it had.
func (c *colours) award(ranking []election.NodeID, backed []bool) {
	free := c[1:]
	var front []election.NodeID
	for _, candidate := range ranking {
		if backed[candidate] && candidate != c[0] && len(front) < len(free) {
			front = append(front, candidate)
		}
	}
	for i, holder := range free {
		if !slices.Contains(front, holder) {
			free[i] = election.Nobody
		}
	}
	for _, candidate := range front {
		if !slices.Contains(free, candidate) {
			free[slices.Index(free, election.Nobody)] = candidate
		}
	}
}
