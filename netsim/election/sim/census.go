package sim

import "github.com/trustbench/trustbench/netsim/election"

// Sample is the state of the vote at the end of a tick.
type Sample struct {
	Tick election.Tick
	// Candidates is how many distinct nodes have a backer.
	Candidates int
	// Consensus is the share of living honest nodes that back the most popular
	// candidate of their own component.
	Consensus float64
}

// census follows who backs whom, at a constant cost per change of mind.
type census struct {
	backers    []int32 // by candidate; it grows to take in phantoms
	component  []int32 // by node
	polls      []poll  // by component
	living     int
	candidates int
	agreeing   int // the sum of the polls' leads
}

// poll tracks the largest following in one component.
type poll struct {
	followings []int32 // how many candidates have each number of backers
	lead       int32
}

func newCensus(nodes int, components [][]election.NodeID) census {
	c := census{backers: make([]int32, nodes), component: make([]int32, nodes), polls: make([]poll, len(components))}
	for i, members := range components {
		c.living += len(members)
		c.polls[i].followings = make([]int32, len(members)+1)
		for _, id := range members {
			c.component[id] = int32(i)
		}
	}
	return c
}

// move records that a node left one claim for another. Either may be nil.
func (c *census) move(node election.NodeID, from, to *election.Claim) {
	p := &c.polls[c.component[node]]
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
func (c *census) exclude(node election.NodeID, backs *election.Claim) {
	c.move(node, backs, nil)
	c.living--
}

func (c *census) count(p *poll, candidate election.NodeID, change int32) {
	if missing := int(candidate) + 1 - len(c.backers); missing > 0 {
		c.backers = append(c.backers, make([]int32, missing)...)
	}
	before := c.backers[candidate]
	after := before + change
	c.backers[candidate] = after
	c.candidates += int(min(after, 1) - min(before, 1))
	p.followings[before]--
	p.followings[after]++
	if after > p.lead || before == p.lead && p.followings[before] == 0 {
		p.lead = after
	}
}

func (c *census) sample(now election.Tick) Sample {
	return Sample{Tick: now, Candidates: c.candidates, Consensus: float64(c.agreeing) / float64(max(c.living, 1))}
}
