package stage

import (
	"cmp"
	"slices"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// Hostile is the colour of attackers, of their phantoms, and of whoever backs either. Nothing else has it.
const Hostile = draw.Red

// inks are the candidates' colours. Orange is left out, as too like [Hostile].
func inks() []draw.Colour {
	return []draw.Colour{draw.Blue, draw.Green, draw.Pink, draw.Sky, draw.Yellow}
}

// Key says which candidate a colour stands for.
type Key struct {
	Colour    draw.Colour
	Candidate election.NodeID
}

// colours are those of a whole election. There are fewer than candidates, and one
// colour for two would show an agreement that is not there, so the rest are grey.
type colours struct {
	keys []Key
	of   []draw.Colour // by node
}

// newColours serves the largest component's leader and officer first, then the
// other leaders, and then the candidates whose claims were delivered most often.
func newColours(o *Recording, end election.Outcome, claims []int32) colours {
	var wanted []election.NodeID
	for i, c := range end.Components {
		if wanted = append(wanted, c.Leader); i == 0 {
			wanted = append(wanted, c.Officer)
		}
	}
	var others []election.NodeID
	for candidate, count := range claims {
		if count > 0 {
			others = append(others, election.NodeID(candidate))
		}
	}
	slices.SortStableFunc(others, func(a, b election.NodeID) int { return cmp.Compare(claims[b], claims[a]) })

	c, free := colours{of: make([]draw.Colour, o.graph.Len())}, inks()
	for _, candidate := range append(wanted, others...) {
		neverHonest := func(a sim.Attack) bool { return a.Node == candidate && a.At == 0 }
		switch {
		case len(free) == 0:
			return c
		case candidate == election.Nobody || election.IsPhantom(o.graph, candidate):
		case c.of[candidate] == draw.Neutral && !slices.ContainsFunc(o.config.Attacks, neverHonest):
			c.keys, c.of[candidate], free = append(c.keys, Key{free[0], candidate}), free[0], free[1:]
		}
	}
	return c
}

// Keys lists the candidates that have a colour of their own. It is the same at every moment.
func (r *Replay) Keys() []Key { return r.colours.keys }

// colourOf returns the colour of a candidate, of its backers and of its claims.
func (r *Replay) colourOf(candidate election.NodeID) draw.Colour {
	switch {
	case candidate == election.Nobody:
		return draw.Neutral
	case r.hostile(candidate):
		return Hostile
	}
	return r.colours.of[candidate]
}
