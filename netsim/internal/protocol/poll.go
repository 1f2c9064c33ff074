package protocol

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Poll counts whom the nodes of a network back.
type Poll struct {
	*Protocol
	Network *topology.Graph
	// Ballot returns the best claim that has reached a node, and that of the node it backs. Either may be nil.
	Ballot func(NodeID) (best, backs *Claim)
	// Captured is nil if no node is. Otherwise Rightful gives the leader of a component when nobody lies.
	Captured func(NodeID) bool
	Rightful func(members []NodeID) NodeID
}

// Count returns the choice of one component's honest members, and what the attackers achieved there.
func (p Poll) Count(members []NodeID) election.Component {
	honest := members
	if p.Captured != nil {
		honest = slices.DeleteFunc(slices.Clone(members), p.Captured)
	}
	var officers, leaders plurality
	for _, id := range honest {
		best, backs := p.Ballot(id)
		officers.add(best)
		leaders.add(backs)
	}
	c := election.Component{Members: members, Officer: officers.winner(), Leader: leaders.winner(), Agreement: 1}
	if c.Leader == election.Nobody {
		c.Reason = p.whyNoLeader(p.Network, honest)
	} else {
		c.Agreement = float64(leaders.votes[c.Leader]) / float64(len(honest))
	}
	c.Rightful = c.Leader
	if len(honest) < len(members) {
		c.Rightful = p.Rightful(members)
		p.judge(&c, len(honest))
	}
	return c
}

func (p Poll) judge(c *election.Component, honest int) {
	usurps := c.Leader != c.Rightful && c.Leader != election.Nobody
	switch {
	case honest == 0:
		c.Reason, c.Verdict = "every node is captured", election.Stolen
	case usurps && (election.IsPhantom(p.Network, c.Leader) || p.Captured(c.Leader)):
		c.Verdict = election.Stolen
	case c.Agreement < 1:
		c.Verdict = election.Split
	case c.Leader != c.Rightful:
		c.Verdict = election.Swayed
	}
	if c.Leader == election.Nobody && c.Rightful != election.Nobody && honest > 0 {
		c.Reason = noClaim
	}
}

// plurality finds the candidate with most votes, and the better claim among equals.
type plurality struct {
	votes map[NodeID]int
	top   *Claim
}

func (p *plurality) add(c *Claim) {
	if c == nil {
		return
	}
	if p.top == nil {
		p.votes, p.top = map[NodeID]int{}, c
	}
	p.votes[c.Candidate]++
	if lead := p.votes[c.Candidate] - p.votes[p.top.Candidate]; lead > 0 || lead == 0 && c.Beats(p.top) {
		p.top = c
	}
}

func (p *plurality) winner() NodeID {
	if p.top == nil {
		return election.Nobody
	}
	return p.top.Candidate
}

const noClaim = "no valid claim has been announced"

func (p *Protocol) whyNoLeader(g *topology.Graph, members []NodeID) string {
	if !p.hardened() || slices.ContainsFunc(members, func(id NodeID) bool { return g.Degree(id) > p.Tolerate }) {
		return noClaim
	}
	if p.Tolerate == 0 {
		return "a lone node has no neighbour to endorse it"
	}
	return fmt.Sprintf("no node has the %d neighbours that it needs to endorse it", p.Tolerate+1)
}
