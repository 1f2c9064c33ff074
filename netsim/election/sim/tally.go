package sim

import (
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/internal/protocol"
)

// Sample is the state of the vote at the end of a tick.
type Sample struct {
	Tick election.Tick
	// Candidates is how many distinct nodes have a backer.
	Candidates int
	// Consensus is the share of living honest nodes that back the most popular
	// candidate of their own component.
	Consensus float64
}

// tally follows who backs whom, at a constant cost per change of mind.
type tally struct {
	backers    []int32          // by candidate; it grows to take in phantoms
	component  []int32          // by node
	components []componentTally // by component
	living     int
	candidates int
	agreeing   int // the sum of the components' leads
}

// componentTally tracks the most backers of any candidate in one component.
type componentTally struct {
	histogram []int32 // how many candidates have each number of backers
	lead      int32
}

func newTally(nodes int, components [][]election.NodeID) tally {
	c := tally{
		backers: make([]int32, nodes), component: make([]int32, nodes),
		components: make([]componentTally, len(components)),
	}
	for i, members := range components {
		c.living += len(members)
		c.components[i].histogram = make([]int32, len(members)+1)
		for _, id := range members {
			c.component[id] = int32(i)
		}
	}
	return c
}

// move records that a node left one claim for another. Either may be nil.
func (c *tally) move(node election.NodeID, from, to *protocol.Claim) {
	p := &c.components[c.component[node]]
	c.agreeing -= int(p.lead)
	if from != nil {
		c.count(p, from.Candidate, -1)
	}
	if to != nil {
		c.count(p, to.Candidate, +1)
	}
	c.agreeing += int(p.lead)
}

// exclude stops counting a node that has been captured.
func (c *tally) exclude(node election.NodeID, backs *protocol.Claim) {
	c.move(node, backs, nil)
	c.living--
}

func (c *tally) count(p *componentTally, candidate election.NodeID, change int32) {
	if missing := int(candidate) + 1 - len(c.backers); missing > 0 {
		c.backers = append(c.backers, make([]int32, missing)...)
	}
	before := c.backers[candidate]
	after := before + change
	c.backers[candidate] = after
	c.candidates += int(min(after, 1) - min(before, 1))
	p.histogram[before]--
	p.histogram[after]++
	if after > p.lead || before == p.lead && p.histogram[before] == 0 {
		p.lead = after
	}
}

func (c *tally) sample(now election.Tick) Sample {
	return Sample{Tick: now, Candidates: c.candidates, Consensus: float64(c.agreeing) / float64(max(c.living, 1))}
}
